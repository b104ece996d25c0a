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
	if t.IsFloat() && op == spirv.OpAtomicISub {
		op, *value = spirv.OpAtomicFAddEXT, f.negate(*value, t)
	}
	f.requireFloatAtomic(op, t)
	return f.atomicInstruction(op, result, object, t, operands...)
}

// atomicInstruction adds an instruction on an object, taken as the type t.
func (f *function) atomicInstruction(op spirv.Op, result *types.Type, object place, t *types.Type, operands ...spirv.ID) spirv.ID {
	var room operandRoom
	return f.instruction(op, result, append(append(room[:0], f.convertPointer(object, object.space, f.memoryType(t))), operands...)...)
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
