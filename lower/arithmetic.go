package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// instructions has each operator's instruction for signed, unsigned and floating operands.
var instructions = [...][3]spirv.Op{
	ast.Mul:          {spirv.OpIMul, spirv.OpIMul, spirv.OpFMul},
	ast.Div:          {spirv.OpSDiv, spirv.OpUDiv, spirv.OpFDiv},
	ast.Rem:          {spirv.OpSRem, spirv.OpUMod, spirv.OpFRem},
	ast.Add:          {spirv.OpIAdd, spirv.OpIAdd, spirv.OpFAdd},
	ast.Sub:          {spirv.OpISub, spirv.OpISub, spirv.OpFSub},
	ast.Shl:          {spirv.OpShiftLeftLogical, spirv.OpShiftLeftLogical},
	ast.Shr:          {spirv.OpShiftRightArithmetic, spirv.OpShiftRightLogical},
	ast.Less:         {spirv.OpSLessThan, spirv.OpULessThan, spirv.OpFOrdLessThan},
	ast.Greater:      {spirv.OpSGreaterThan, spirv.OpUGreaterThan, spirv.OpFOrdGreaterThan},
	ast.LessEqual:    {spirv.OpSLessThanEqual, spirv.OpULessThanEqual, spirv.OpFOrdLessThanEqual},
	ast.GreaterEqual: {spirv.OpSGreaterThanEqual, spirv.OpUGreaterThanEqual, spirv.OpFOrdGreaterThanEqual},
	ast.Equal:        {spirv.OpIEqual, spirv.OpIEqual, spirv.OpFOrdEqual},
	ast.NotEqual:     {spirv.OpINotEqual, spirv.OpINotEqual, spirv.OpFUnordNotEqual},
	ast.And:          {spirv.OpBitwiseAnd, spirv.OpBitwiseAnd},
	ast.Xor:          {spirv.OpBitwiseXor, spirv.OpBitwiseXor},
	ast.Or:           {spirv.OpBitwiseOr, spirv.OpBitwiseOr},
}

func instructionFor(op ast.Op, t *types.Type) spirv.Op {
	switch lane := t.Lane(); {
	case lane.IsFloat():
		return instructions[op][2]
	case lane.IsSigned():
		return instructions[op][0]
	}
	return instructions[op][1]
}

func (f *function) unary(e *ast.Unary) spirv.ID {
	switch {
	case e.Op == ast.Neg:
		return f.negate(f.value(e.X), e.T)
	case e.Op == ast.Complement:
		x := f.value(e.X)
		return f.op(spirv.OpNot, f.typeOf(e.T), x)
	case e.T.Kind != types.Vector:
		return f.fromBool(f.condition(e), e.T)
	}
	t := e.X.Type()
	return f.fromBool(f.compare(ast.Equal, f.value(e.X), f.intConst(t, 0), t), e.T)
}

func (f *function) negate(x spirv.ID, t *types.Type) spirv.ID {
	if t.Lane().IsFloat() {
		return f.op(spirv.OpFNegate, f.typeOf(t), x)
	}
	// Drivers take OpSNegate never to overflow, which is wrong for unsigned and small integers.
	return f.binary(ast.Sub, f.intConst(t, 0), x, t)
}

func (f *function) binaryValue(e *ast.Binary) spirv.ID {
	switch t := e.X.Type(); {
	case e.Op.IsComparison() || e.Op.IsLogical():
		if t.Kind == types.Vector {
			return f.fromBool(f.test(e), e.T)
		}
		return f.fromBool(f.condition(e), e.T)
	case t.Kind != types.Pointer:
		x := f.operand(e.Op, e.X, false)
		return f.combine(e.Op, x, f.operand(e.Op, e.Y, true), e.T)
	case e.Y.Type().Kind == types.Pointer:
		x := f.convert(f.value(e.X), t, e.T)
		bytes := f.binary(ast.Sub, x, f.convert(f.value(e.Y), t, e.T), e.T)
		if size := t.Elem.Size(); size > 1 {
			return f.binary(ast.Div, bytes, f.intConst(e.T, uint64(size)), e.T)
		}
		return bytes
	}
	pointer := f.value(e.X)
	return f.advance(pointer, e.T, f.offset(e.Op, e.Y))
}

// offset gives the index that adds e to a pointer, or subtracts it.
func (f *function) offset(op ast.Op, e ast.Expr) spirv.ID {
	if op == ast.Add {
		return f.index(e)
	}
	t := f.types.SizeT()
	return f.negate(f.convert(f.value(e), e.Type(), t), t)
}

