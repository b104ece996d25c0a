package sema

import (
	"cmp"
	"math"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// Each Const in a tree has one parent, so folding changes an operand in place.

// foldConvert changes k to the type to, and reports whether it could.
func (c *Checker) foldConvert(k *ast.Const, to *types.Type) bool {
	from := k.T
	switch {
	case !from.IsScalar() || !to.IsScalar(), to.Kind == types.Pointer && k.Bits != 0:
		return false
	case to.Kind == types.Bool:
		k.Bits = 1 - oneIf(k.IsZero())
	case from.IsFloat() && to.IsFloat():
		k.Bits = math.Float64bits(to.Round(k.Float()))
	case from.IsFloat():
		k.Bits = truncate(k.Float(), to)
	case to.IsFloat():
		k.Bits = math.Float64bits(to.Round(integerToFloat(k.Bits, from.IsSigned(), to)))
	case to.IsInteger():
		k.Bits = to.Wrap(k.Bits)
	}
	k.T = to
	return true
}

func oneIf(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// integerToFloat goes straight to float for that type, since rounding to double first can be wrong.
func integerToFloat(bits uint64, signed bool, to *types.Type) float64 {
	switch {
	case to.Kind == types.Float && signed:
		return float64(float32(int64(bits)))
	case to.Kind == types.Float:
		return float64(float32(bits))
	case signed:
		return float64(int64(bits))
	}
	return float64(bits)
}

// truncate converts x to an integer type. C leaves a value out of range undefined; it saturates here, the same on every machine.
func truncate(x float64, to *types.Type) uint64 {
	lowest, highest := integerRange(to)
	switch {
	case math.IsNaN(x):
		return 0
	case x <= float64(lowest):
		return uint64(lowest)
	case x >= float64(highest):
		return highest
	case x < 0:
		return uint64(int64(x))
	}
	return uint64(x)
}

func integerRange(t *types.Type) (lowest int64, highest uint64) {
	highest = math.MaxUint64 >> (64 - t.Bits())
	if t.IsSigned() {
		return ^int64(highest >> 1), highest >> 1
	}
	return 0, highest
}

// foldUnary replaces x with op x, of the type result.
func (c *Checker) foldUnary(op ast.Op, x *ast.Const, result *types.Type) *ast.Const {
	switch {
	case op == ast.Not:
		x.Bits = oneIf(x.IsZero())
	case op == ast.Complement:
		x.Bits = result.Wrap(^x.Bits)
	case result.IsFloat():
		x.Bits ^= 1 << 63
	default:
		x.Bits = result.Wrap(-x.Bits)
	}
	x.T = result
	return x
}

// foldBinary replaces x with x op y, of the type result, and reports whether it could.
func (c *Checker) foldBinary(op ast.Op, x, y *ast.Const, result *types.Type) bool {
	switch {
	case op == ast.LogicalAnd:
		x.Bits = oneIf(!x.IsZero() && !y.IsZero())
	case op == ast.LogicalOr:
		x.Bits = oneIf(!x.IsZero() || !y.IsZero())
	case op.IsComparison():
		x.Bits = oneIf(compare(op, x, y))
	case result.IsFloat():
		x.Bits = c.floatConstant(result, x.At, floatArithmetic(op, x.Float(), y.Float())).Bits
	case (op == ast.Div || op == ast.Rem) && y.Bits == 0:
		return false
	default:
		x.Bits = result.Wrap(integerArithmetic(op, x.Bits, y.Bits, result))
	}
	x.T, x.Op, x.Parenthesized = result, op, false
	return true
}

func compare(op ast.Op, x, y *ast.Const) bool {
	var order int
	switch {
	case x.T.IsFloat() && (math.IsNaN(x.Float()) || math.IsNaN(y.Float())):
		return op == ast.NotEqual
	case x.T.IsFloat():
		order = cmp.Compare(x.Float(), y.Float())
	case x.T.IsSigned():
		order = cmp.Compare(int64(x.Bits), int64(y.Bits))
	default:
		order = cmp.Compare(x.Bits, y.Bits)
	}
	switch op {
	case ast.Less:
		return order < 0
	case ast.Greater:
		return order > 0
	case ast.LessEqual:
		return order <= 0
	case ast.GreaterEqual:
		return order >= 0
	case ast.Equal:
		return order == 0
	}
	return order != 0
}

// floatArithmetic may work in double for every type: rounding its result to float or half is still correct.
func floatArithmetic(op ast.Op, x, y float64) float64 {
	switch op {
	case ast.Add:
		return x + y
	case ast.Sub:
		return x - y
	case ast.Mul:
		return x * y
	}
	return x / y
}

func integerArithmetic(op ast.Op, x, y uint64, t *types.Type) uint64 {
	if op.IsShift() {
		y %= uint64(t.Bits())
	}
	if t.IsSigned() {
		switch op {
		case ast.Div:
			return uint64(int64(x) / int64(y))
		case ast.Rem:
			return uint64(int64(x) % int64(y))
		case ast.Shr:
			return uint64(int64(x) >> y)
		}
	}
	switch op {
	case ast.Add:
		return x + y
	case ast.Sub:
		return x - y
	case ast.Mul:
		return x * y
	case ast.Div:
		return x / y
	case ast.Rem:
		return x % y
	case ast.Shl:
		return x << y
	case ast.Shr:
		return x >> y
	case ast.And:
		return x & y
	case ast.Xor:
		return x ^ y
	}
	return x | y
}
