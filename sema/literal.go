package sema

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/types"
)

func (c *Checker) constant(t *types.Type, at diag.Pos, bits uint64) *ast.Const {
	k := c.consts.New()
	k.T, k.At, k.Bits = t, at, bits
	return k
}

func (c *Checker) floatConstant(t *types.Type, at diag.Pos, value float64) *ast.Const {
	if math.IsNaN(value) {
		// Machines differ in the NaN that they make, and the output must not.
		const quietNaN = 0x7ff8 << 48
		return c.constant(t, at, quietNaN)
	}
	return c.constant(t, at, math.Float64bits(t.Round(value)))
}

// Truth gives the int 1 or 0.
func (c *Checker) Truth(at diag.Pos, holds bool) *ast.Const {
	k := c.constant(types.Basic(types.Int), at, 0)
	if holds {
		k.Bits = 1
	}
	return k
}

func (c *Checker) number(at diag.Pos, n int) *ast.Const {
	return c.constant(types.Basic(types.Int), at, uint64(n))
}

// Number gives an integer or floating constant.
func (c *Checker) Number(at diag.Pos, spelling lexer.Sym) ast.Expr {
	if int(spelling) >= len(c.smallInts) {
		if int(spelling) >= c.names.Len() {
			return c.parseNumber(at, c.names.Text(spelling))
		}
		c.smallInts = append(c.smallInts, make([]uint16, c.names.Len()-len(c.smallInts))...)
	}
	if known := c.smallInts[spelling]; known != 0 {
		return c.number(at, int(known-1))
	}
	e := c.parseNumber(at, c.names.Text(spelling))
	if k, ok := e.(*ast.Const); ok && k.T.Kind == types.Int && k.Bits < math.MaxUint16 {
		c.smallInts[spelling] = uint16(k.Bits + 1)
	}
	return e
}

func (c *Checker) parseNumber(at diag.Pos, text string) ast.Expr {
	n, err := lexer.ParseInteger(text)
	switch {
	case errors.Is(err, lexer.ErrFloat):
		return c.floatLiteral(at, text)
	case err != nil:
		c.errorf(at, "%v", err)
		return Bad(at)
	}
	return c.constant(types.Basic(c.integerKind(at, n)), at, n.Value)
}

// integerKind follows C99 6.4.4.1, taking long long for long.
func (c *Checker) integerKind(at diag.Pos, n lexer.Integer) types.Kind {
	mayBeUnsigned := n.Unsigned || n.Base != 10
	switch {
	case n.Longs == 0 && !n.Unsigned && n.Value <= math.MaxInt32:
		return types.Int
	case n.Longs == 0 && mayBeUnsigned && n.Value <= math.MaxUint32:
		return types.UInt
	case !n.Unsigned && n.Value <= math.MaxInt64:
		return types.Long
	case !mayBeUnsigned:
		c.warnf(diag.WarnLiteralRange, at, "integer constant is too large for a signed type, and is taken as unsigned")
	}
	return types.ULong
}

func (c *Checker) floatLiteral(at diag.Pos, text string) ast.Expr {
	digits := strings.TrimRightFunc(text, func(r rune) bool { return r|0x20 == 'f' || r|0x20 == 'h' || r|0x20 == 'l' })
	if n := len(text) - len("f16"); n > 0 && text[n]|0x20 == 'f' && text[n+1:] == "16" && text[1]|0x20 != 'x' {
		digits = text[:n]
	}
	kind := types.Double
	switch text[len(digits):] {
	case "f", "F":
		kind = types.Float
	case "h", "H", "f16", "F16":
		kind = types.Half
		c.require(target.FP16, at, "a half constant")
	case "", "l", "L":
		if c.target.Math.SinglePrecisionConstants {
			kind = types.Float
		} else if !c.target.Has(target.FP64) {
			kind = types.Float
			c.warnf(diag.WarnDoubleConstant, at, "a double constant needs %s, and is taken as float", c.target.Explain(target.FP64))
		}
	default:
		digits = text
	}
	t, precision := types.Basic(kind), 64
	if kind == types.Float {
		precision = 32 // in one step, since rounding twice can be wrong
	}
	value, err := strconv.ParseFloat(digits, precision)
	if err != nil && errors.Is(err, strconv.ErrSyntax) || strings.Contains(digits, "_") {
		c.errorf(at, "invalid floating constant '%s'", text)
		return Bad(at)
	}
	k := c.floatConstant(t, at, value)
	if math.IsInf(k.Float(), 0) {
		c.warnf(diag.WarnLiteralRange, at, "floating constant is too large for '%s'", t)
	}
	return k
}

// Char gives a character constant.
func (c *Checker) Char(at diag.Pos, text string) ast.Expr {
	value, count, err := lexer.ParseChar(text)
	if err != nil {
		c.errorf(at, "%v", err)
		return Bad(at)
	}
	if count > 1 {
		c.warnf(diag.WarnMultichar, at, "character constant has more than one character")
	}
	return c.constant(types.Basic(types.Int), at, uint64(int64(value)))
}

// String gives a string literal with the given bytes.
func (c *Checker) String(at diag.Pos, value string) ast.Expr {
	c.countString(at, value)
	char := c.types.Qualify(types.Basic(types.Char), 0, types.Constant)
	return &ast.String{Typed: typed(c.types.Array(char, int64(len(value))+1), at), Value: value}
}
