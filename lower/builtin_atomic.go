package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

func (f *function) atomic(call *ast.BuiltinCall) spirv.ID {
	o := call.Overload
	object := placeAt(f.value(call.Args[0]), o.Params[0].Elem)
	t := withoutAtomic(object.t).Bare()
	if o.Lowering == builtins.Initialize {
		f.store(object.pointer, f.value(call.Args[1]), t)
		return 0
	}
	if t.Size() == 8 {
		f.b.Require(spirv.CapabilityInt64Atomics)
	}
	op, count := o.Op(t), 1
	switch {
	case o.Lowering != builtins.Modify:
		count = 2
	case op == spirv.OpAtomicLoad, op == spirv.OpAtomicIIncrement, op == spirv.OpAtomicIDecrement, object.t.Flag:
		count = 0
	}
	var room operandRoom
	args := f.values(room[:0], call.Args[1:1+count])
	access := atomicAccess{space: object.space, usual: builtins.OrderSeqCst, args: call.Args[1+count:]}
	if o.Family == builtins.LegacyAtomic {
		access.usual = builtins.OrderRelaxed
	}

	switch o.Lowering {
	case builtins.CompareAndSwap:
		return f.compareAndSwap(object, t, args[0], args[1], access)
	case builtins.CompareExchange:
		return f.compareExchange(object, placeAt(args[0], o.Params[1].Elem), args[1], access)
	}
	semantics := f.nextOrder(&access, op != spirv.OpAtomicStore && op != spirv.OpAtomicFlagClear, op != spirv.OpAtomicLoad)
	var operands operandRoom
	return f.modify(op, call.T, object, append(append(operands[:0], f.lastScope(access), semantics), args...))
}

// modify adds an atomic instruction whose operands are a scope, semantics and perhaps a value.
func (f *function) modify(op spirv.Op, result *types.Type, object place, operands []spirv.ID) spirv.ID {
	t, value := withoutAtomic(object.t).Bare(), &operands[len(operands)-1]
	switch {
	case !t.IsFloat():
	case op == spirv.OpAtomicISub:
		op, *value = spirv.OpAtomicFAddEXT, f.negate(*value, t)
	case op <= spirv.OpAtomicExchange && t.Kind != types.Half:
		// A float that is only moved goes as an integer. In OpenCL C 1.2's terms, which Intel's runtime may choose,
		// a double has no exchange, and a load is an addition of zero, which loses the sign of -0.0.
		bits := types.Integer(t.Size(), false)
		if op != spirv.OpAtomicLoad {
			*value = f.reinterpret(*value, t, bits)
		}
		if op == spirv.OpAtomicStore {
			return f.atomicInstruction(op, result, object, bits, operands...)
		}
		return f.reinterpret(f.atomicInstruction(op, bits, object, bits, operands...), bits, t)
	}
	f.requireFloatAtomic(op, t)
	return f.atomicInstruction(op, result, object, t, operands...)
}

// atomicInstruction adds an instruction on an object, taken as the type t. A generic pointer is first resolved to
// global or local memory, the only places where atomics are defined: Intel's runtime cannot link an atomic on a
// generic pointer unless the host builds the module with -cl-std=CL2.0.
func (f *function) atomicInstruction(op spirv.Op, result *types.Type, object place, t *types.Type, operands ...spirv.ID) spirv.ID {
	in := func(space types.Space) spirv.ID {
		var room operandRoom
		return f.instruction(op, result, append(append(room[:0], f.convertPointer(object, space, f.memoryType(t))), operands...)...)
	}
	if object.space != types.Generic {
		return in(object.space)
	}
	global := f.types.PointerIn(types.Basic(types.UChar), types.Global)
	var typ spirv.ID
	if result.Kind != types.Void {
		typ = f.typeOf(result)
	}
	return f.choose(f.nonZero(f.tryCast(object, global), global), typ,
		func() spirv.ID { return in(types.Global) }, func() spirv.ID { return in(types.Local) })
}

func (m *module) requireFloatAtomic(op spirv.Op, t *types.Type) {
	switch op {
	case spirv.OpAtomicFAddEXT:
		m.b.RequireExtension("SPV_EXT_shader_atomic_float_add")
		m.b.Require([...]spirv.Capability{
			spirv.CapabilityAtomicFloat16AddEXT, spirv.CapabilityAtomicFloat32AddEXT, spirv.CapabilityAtomicFloat64AddEXT,
		}[t.Kind-types.Half])
	case spirv.OpAtomicFMinEXT, spirv.OpAtomicFMaxEXT:
		m.b.Require([...]spirv.Capability{
			spirv.CapabilityAtomicFloat16MinMaxEXT, spirv.CapabilityAtomicFloat32MinMaxEXT, spirv.CapabilityAtomicFloat64MinMaxEXT,
		}[t.Kind-types.Half])
	}
}

// compareAndSwap gives the old value of an integer of type t.
func (f *function) compareAndSwap(object place, t *types.Type, expected, desired spirv.ID, access atomicAccess) spirv.ID {
	success := f.nextOrder(&access, true, true)
	failure := f.nextOrder(&access, true, false)
	return f.atomicInstruction(spirv.OpAtomicCompareExchange, t, object, t, f.lastScope(access), success, failure, desired, expected)
}

// compareExchange works on bits, as C11 does, and writes to expected only when it fails.
func (f *function) compareExchange(object, expected place, desired spirv.ID, access atomicAccess) spirv.ID {
	t := expected.t.Bare()
	bits := types.Integer(t.Size(), false)
	wanted := f.reinterpret(f.get(expected), t, bits)
	old := f.compareAndSwap(object, bits, wanted, f.reinterpret(desired, t, bits), access)
	stored := f.compare(ast.Equal, old, wanted, bits)
	f.choose(stored, 0, nil, func() spirv.ID {
		f.set(expected, f.reinterpret(old, bits, t))
		return 0
	})
	return stored
}
