package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Unary checks -x, ~x, !x and, for the operator Add, +x.
func (c *Checker) Unary(at diag.Pos, op ast.Op, x ast.Expr) ast.Expr {
	x, t := c.value(x)
	result := promoted(t)
	switch lane := t.Lane(); {
	case t.IsPieced():
		return c.piecewise(at, func(p []ast.Expr) ast.Expr { return c.Unary(at, op, p[0]) }, x)
	case op == ast.Not && lane.IsScalar():
		result = c.types.Mask(t)
	case !lane.IsArithmetic(), op == ast.Complement && lane.IsFloat():
		return c.rejectAt(at, x, x, "invalid operand to '%s' ('%s')", op, t.Unqualified())
	case op == ast.Add:
		return c.rvalue(c.convert(x, result))
	default:
		x = c.convert(x, result)
	}
	if k, ok := x.(*ast.Const); ok {
		k.At = at
		return c.foldUnary(op, k, result)
	}
	return &ast.Unary{Typed: ast.Typed{T: result, At: at, Op: op}, X: x}
}

// Parenthesize notes that e was written in parentheses, which tell a warning that the user means it.
func Parenthesize(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.Binary:
		e.Parenthesized = true
	case *ast.Const:
		e.Parenthesized = true
	case *ast.Assign:
		e.Parenthesized = true
	}
	return e
}

// Measure is an operator that gives a property of a type.
type Measure string

// The measures, as they are spelled.
const (
	SizeOf  Measure = "sizeof"
	AlignOf Measure = "_Alignof"
	VecStep Measure = "vec_step"
)

// MeasureType checks sizeof, _Alignof or vec_step of a type.
func (c *Checker) MeasureType(at diag.Pos, m Measure, t *types.Type) ast.Expr {
	switch {
	case t.Kind == types.Invalid:
	case t.Kind == types.Function:
		c.errorf(at, "'%s' cannot be applied to a function", m)
	case !t.IsComplete() && t.Kind != types.Void:
		c.errorf(at, "'%s' of the incomplete type '%s'", m, t.Unqualified())
	case m == SizeOf:
		return c.constant(c.types.SizeT(), at, uint64(t.Size()))
	case m == AlignOf:
		return c.constant(c.types.SizeT(), at, uint64(t.Align()))
	case t.IsPieced():
		_, lanes := t.VectorShape()
		return c.number(at, lanes)
	case t.Lane().IsArithmetic() || t.Kind == types.Void:
		return c.constant(types.Basic(types.Int), at, uint64(t.Size()/t.Lane().Size()))
	default:
		c.errorf(at, "'vec_step' needs a built-in scalar or vector type, not '%s'", t.Unqualified())
	}
	return Bad(at)
}

// MeasureExpr is MeasureType for an expression. The alignment of a variable or a member is its own, not its type's.
func (c *Checker) MeasureExpr(at diag.Pos, m Measure, e ast.Expr) ast.Expr {
	if m == AlignOf {
		switch e := e.(type) {
		case *ast.VarRef:
			return c.constant(c.types.SizeT(), at, uint64(e.Var.Alignment()))
		case *ast.Member:
			return c.constant(c.types.SizeT(), at, uint64(e.Field.Align))
		}
	}
	return c.MeasureType(at, m, e.Type())
}

// AutoType gives the type of a variable that __auto_type declares with the value e, and e ready for it.
func (c *Checker) AutoType(s *Specifiers, e ast.Expr) (*types.Type, ast.Expr) {
	e, t := c.value(e)
	return c.types.Qualify(t, s.Quals, s.Space), e
}

// TypeOf gives the type that typeof(e) names. It keeps e's qualifiers but not its address space, so that it can declare a temporary.
func (c *Checker) TypeOf(e ast.Expr) *types.Type {
	t := e.Type()
	if t.Kind == types.Function {
		return c.reject(e, "'typeof' cannot be applied to a function").Type()
	}
	return c.types.Qualify(t, t.Quals, types.NoSpace)
}
