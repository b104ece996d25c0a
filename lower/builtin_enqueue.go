package lower

import (
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// Two operands here follow the Khronos translator, which drivers read modules with, rather than the words of the
// SPIR-V specification: an ND range is given by its address, and so is the size of each local buffer.

func (f *function) enqueueBuiltin(call *ast.BuiltinCall) spirv.ID {
	switch call.Overload.Lowering {
	case builtins.EnqueueKernel, builtins.KernelQuery:
		return f.runBlock(call)
	case builtins.BuildRange:
		return f.buildRange(call)
	}
	return f.plainBuiltin(call)
}

func (f *function) runBlock(call *ast.BuiltinCall) spirv.ID {
	o, at := call.Overload, 0
	for o.Params[at].Kind != types.Block {
		at++
	}
	op, operands := o.Op(call.T), f.values(nil, call.Args[:at])
	const beforeEvents = 3
	if o.Lowering == builtins.EnqueueKernel && at == beforeEvents {
		none := f.null(f.pointerType(types.Generic, f.typeOf(f.types.Opaque(types.ClkEvent))))
		operands = append(operands, f.u32(0), none, none)
	}
	literal := ast.BlockOf(call.Args[at])
	captures := literal.Captures.Type
	operands = append(operands, f.blockKernel(literal.Func), f.value(call.Args[at]),
		f.u32(uint32(captures.Size())), f.u32(uint32(captures.Align())))
	if sizes := call.Args[at+1:]; len(sizes) > 0 {
		t := f.types.Array(f.types.SizeT(), int64(len(sizes)))
		array := privatePlace(f.temporary(t), t)
		for i, size := range sizes {
			element := f.element(array, f.u32(uint32(i)))
			f.set(element, f.value(size))
			operands = append(operands, element.pointer)
		}
	}
	return f.op(op, f.typeOf(call.T), operands...)
}

// buildRange takes the global size; the global and local sizes; or the offset and both.
func (f *function) buildRange(call *ast.BuiltinCall) spirv.ID {
	o, t := call.Overload, f.types.SizeT()
	if o.Params[0].Kind == types.Pointer {
		t = f.types.Array(t, 2+int64(flagWord(strings.HasSuffix(o.Name, "3D"))))
	}
	typ := f.memoryType(t)
	args := f.values(nil, call.Args)
	for i, p := range o.Params {
		if p.Kind == types.Pointer {
			args[i] = f.op(spirv.OpLoad, typ, f.convertPointer(placeAt(args[i], p.Elem), p.Elem.Space, typ))
		}
	}
	if len(args) == 3 {
		args = append(args[1:], args[0])
	}
	for len(args) < 3 {
		args = append(args, f.null(typ))
	}
	return f.op(spirv.OpBuildNDRange, f.typeOf(call.T), args...)
}
