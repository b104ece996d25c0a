package quirks

import "github.com/oclcc/oclcc/spirv"

// replaceLogicalNot writes each OpLogicalNot as a comparison with true. Intel's older compiler for GPUs crashes on that
// instruction, which LLVM's translator never writes.
func replaceLogicalNot(m *module) (changed bool) {
	for _, f := range m.Functions {
		changed = m.rewrite(f, func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
			if in.Op() != spirv.OpLogicalNot {
				return false
			}
			truth := m.splat(in[1], m.ConstantOf(spirv.OpConstantTrue, m.boolType()))
			e.do(spirv.OpLogicalNotEqual, in[1], in[2], in[3], truth)
			return true
		}) || changed
	}
	return changed
}
