package quirks

// Mesa takes leave to contract a kernel's arithmetic as leave for any algebra. It makes 0 of x - x for a NaN, and x of
// (x + y) - y.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// forbidContraction turns it off in each kernel with floating-point arithmetic that may not be rearranged. What the
// source lets be contracted is a mad already.
func forbidContraction(m *module) (changed bool) {
	modes := m.Decorations(spirv.DecorationFPFastMathMode)
	isExact := func(in spirv.Instruction) bool {
		id, typ := in.Result()
		if lane, _ := m.shape(typ); lane.Op() != spirv.OpTypeFloat || in.Op() != spirv.OpExtInst && (in.Op() < spirv.OpFNegate || in.Op() > spirv.OpDot) {
			return false
		}
		return modes[id] == nil || spirv.FPFastMathMode(modes[id][0])&spirv.FPFastMathModeFast == 0
	}
	exact := m.reaching(func(f *spirv.Function) bool {
		return slices.ContainsFunc(f.Blocks, func(b *spirv.Block) bool { return slices.ContainsFunc(b.Code, isExact) })
	})
	for _, kernel := range m.KernelsWith(spirv.ExecutionModeContractionOff) {
		delete(exact, kernel)
	}
	for _, kernel := range m.Kernels() {
		if exact[kernel] {
			m.ExecutionMode(kernel.ID, spirv.ExecutionModeContractionOff)
			changed = true
		}
	}
	return changed
}
