package lower

import "github.com/oclcc/oclcc/spirv"

// op adds an instruction that has a result.
func (f *function) op(op spirv.Op, typ spirv.ID, operands ...spirv.ID) spirv.ID {
	id := f.b.NewID()
	f.b.EmitResult(&f.code, op, typ, id, operands...)
	return id
}

// do adds an instruction that has no result.
func (f *function) do(op spirv.Op, operands ...spirv.ID) { f.b.Emit(&f.code, op, operands...) }

// std adds an instruction of OpenCL.std.
func (f *function) std(inst spirv.Std, typ spirv.ID, operands ...spirv.ID) spirv.ID {
	var room [8]spirv.ID
	return f.op(spirv.OpExtInst, typ, append(append(room[:0], f.b.StdSet(), spirv.ID(inst)), operands...)...)
}

// decoration waits until its block is known to be reachable.
type decoration struct {
	block    blockID
	id       spirv.ID
	kind     spirv.Decoration
	operands [1]spirv.ID
	count    int
}

// decorate decorates a result of the current block, with at most one operand.
func (f *function) decorate(id spirv.ID, kind spirv.Decoration, operands ...spirv.ID) {
	d := decoration{block: f.current, id: id, kind: kind, count: len(operands)}
	copy(d.operands[:], operands)
	f.decorations = append(f.decorations, d)
}
