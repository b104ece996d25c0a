package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

func (f *function) conversion(e *ast.Convert) spirv.ID {
	from := e.X.Type()
	switch {
	case from.Kind == types.Array:
		array := f.placeOf(e.X)
		first := f.element(array, f.u32(0))
		return f.convertPointer(first, e.T.Elem.Space, f.memoryType(e.T.Elem))
	case e.T.Kind == types.Bool:
		return f.condition(e.X)
	case e.T.Kind == types.Vector:
		if c := uniformConst(e); c != nil {
			return f.intConst(e.T, bitsOf(c))
		}
	}
	return f.convert(f.value(e.X), from, e.T)
}

// convert changes a value's type as a cast does. Vectors of one length convert lane by lane.
func (f *function) convert(value spirv.ID, from, to *types.Type) spirv.ID {
	from, to = withoutAtomic(from), withoutAtomic(to)
	switch {
	case types.Same(from, to) || from.Kind == types.Block || to.Kind == types.Block || from.IsOpaque() && from.Kind == to.Kind:
		return value
	case to.Kind == types.Bool:
		return f.nonZero(value, from)
	case to.Kind == types.Vector && from.Kind != types.Vector:
		return f.splat(f.convert(value, from, to.Elem), f.typeOf(to.Elem), to.Lanes())
	case from.Kind == types.Pointer && to.Kind == types.Pointer:
		return f.convertPointer(placeAt(value, from.Elem), to.Elem.Space, f.memoryType(to.Elem))
	case from.Kind == types.Pointer:
		return f.op(spirv.OpConvertPtrToU, f.typeOf(to), value)
	case to.Kind == types.Pointer:
		return f.op(spirv.OpConvertUToPtr, f.typeOf(to), f.convert(value, from, f.types.SizeT()))
	case from.Kind == types.Bool:
		return f.fromBool(value, to)
	}
	if op := numericConversion(from.Lane(), to.Lane()); op != spirv.OpNop {
		return f.op(op, f.typeOf(to), value)
	}
	return value
}

func numericConversion(from, to *types.Type) spirv.Op {
	switch {
	case from.IsFloat() == to.IsFloat() && from.Size() == to.Size():
		return spirv.OpNop
	case from.IsFloat() && to.IsFloat():
		return spirv.OpFConvert
	case from.IsFloat() && to.IsSigned():
		return spirv.OpConvertFToS
	case from.IsFloat():
		return spirv.OpConvertFToU
	case to.IsFloat() && from.IsSigned():
		return spirv.OpConvertSToF
	case to.IsFloat():
		return spirv.OpConvertUToF
	case from.IsSigned():
		return spirv.OpSConvert
	}
	return spirv.OpUConvert
}

// convertPointer gives a place's address as a pointer to the SPIR-V type to, in a space.
func (f *function) convertPointer(from place, space types.Space, to spirv.ID) spirv.ID {
	pointer := f.retarget(from.pointer, from.space, f.memoryType(from.t), to)
	switch {
	case storageClass(space) == storageClass(from.space):
		return pointer
	case space == types.Generic:
		return f.op(spirv.OpPtrCastToGeneric, f.pointerType(space, to), pointer)
	}
	return f.op(spirv.OpGenericCastToPtr, f.pointerType(space, to), pointer)
}

// reinterpret gives a value's bits as another type of the same size.
func (f *function) reinterpret(value spirv.ID, from, to *types.Type) spirv.ID {
	if from.Lanes() == 3 && to.Lanes() != 3 {
		value, from = f.resize(value, from, 4), f.types.Vector(from.Elem, 4)
	}
	if to.Lanes() == 3 && from.Lanes() != 3 {
		padded := f.types.Vector(to.Elem, 4)
		return f.resize(f.reinterpret(value, from, padded), padded, 3)
	}
	if typ := f.typeOf(to); typ != f.typeOf(from) {
		return f.op(spirv.OpBitcast, typ, value)
	}
	return value
}
