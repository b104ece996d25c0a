package quirks

// PoCL's s_abs is undefined for the most negative integer, whose magnitude OpenCL C's unsigned result holds.

import "github.com/oclcc/oclcc/spirv"

// spellOutAbs writes max(x, -x) in its place.
func spellOutAbs(m *module) bool {
	return m.rewriteAll(func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if std, ok := m.StdOf(in); !ok || std != spirv.StdSAbs {
			return false
		}
		negated := e.value(spirv.OpISub, in[1], m.constant(in[1], 0), in[5])
		e.do(spirv.OpExtInst, in[1], in[2], in[3], spirv.ID(spirv.StdSMax), in[5], negated)
		return true
	})
}
