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
	isSettled := func(id spirv.ID) bool {
		return c.divergence.value(id) && c.TypeOf(id).Op() != spirv.OpTypeVector && c.variance.mayBeInvariant(id, b)
	}
	switch in.Op() {
	case spirv.OpBranchConditional, spirv.OpSwitch:
		if isSettled(in[1]) {
			in[1] = c.zeros.mixInto(e, b, in[1])
		}
	case spirv.OpSelect:
		if isSettled(in[3]) {
			in[3] = c.zeros.mixInto(e, b, in[3])
		}
	case spirv.OpIMul, spirv.OpBitwiseAnd: // the optimiser makes a choice of these
		for operand := 3; operand <= 4; operand++ {
			if !c.isLiteral(in[7-operand]) && isSettled(in[operand]) && c.mayBeTruth(in[operand], 6) {
				in[operand] = c.zeros.mixInto(e, b, in[operand])
			}
		}
	}
	return false
}

// mayBeTruth reports whether an integer is made, within so many steps, of a condition or of one bit.
func (c choices) mayBeTruth(id spirv.ID, steps int) bool {
	const mostSources = 4
	in := c.Definition(id)
	literal, isLiteral := c.Integer(in.Operand(4))
	from, isCopy := c.sources.of(id)
	switch in.Op() {
	case spirv.OpSelect, spirv.OpPhi:
		if len(from) == 2 && c.isLiteral(from[0]) && c.isLiteral(from[1]) {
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
	case spirv.OpISub, spirv.OpIAdd, spirv.OpBitwiseXor, spirv.OpNot, spirv.OpSNegate, spirv.OpUConvert, spirv.OpSConvert:
		from, isCopy = in[3:], len(in) == 4 || slices.ContainsFunc(in[3:], c.isLiteral)
	}
	return isCopy && steps > 0 && slices.ContainsFunc(from[:min(len(from), mostSources)], func(source spirv.ID) bool {
		return c.mayBeTruth(source, steps-1)
	})
}
