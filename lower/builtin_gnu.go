package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// gnuBuiltin lowers the __builtin_ functions.
func (f *function) gnuBuiltin(call *ast.BuiltinCall) spirv.ID {
	o := call.Overload
	switch o.Lowering {
	case builtins.Extended:
		return f.plainBuiltin(call)
	case builtins.Hint:
		return 0
	case builtins.Unreachable:
		f.do(spirv.OpUnreachable)
		f.skipRest()
		return 0
	case builtins.Trap:
		// Rewriting has made the work-item stop. This only marks the place.
		if f.trapMark == 0 {
			f.trapMark = f.b.NewID()
		}
		f.op(spirv.OpFunctionCall, f.b.Type(spirv.OpTypeVoid), f.trapMark)
		return 0
	}
	var room operandRoom
	t, args := o.Params[0], f.values(room[:0], call.Args)
	switch o.Lowering {
	case builtins.CountBits:
		return f.convert(f.extended(o.Std(t), t, args[0]), t, call.T)
	case builtins.Parity:
		return f.binary(ast.And, f.convert(f.extended(o.Std(t), t, args[0]), t, call.T), f.u32(1), call.T)
	case builtins.FirstSet:
		position := f.binary(ast.Add, f.convert(f.extended(o.Std(t), t, args[0]), t, call.T), f.u32(1), call.T)
		return f.op(spirv.OpSelect, f.typeOf(call.T), f.nonZero(args[0], t), position, f.u32(0))
	case builtins.RotateRight:
		return f.extended(o.Std(t), t, args[0], f.negate(args[1], t))
	case builtins.ReverseBits:
		return f.reverseFields(args[0], t, 1)
	case builtins.SwapBytes:
		return f.reverseFields(args[0], t, 8)
	case builtins.Overflow:
		return f.overflow(o, args)
	case builtins.CopyBytes:
		// A constant size of 0 is not valid.
		if args[2] != f.sizeConst(0) {
			f.do(spirv.OpCopyMemorySized, args...)
		}
	case builtins.FillBytes:
		f.fillBytes(args[0], t.Elem.Space, f.convert(args[1], o.Params[1], types.Basic(types.UChar)), args[2])
	}
	return args[0]
}

// addTrapMark defines the empty function whose call tells the simulator of a trap.
func (m *module) addTrapMark() {
	if m.trapMark == 0 {
		return
	}
	out, void := m.b.Define(), m.b.Type(spirv.OpTypeVoid)
	m.b.Name(m.trapMark, spirv.TrapName)
	m.b.EmitResult(out, spirv.OpFunction, void, m.trapMark, spirv.ID(spirv.FunctionControlInline), m.b.Type(spirv.OpTypeFunction, void))
	m.b.Emit(out, spirv.OpLabel, m.b.NewID())
	m.b.Emit(out, spirv.OpReturn)
	m.b.Emit(out, spirv.OpFunctionEnd)
}

// reverseFields reverses the order of the fields of a given width in x, by swapping ever wider neighbours.
func (f *function) reverseFields(x spirv.ID, t *types.Type, width int) spirv.ID {
	for ; width < t.Bits(); width *= 2 {
		lowHalves, shift := f.intConst(t, ^uint64(0)/(1<<width+1)), f.intConst(t, uint64(width))
		up := f.op(spirv.OpShiftLeftLogical, f.typeOf(t), f.binary(ast.And, x, lowHalves, t), shift)
		down := f.binary(ast.And, f.op(spirv.OpShiftRightLogical, f.typeOf(t), x, shift), lowHalves, t)
		x = f.binary(ast.Or, up, down, t)
	}
	return x
}

// overflow stores the wrapped result, and gives whether it differs from the true one, which it finds in 128 bits.
func (f *function) overflow(o *builtins.Overload, args []spirv.ID) spirv.ID {
	word := types.Basic(types.ULong)
	widen := func(x spirv.ID, t *types.Type) (high, low spirv.ID) {
		if low = f.convert(x, t, word); !t.IsSigned() {
			return f.intConst(word, 0), low
		}
		return f.op(spirv.OpShiftRightArithmetic, f.typeOf(word), low, f.intConst(word, 63)), low
	}
	do := func(op ast.Op, x, y spirv.ID) spirv.ID { return f.binary(op, x, y, word) }
	below := func(x, y spirv.ID) spirv.ID { return f.fromBool(f.compare(ast.Less, x, y, word), word) }

	aHigh, a := widen(args[0], o.Params[0])
	bHigh, b := widen(args[1], o.Params[1])
	low := f.op(o.Op(word), f.typeOf(word), a, b)
	var high spirv.ID
	switch o.Op(word) {
	case spirv.OpIAdd:
		high = do(ast.Add, do(ast.Add, aHigh, bHigh), below(low, a))
	case spirv.OpISub:
		high = do(ast.Sub, do(ast.Sub, aHigh, bHigh), below(a, b))
	default:
		high = do(ast.Add, f.extended(spirv.StdUMulHi, word, a, b), do(ast.Add, do(ast.Mul, a, bHigh), do(ast.Mul, aHigh, b)))
	}
	t := o.Params[2].Elem
	result := f.convert(low, word, t)
	f.store(args[2], result, t)
	keptHigh, keptLow := widen(result, t)
	return f.nonZero(do(ast.Or, do(ast.Xor, high, keptHigh), do(ast.Xor, low, keptLow)), word)
}

// fillBytes is a loop, since SPIR-V has no instruction for it.
func (f *function) fillBytes(pointer spirv.ID, space types.Space, value, size spirv.ID) {
	word, t := f.types.SizeT(), f.types.PointerIn(types.Basic(types.UChar), space)
	counter := f.temporary(word)
	f.store(counter, f.sizeConst(0), word)
	start, header, body, end := f.region(), f.newBlock(), f.newBlock(), f.newBlock()
	f.jump(header)
	f.beginOpen(header)
	index := f.load(counter, word)
	f.branchOn(f.compare(ast.Less, index, size, word), body, end)
	f.begin(body)
	f.store(f.advance(pointer, t, index), value, t.Elem)
	f.store(counter, f.binary(ast.Add, index, f.sizeConst(1), word), word)
	f.jump(header)
	f.join(end, start)
}
