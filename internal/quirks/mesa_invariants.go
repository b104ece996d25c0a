package quirks

// Mesa moves nothing out of loops, so in a[row * n + i] it works out the product again in every round.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// hoistInvariants moves integer and address arithmetic out of the loops in which it is loop-invariant.
func hoistInvariants(m *module) (changed bool) {
	for _, f := range m.Functions {
		for _, loop := range slices.Backward(f.Loops().All) {
			changed = m.hoistFrom(loop) || changed
		}
	}
	return changed
}

func (m *module) hoistFrom(loop *spirv.Loop) bool {
	f := loop.Header.Function
	before := f.Dominators().Parent(loop.Header)
	if loop.Irreducible || len(before.Succs) > 1 {
		return false
	}
	e, hoisted := m.edit(f), map[spirv.ID]bool{}
	for _, b := range loop.Blocks {
		if f.Loops().Of(b) != loop {
			continue // an inner loop has given up all that it can
		}
		b.Code = slices.DeleteFunc(b.Code, func(in spirv.Instruction) bool {
			isInvariant := isAddressArithmetic(in.Op())
			if isInvariant {
				m.Operands(in, func(operand *spirv.ID) {
					isInvariant = isInvariant && (hoisted[*operand] || !loop.Contains(m.BlockOf(*operand)))
				})
			}
			if isInvariant {
				e.code, hoisted[in[2]] = append(e.code, in), true
			}
			return isInvariant
		})
	}
	e.insert(before, before.End())
	return len(hoisted) > 0
}

// isAddressArithmetic reports whether an instruction is such, and safe to run where it would not have been.
func isAddressArithmetic(op spirv.Op) bool {
	switch op {
	case spirv.OpIAdd, spirv.OpISub, spirv.OpIMul, spirv.OpShiftLeftLogical, spirv.OpSConvert, spirv.OpUConvert:
		return true
	}
	return isAccessChain(op)
}
