package lower

import (
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// privateObject is an object in a function's own memory.
type privateObject struct {
	pointer spirv.ID
	// typ stands in for t in the slot of a spilled variable.
	t     *types.Type
	typ   spirv.ID
	align int64
}

// temporary gives a pointer to a new private object.
func (f *function) temporary(t *types.Type) spirv.ID {
	return f.allocate(privateObject{t: t, align: t.Align()})
}

func (f *function) allocate(o privateObject) spirv.ID {
	if len(f.objects) == spirv.MaxLocals {
		f.report.Errorf(f.fn.At, "'%s' passes SPIR-V's limit of %d objects in private memory", f.fn.Name, spirv.MaxLocals)
	}
	o.pointer = f.b.NewID()
	f.objects = add(f.objects, o)
	return o.pointer
}

// declareObjects gives the code that must open the first block.
func (f *function) declareObjects() spirv.Code {
	f.prologue = f.prologue[:0]
	for _, o := range f.objects {
		if o.t != nil {
			o.typ = f.memoryType(o.t)
		}
		pointerType := f.pointerType(types.Private, o.typ)
		f.b.EmitResult(&f.prologue, spirv.OpVariable, pointerType, o.pointer, spirv.ID(spirv.StorageClassFunction))
		if o.t != nil && o.align > f.driverAlign(o.t) {
			f.b.Decorate(o.pointer, spirv.DecorationAlignment, spirv.ID(o.align))
		}
	}
	return f.prologue
}
