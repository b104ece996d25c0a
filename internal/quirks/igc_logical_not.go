package quirks

import "github.com/oclcc/oclcc/spirv"

// replaceLogicalNot writes each OpLogicalNot as a comparison with true. Intel's older compiler for GPUs crashes on that
// instruction, which LLVM's translator never writes.
func replaceLogicalNot(m *module) bool {
	return m.rewriteAll(func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if in.Op() != spirv.OpLogicalNot {
			return false
		}
		e.do(spirv.OpLogicalNotEqual, in[1], in[2], in[3], m.splat(in[1], m.ConstantOf(spirv.OpConstantTrue, m.boolType())))
		return true
	})
}
