package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Binary checks x op y.
func (c *Checker) Binary(at diag.Pos, op ast.Op, x, y ast.Expr) ast.Expr {
	x, tx := c.value(x)
	y, ty := c.value(y)
	switch {
	case op.IsLogical() && tx.IsScalar() && ty.IsScalar():
		return c.logical(at, op, x, y)
	case !tx.Lane().IsArithmetic() || !ty.Lane().IsArithmetic():
		return c.pointerBinary(at, op, x, y)
	}
	operands := c.operandType(at, op, x, y)
	if operands == nil {
		return Bad(at)
	}
	c.warnOfOperands(at, op, x, y)
	result := operands
	if op.IsComparison() || op.IsLogical() {
		result = c.types.Mask(operands)
	}
	x, y = c.convert(x, operands), c.operand(y, operands)
	if kx, ok := x.(*ast.Const); ok {
		if ky, ok := y.(*ast.Const); ok && c.foldBinary(op, kx, ky, result) {
			return kx
		}
	}
	return c.binaryNode(at, op, x, y, result)
}

func (c *Checker) binaryNode(at diag.Pos, op ast.Op, x, y ast.Expr, result *types.Type) ast.Expr {
	n := c.binaries.New()
	n.T, n.At, n.Op, n.X, n.Y = result, at, op, x, y
	return n
}

// operand converts the right operand. Only a shift count can be a vector of another type.
func (c *Checker) operand(y ast.Expr, to *types.Type) ast.Expr {
	if from := y.Type(); from.Kind == types.Vector && !types.Same(from, to) {
		return c.convertVector(y.Pos(), y, to)
	}
	return c.convert(y, to)
}

// operandType gives the type in which op works on two numbers or vectors, or reports why there is none.
func (c *Checker) operandType(at diag.Pos, op ast.Op, x, y ast.Expr) *types.Type {
	tx, ty := x.Type(), y.Type()
	needsIntegers := op == ast.Rem || op.IsShift() || op >= ast.And && op <= ast.Or
	switch {
	case needsIntegers && (tx.Lane().IsFloat() || ty.Lane().IsFloat()):
		c.invalidOperands(at, op, x, y, "it needs integers")
	case op.IsShift() && ty.Kind == types.Vector && tx.Lanes() != ty.Lanes():
		c.invalidOperands(at, op, x, y, "a vector of counts needs as many values to shift")
	case op.IsShift():
		return promoted(tx)
	case tx.Kind != types.Vector && ty.Kind != types.Vector:
		return promoted(common(tx, ty))
	default:
		t, reason := commonVector(tx, ty)
		if t == nil {
			c.invalidOperands(at, op, x, y, reason)
		}
		return t
	}
	return nil
}

// commonVector applies the usual arithmetic conversions of OpenCL C 6.4.6 to operands of which one is a vector.
func commonVector(x, y *types.Type) (t *types.Type, reason string) {
	if x.Kind != types.Vector {
		x, y = y, x
	}
	switch {
	case y.Kind == types.Vector && x.Len != y.Len:
		return nil, "the vectors differ in length"
	case y.Kind == types.Vector && !types.Same(x, y):
		return nil, "vectors are never converted implicitly; use convert_" + x.Bare().String()
	case y.Lane().Kind > x.Elem.Kind:
		return nil, "the scalar has a higher rank than the vector's elements; cast it to " + x.Elem.String()
	}
	return x.Unqualified(), ""
}

func (c *Checker) invalidOperands(at diag.Pos, op ast.Op, x, y ast.Expr, reason string) ast.Expr {
	if reason != "" {
		reason = ": " + reason
	}
	return c.rejectAt(at, x, y, "invalid operands to '%s' ('%s' and '%s')%s", op, x.Type().Unqualified(), y.Type().Unqualified(), reason)
}

func (c *Checker) logical(at diag.Pos, op ast.Op, x, y ast.Expr) ast.Expr {
	if kx, ok := x.(*ast.Const); ok {
		if kx.IsZero() == (op == ast.LogicalAnd) {
			return c.Truth(kx.At, op == ast.LogicalOr)
		}
		if ky, ok := y.(*ast.Const); ok {
			return c.Truth(kx.At, !ky.IsZero())
		}
	}
	return c.binaryNode(at, op, x, y, types.Basic(types.Int))
}

// Comma checks x, y.
func (c *Checker) Comma(at diag.Pos, x, y ast.Expr) ast.Expr {
	x = c.discard(x)
	y, t := c.value(y)
	switch {
	case isBad(x):
		return Bad(at)
	case x.Type().Kind == types.Image || t.Kind == types.Image:
		return c.rejectAt(at, x, y, "an image cannot be an operand of ','")
	}
	return &ast.Comma{Typed: typed(t.Unqualified(), at), X: x, Y: y}
}
