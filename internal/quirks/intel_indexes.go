package quirks

// Intel's vectoriser sees that a 32-bit index steps by one between work-items only if it is a 32-bit sum. Where the
// optimiser has made it a 64-bit one between two shifts, elements that lie side by side are gathered one by one.

import "github.com/oclcc/oclcc/spirv"

// narrowIndexes works out such indexes in 32 bits, with an opaque zero that keeps them so.
func narrowIndexes(m *module) bool {
	s := m.strides(m.traffic().addressing)
	return m.rewriteAll(func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if op := in.Op(); op != spirv.OpUConvert && op != spirv.OpSConvert || m.Definition(in[1]).Operand(2) != 32 ||
			m.TypeOf(in[3]).Operand(2) != 64 || s.of(in[2]).step[0] != 1 {
			return false
		}
		e.do(spirv.OpCopyObject, in[1], in[2], e.narrow(in[3], s))
		return true
	})
}

// narrow adds the low half of a sum, as the sum of its terms' low halves.
func (e *editor) narrow(id spirv.ID, s *strides) spirv.ID {
	word := e.TypeInt(32)
	if in := e.Definition(id); (in.Op() == spirv.OpIAdd || in.Op() == spirv.OpISub) && s.of(id).step[0] == 1 {
		return e.value(in.Op(), word, e.narrow(in[3], s), e.narrow(in[4], s))
	}
	low := e.value(spirv.OpUConvert, word, id)
	if s.of(id).step[0] == 0 {
		return low
	}
	return e.value(spirv.OpIAdd, word, low, e.opaqueZero(word))
}
