package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// memoryBuiltin lowers vector loads and stores, asynchronous copies and the address-space functions.
func (f *function) memoryBuiltin(call *ast.BuiltinCall) spirv.ID {
	var room operandRoom
	switch o := call.Overload; o.Lowering {
	case builtins.VectorLoad:
		args := f.values(room[:0], call.Args)
		if call.T.Kind == types.Vector {
			args = append(args, spirv.ID(call.T.Len))
		}
		return f.extended(o.Std(call.T), call.T, args...)
	case builtins.VectorStore:
		args := f.values(room[:0], call.Args)
		if o.Rounding != builtins.DefaultRounding {
			args = append(args, spirv.ID(roundingModes[o.Rounding]))
		}
		return f.extended(o.Std(call.T), call.T, args...)
	case builtins.Copy:
		args := f.values(room[:0], call.Args)
		stride, event := args[3], args[len(args)-1]
		if len(args) == 4 {
			stride = f.sizeConst(1)
		}
		return f.op(spirv.OpGroupAsyncCopy, f.typeOf(call.T), f.scope(o.Collective), args[0], args[1], args[2], stride, event)
	case builtins.Wait:
		f.do(spirv.OpGroupWaitEvents, f.values(append(room[:0], f.scope(o.Collective)), call.Args)...)
		return 0
	case builtins.SpaceCast:
		return f.spaceCast(call.Args[0], call.T)
	case builtins.SpaceFence:
		semantics := f.op(spirv.OpGenericPtrMemSemantics, f.typeOf(call.T), f.value(call.Args[0]))
		return f.op(spirv.OpShiftRightLogical, f.typeOf(call.T), semantics, f.u32(fenceFlagsShift))
	}
	return f.plainBuiltin(call)
}

// spaceCast lowers to_global, to_local and to_private.
func (f *function) spaceCast(e ast.Expr, to *types.Type) spirv.ID {
	if c, ok := e.(*ast.Convert); ok && c.X.Type().Kind == types.Pointer && c.X.Type().Elem.Space != types.Generic {
		pointer, from := f.value(c.X), c.X.Type()
		if from.Elem.Space != to.Elem.Space {
			return f.null(f.typeOf(to))
		}
		return f.convert(pointer, from, to)
	}
	return f.tryCast(placeAt(f.value(e), e.Type().Elem), to)
}

// tryCast gives a generic address as the pointer type to, or null if it is in another space.
func (f *function) tryCast(p place, to *types.Type) spirv.ID {
	// Drivers have the cast only for pointers to bytes.
	space, bytes := to.Elem.Space, f.convertPointer(p, types.Generic, f.intType(8))
	bytes = f.op(spirv.OpGenericCastToPtrExplicit, f.bytePointer(space), bytes, spirv.ID(storageClass(space)))
	return f.retarget(bytes, space, f.intType(8), f.memoryType(to.Elem))
}
