package quirks

import "github.com/oclcc/oclcc/spirv"

// LastStore reports what the analysis says of the first kernel's last store: of its value, and of its block.
func LastStore(read *spirv.Module) (value, block bool, err error) {
	view, err := read.View()
	if err != nil {
		return false, false, err
	}
	d := newModule(view, read.Addressing).divergence()
	for b, in := range view.Kernels()[0].Instructions() {
		if in.Op() == spirv.OpStore {
			value, block = d.value(in[2]), d.block(b)
		}
	}
	return value, block, nil
}
