package lower

import "github.com/oclcc/oclcc/spirv"

// A step is an access chain of one index, in a block.
type step struct {
	block       blockID
	op          spirv.Op
	base, index spirv.ID
}

// addresses remembers recent steps. Unrolled code names each element several times, so a fifth of its module would be
// repeats, which every later stage must read.
type addresses [128]struct {
	step
	result spirv.ID
}

// step gives the address that an index leads to from a base.
func (f *function) step(op spirv.Op, typ, base, index spirv.ID) spirv.ID {
	s := step{f.current, op, base, index}
	known := &f.addresses[(base*17+index)%spirv.ID(len(f.addresses))]
	if known.step != s || known.result < f.firstID {
		known.step, known.result = s, f.op(op, typ, base, index)
	}
	return known.result
}