// operand is an evaluated operand of an arithmetic operator.
type operand struct {
	id spirv.ID
	// factor is set for a product that may be contracted with a sum, and id is then the other factor.
	factor spirv.ID
	// inRange marks a shift count that is known to be below the width.
	inRange bool
}

func (f *function) operand(op ast.Op, e ast.Expr, isRight bool) operand {
	t := e.Type()
	if op.IsShift() && isRight {
		if c := uniformConst(e); c != nil {
			return operand{id: f.intConst(t, c.Bits&uint64(t.Bits()-1)), inRange: true}
		}
	}
	const floatSign, floatExponent = 0x80000000, 0x7f800000
	if f.target.Math.DenormsAreZero && t.Lane().Kind == types.Float {
		// A module cannot ask the device to flush, but it can keep its own denormals, which are slow, out of arithmetic.
		if bits, ok := uniformBits(e); ok && bits&floatExponent == 0 {
			return operand{id: f.intConst(t, bits&floatSign)}
		}
	}
	if product, ok := e.(*ast.Binary); ok && product.Op == ast.Mul && t.Lane().IsFloat() && f.contracts(op) {
		id := f.value(product.X)
		return operand{id: id, factor: f.value(product.Y)}
	}
	return operand{id: f.value(e)}
}

// contracts reports whether op is fused with a product.
func (f *function) contracts(op ast.Op) bool {
	return !f.fn.NoContract && (op == ast.Add || op == ast.Sub)
}

// combine applies an operator. Contraction gives mad, which is either fused or rounded twice, as FP_CONTRACT allows.
func (f *function) combine(op ast.Op, x, y operand, t *types.Type) spirv.ID {
	if x.factor != 0 && y.factor != 0 {
		y = operand{id: f.binary(ast.Mul, y.id, y.factor, t)}
	}
	switch {
	case y.inRange:
		return f.op(instructionFor(op, t), f.typeOf(t), x.id, y.id)
	case x.factor == 0 && y.factor == 0:
		return f.binary(op, x.id, y.id, t)
	case op == ast.Sub:
		y.id = f.negate(y.id, t)
	}
	if x.factor == 0 {
		x, y = y, x
	}
	return f.std(spirv.StdMad, f.typeOf(t), x.id, x.factor, y.id)
}

// binary applies an arithmetic operator to two values of type t.
func (f *function) binary(op ast.Op, x, y spirv.ID, t *types.Type) spirv.ID {
	if op.IsShift() {
		y = f.binary(ast.And, y, f.intConst(t, uint64(t.Bits()-1)), t)
	}
	id := f.op(instructionFor(op, t), f.typeOf(t), x, y)
	if t.Lane().IsFloat() {
		if mode := f.fastMath(); mode != 0 {
			f.decorate(id, spirv.DecorationFPFastMathMode, spirv.ID(mode))
		}
	}
	return id
}

func (m *module) fastMath() (mode spirv.FPFastMathMode) {
	options := &m.target.Math
	if options.FiniteOnly {
		mode |= spirv.FPFastMathModeNotNaN | spirv.FPFastMathModeNotInf
	}
	if options.NoSignedZeros {
		mode |= spirv.FPFastMathModeNSZ
	}
	if options.Unsafe {
		mode |= spirv.FPFastMathModeAllowRecip
	}
	if options.Unsafe && options.FiniteOnly {
		mode |= spirv.FPFastMathModeFast
	}
	return mode
}

// compare gives a bool for each lane of two values of type t.
func (f *function) compare(op ast.Op, x, y spirv.ID, t *types.Type) spirv.ID {
	if t.Kind == types.Pointer || t.Kind == types.Bool {
		// SPIR-V compares pointers only from version 1.4, and never orders them.
		word := f.types.SizeT()
		x, y, t = f.convert(x, t, word), f.convert(y, t, word), word
	} else if t.IsOpaque() {
		x, y, t = f.handleBits(x, t), f.handleBits(y, t), f.types.SizeT()
	}
	return f.op(instructionFor(op, t), f.boolType(t.Lanes()), x, y)
}

// handleBits reads a handle through memory, since no instruction converts or compares one.
func (f *function) handleBits(handle spirv.ID, t *types.Type) spirv.ID {
	word, pointer := f.types.SizeT(), f.temporary(t)
	f.store(pointer, handle, t)
	return f.load(f.retarget(pointer, types.Private, f.memoryType(t), f.memoryType(word)), word)
}
