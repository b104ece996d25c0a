package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// leadingTo returns the pointers of some storage classes that ends gives for any instruction, and all that those were
// made from, in callers too. The trail stops at a load and at a choice.
func (m *module) leadingTo(ends func(*spirv.Function, spirv.Instruction) []spirv.ID, classes ...spirv.StorageClass) map[spirv.ID]bool {
	found := map[spirv.ID]bool{}
	follow := func(pending ...spirv.ID) {
		for pending = slices.Clip(pending); len(pending) > 0; pending = pending[1:] {
			id := pending[0]
			if class, isPointer := m.storageOf(id); !isPointer || !slices.Contains(classes, class) || found[id] {
				continue
			}
			found[id] = true
			switch in := m.Definition(id); {
			case in.Op() == spirv.OpFunctionCall:
				pending = append(pending, in[4:]...)
			case in.Op() != spirv.OpPhi && derivesPointer(in.Op()):
				pending = append(pending, in[3])
			}
		}
	}
	for _, f := range m.calleesFirst() { // so that callers know which parameters are on a trail
		for _, in := range f.Instructions() {
			if pointers := ends(f, in); pointers != nil {
				follow(pointers...)
			}
			if in.Op() != spirv.OpFunctionCall || len(found) == 0 {
				continue
			}
			for i, parameter := range m.Callee(in).Parameters() {
				if found[parameter] {
					follow(in[4+i])
				}
			}
		}
	}
	return found
}
