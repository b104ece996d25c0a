package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// twoValues knows which numbers and pointers may be made of a condition or of one bit. An optimiser turns arithmetic on
// such a value, or an access through it, into a choice.
type twoValues struct {
	*sources
	search[bool]
}

func (m *module) twoValues() *twoValues {
	t := &twoValues{sources: m.sources()}
	t.search = search[bool]{workOut: t.judge, inLoop: false, unknown: true}
	return t
}

func (t *twoValues) judge(id spirv.ID) bool {
	m, in := t.m, t.m.Definition(id)
	literal, isLiteral := m.Integer(in.Operand(4))
	from, _ := t.of(id)
	switch op := in.Op(); op {
	case spirv.OpNop: // what a region of memory holds
		return slices.ContainsFunc(from, t.isKnownTo) && !slices.ContainsFunc(from, func(id spirv.ID) bool { return !m.isLiteral(id) && !t.isKnownTo(id) })
	case spirv.OpSelect, spirv.OpPhi:
		if (m.mayBePrivate(id) || slices.ContainsFunc(from, m.isLiteral)) && !m.isLoopPhi(in) {
			return true
		}
	case spirv.OpBitwiseAnd:
		return isLiteral && literal&(literal-1) == 0
	case spirv.OpUMod, spirv.OpSRem:
		return isLiteral && literal == 2
	case spirv.OpShiftRightLogical, spirv.OpShiftRightArithmetic:
		return isLiteral && (literal == uint64(m.TypeOf(id).Operand(2))-1 || t.answer(in[3]))
	case spirv.OpISub, spirv.OpIAdd, spirv.OpIMul, spirv.OpShiftLeftLogical, spirv.OpBitwiseXor, spirv.OpNot, spirv.OpSNegate,
		spirv.OpUConvert, spirv.OpSConvert, spirv.OpConvertSToF, spirv.OpConvertUToF:
		if len(in) == 4 || slices.ContainsFunc(in[3:], m.isLiteral) {
			from = in[3:]
		}
	default:
		if isAccessChain(op) {
			from = in[3:]
		} else if derivesPointer(op) {
			from = in[3:4]
		}
	}
	return slices.ContainsFunc(from, t.isKnownTo)
}

// isKnownTo leaves out what comes from outside the module, where no optimiser looks.
func (t *twoValues) isKnownTo(id spirv.ID) bool { return id != 0 && t.answer(id) }

// isLoopPhi reports whether an instruction carries a value from one round of a loop to the next.
func (m *module) isLoopPhi(in spirv.Instruction) bool {
	if in.Op() != spirv.OpPhi {
		return false
	}
	b := m.BlockOf(in[2])
	l := b.Function.Loops().Of(b)
	return l != nil && l.Header == b
}
