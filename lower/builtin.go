package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// builtin gives the value of a call, or 0 if it has none.
func (f *function) builtin(call *ast.BuiltinCall) spirv.ID {
	if truth, ok := f.builtinCondition(call); ok {
		return f.fromBool(truth, call.T)
	}
	switch call.Overload.Family {
	case builtins.WorkItemQuery:
		return f.workItemQuery(call)
	case builtins.Synchronization:
		f.synchronize(call)
		return 0
	case builtins.LegacyAtomic, builtins.Atomic:
		return f.atomic(call)
	case builtins.Group:
		return f.groupValue(call)
	case builtins.Imaging:
		return f.imageBuiltin(call)
	case builtins.Piping:
		return f.pipeBuiltin(call)
	case builtins.Enqueue:
		return f.enqueueBuiltin(call)
	case builtins.GNU:
		return f.gnuBuiltin(call)
	case builtins.LoadStore, builtins.AsyncCopy, builtins.AddressSpace:
		return f.memoryBuiltin(call)
	}
	return f.plainBuiltin(call)
}

// builtinCondition gives bools for a call whose result is true or false. For any other call it does nothing.
func (f *function) builtinCondition(call *ast.BuiltinCall) (spirv.ID, bool) {
	var room operandRoom
	switch o := call.Overload; o.Lowering {
	case builtins.Test:
		return f.op(o.Op(call.T), f.boolType(call.T.Lanes()), f.values(room[:0], call.Args)...), true
	case builtins.SignBits:
		t := o.Params[0]
		negative := f.compare(ast.Less, f.value(call.Args[0]), f.intConst(t, 0), t)
		if t.Kind == types.Vector {
			negative = f.op(o.Op(t), f.boolType(1), negative)
		}
		return negative, true
	case builtins.GroupVote, builtins.GroupTest:
		return f.groupInstruction(call, f.boolType(1)), true
	}
	return 0, false
}

// operandRoom keeps the operands of most instructions off the heap.
type operandRoom [8]spirv.ID

// values appends the value of each expression to ids.
func (f *function) values(ids []spirv.ID, list []ast.Expr) []spirv.ID {
	for _, e := range list {
		ids = append(ids, f.value(e))
	}
	return ids
}

// instruction adds an instruction whose result has the type t, or that has none if t is void.
func (f *function) instruction(op spirv.Op, t *types.Type, operands ...spirv.ID) spirv.ID {
	if t.Kind == types.Void {
		f.do(op, operands...)
		return 0
	}
	return f.op(op, f.typeOf(t), operands...)
}

// extended is instruction for OpenCL.std.
func (f *function) extended(inst spirv.Std, t *types.Type, operands ...spirv.ID) spirv.ID {
	if id := f.std(inst, f.typeOf(t), operands...); t.Kind != types.Void {
		return id
	}
	return 0
}

// plainBuiltin lowers the functions of any family that need only their arguments' values.
func (f *function) plainBuiltin(call *ast.BuiltinCall) spirv.ID {
	var room operandRoom
	o, args := call.Overload, f.values(room[:0], call.Args)
	switch o.Lowering {
	case builtins.Extended:
		for i, t := range o.Params {
			if t.IsArithmetic() && call.T.Kind == types.Vector {
				args[i] = f.splat(args[i], f.typeOf(t), call.T.Lanes())
			}
		}
		return f.extended(o.Std(o.Params[0]), call.T, args...)
	case builtins.Magnitude:
		return f.magnitude(args[0], o.Params[0])
	case builtins.Convert:
		return f.explicitConversion(args[0], o)
	case builtins.Dot, builtins.PackedDot, builtins.SwappedPackedDot:
		return f.dot(o, args)
	case builtins.Print:
		return f.extended(spirv.StdPrintf, call.T, args...)
	case builtins.ReadClock:
		return f.op(spirv.OpReadClockKHR, f.typeOf(call.T), f.scope(o.Scope))
	}
	if o.Family == builtins.Integer {
		f.b.Require(spirv.CapabilityBitInstructions)
	}
	return f.instruction(o.Op(call.T), call.T, args...)
}

// scope gives the Scope operand for a group, or for the device where there is none.
func (m *module) scope(s builtins.Scope) spirv.ID {
	switch s {
	case builtins.SubGroup:
		return m.u32(uint32(spirv.ScopeSubgroup))
	case builtins.WorkGroup:
		return m.u32(uint32(spirv.ScopeWorkgroup))
	}
	return m.u32(uint32(spirv.ScopeDevice))
}

func (f *function) workItemQuery(call *ast.BuiltinCall) spirv.ID {
	o, typ := call.Overload, f.typeOf(call.T)
	if o.Lowering == builtins.Variable {
		return f.input(o.BuiltIn(), typ)
	}
	const dimensions = 3
	all := func() spirv.ID { return f.input(o.BuiltIn(), f.b.TypeVector(typ, dimensions)) }
	beyond := func() spirv.ID { return f.intConst(call.T, uint64(flagWord(o.Lowering == builtins.Size))) }
	if c, ok := call.Args[0].(*ast.Const); ok {
		if c.Bits >= dimensions {
			return beyond()
		}
		return f.op(spirv.OpCompositeExtract, typ, all(), spirv.ID(c.Bits))
	}
	dimension := f.value(call.Args[0])
	exists := f.compare(ast.Less, dimension, f.u32(dimensions), o.Params[0])
	dimension = f.op(spirv.OpSelect, f.intType(32), exists, dimension, f.u32(0))
	return f.op(spirv.OpSelect, typ, exists, f.op(spirv.OpVectorExtractDynamic, typ, all(), dimension), beyond())
}
