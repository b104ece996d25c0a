package quirks

// Intel's CPU runtime makes twin loops of its own: where a choice in a loop is the same in every round, it makes the
// choice first, and runs one of two copies. If the choice is divergent, that leads to the fault of intel_twin_loops.go. So
// each such choice is made to seem to change from round to round. Work-items that run in step gain nothing from the
// copies in any case.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

func keepChoicesInLoops(m *module) bool {
	if !slices.ContainsFunc(m.Functions, hasLoop) {
		return false
	}
	v := m.variance()
	c := choices{m, v, m.divergence(), m.sources(), m.roundZeros(v.repeated)}
	for _, f := range m.Functions {
		if v.repeated[f] || hasLoop(f) {
			m.rewrite(f, c.unsettle)
		}
	}
	return c.zeros.finish()
}

type choices struct {
	*module
	variance   *variance
	divergence *divergence
	sources    *sources
	zeros      *roundZeros
}

func (c choices) unsettle(e *editor, b *spirv.Block, in spirv.Instruction) bool {
	mix := func(operand int, mayBeChoice func(spirv.ID) bool) {
		if id := in[operand]; c.divergence.value(id) && c.variance.mayBeInvariant(id, b) && mayBeChoice(id) {
			in[operand] = c.zeros.mixInto(e, b, id)
		}
	}
	switch op := in.Op(); op {
	case spirv.OpBranchConditional, spirv.OpSwitch:
		mix(1, c.isScalar)
	case spirv.OpSelect:
		mix(3, c.isScalar)
	// The optimiser can make a choice in the loop of these.
	case spirv.OpStore:
		mix(1, c.mayBeChosenPlace)
	case spirv.OpLoad:
		mix(3, c.mayBeChosenPlace)
	default:
		if mayIgnoreOperand(op) && !c.isLiteral(in[3]) && !c.isLiteral(in[4]) {
			mix(3, c.mayBeTruth)
			mix(4, c.mayBeTruth)
		}
	}
	return false
}

// mayIgnoreOperand reports whether one operand can decide an instruction's result alone, as in 0 * x or x < 0u.
func mayIgnoreOperand(op spirv.Op) bool {
	return op == spirv.OpIMul || op == spirv.OpFMul || op == spirv.OpBitwiseAnd || op == spirv.OpBitwiseOr ||
		spirv.OpIEqual <= op && op <= spirv.OpFUnordGreaterThanEqual
}

func (c choices) isScalar(id spirv.ID) bool { return c.TypeOf(id).Op() != spirv.OpTypeVector }

// mayBeChosenPlace reports whether a pointer may lead to one of two places in private memory, which can then be registers.
func (c choices) mayBeChosenPlace(id spirv.ID) bool {
	return c.mayBePrivate(id) && c.hasTwoValues(id, 8)
}

func (c choices) mayBeTruth(id spirv.ID) bool { return c.isScalar(id) && c.hasTwoValues(id, 6) }

// hasTwoValues reports whether a number or a pointer may be made, within so many steps, of a condition or of one bit.
func (c choices) hasTwoValues(id spirv.ID, steps int) bool {
	const mostSources = 4
	in := c.Definition(id)
	literal, isLiteral := c.Integer(in.Operand(4))
	from, isCopy := c.sources.of(id)
	switch in.Op() {
	case spirv.OpSelect, spirv.OpPhi:
		if c.mayBePrivate(id) || slices.ContainsFunc(from, c.isLiteral) && !c.isHeaderPhi(in) {
			return true
		}
	case spirv.OpBitwiseAnd:
		return isLiteral && literal&(literal-1) == 0
	case spirv.OpUMod, spirv.OpSRem:
		return isLiteral && literal == 2
	case spirv.OpShiftRightLogical, spirv.OpShiftRightArithmetic:
		if isLiteral && literal == uint64(c.TypeOf(id).Operand(2))-1 {
			return true
		}
		from, isCopy = in[3:4], true
	case spirv.OpISub, spirv.OpIAdd, spirv.OpBitwiseXor, spirv.OpNot, spirv.OpSNegate, spirv.OpUConvert, spirv.OpSConvert,
		spirv.OpConvertSToF, spirv.OpConvertUToF:
		from, isCopy = in[3:], len(in) == 4 || slices.ContainsFunc(in[3:], c.isLiteral)
	default:
		if derivesPointer(in.Op()) {
			from, isCopy = in[3:], true
		}
	}
	return isCopy && steps > 0 && slices.ContainsFunc(from[:min(len(from), mostSources)], func(source spirv.ID) bool {
		return c.divergence.value(source) && c.hasTwoValues(source, steps-1)
	})
}

func (c choices) isHeaderPhi(in spirv.Instruction) bool {
	b := c.BlockOf(in[2])
	l := b.Function.Loops().Of(b)
	return in.Op() == spirv.OpPhi && l != nil && l.Header == b
}
