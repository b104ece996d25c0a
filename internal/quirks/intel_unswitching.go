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
	c := choices{m, v, m.divergence(), m.twoValues(), m.roundZeros(v.repeated)}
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
	twoValues  *twoValues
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
	return c.mayBePrivate(id) && c.twoValues.answer(id)
}

func (c choices) mayBeTruth(id spirv.ID) bool { return c.isScalar(id) && c.twoValues.answer(id) }
