package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// Assign checks x = y, or x op= y.
func (c *Checker) Assign(at diag.Pos, op ast.Op, x, y ast.Expr) ast.Expr {
	t := x.Type()
	if !c.modifiable(at, x, t) {
		return Bad(at)
	}
	switch {
	case op == ast.None:
		y = c.assignable(y, t, assigning)
	case t.IsPieced():
		return c.updatePieced(at, op, x, y, false)
	default:
		y = c.compoundOperand(at, op, x, y)
	}
	n := c.assigns.New()
	n.T, n.At, n.Op, n.X, n.Y = t.Unqualified(), at, op, x, y
	return n
}

// compoundOperand converts y to the type in which x op= y is worked out.
func (c *Checker) compoundOperand(at diag.Pos, op ast.Op, x, y ast.Expr) ast.Expr {
	y, ty := c.value(y)
	switch tx := x.Type(); {
	case tx.Kind == types.Pointer && ty.IsInteger() && (op == ast.Add || op == ast.Sub):
		c.canStep(x)
		return c.convert(y, promoted(ty))
	case !tx.Lane().IsArithmetic() || !ty.Lane().IsArithmetic():
		return c.invalidOperands(at, op, x, y, "")
	case tx.Kind != types.Vector && ty.Kind == types.Vector:
		return c.invalidOperands(at, op, x, y, "the result would be a vector")
	}
	operands := c.operandType(at, op, x, y)
	if operands == nil {
		return Bad(at)
	}
	c.warnOfDivision(at, op, x, y)
	return c.operand(y, operands)
}

// IncDec checks ++ (for the operator Add) or -- (Sub), before or after x.
func (c *Checker) IncDec(at diag.Pos, op ast.Op, x ast.Expr, postfix bool) ast.Expr {
	t := x.Type()
	switch {
	case !c.modifiable(at, x, t), t.Kind == types.Pointer && !c.canStep(x):
		return Bad(at)
	case t.IsPieced():
		return c.updatePieced(at, op, x, c.convert(c.number(at, 1), types.Basic(types.Char)), postfix)
	case !t.IsScalar() && !t.Lane().IsInteger():
		return c.rejectAt(at, x, x, "invalid operand to '%s%[1]s' ('%s')", op, t.Unqualified())
	}
	return &ast.IncDec{Typed: ast.Typed{T: t.Unqualified(), At: at, Op: op, Postfix: postfix}, X: x}
}

// modifiable checks that x, of type t, can be assigned, and notes that its variable is.
func (c *Checker) modifiable(at diag.Pos, x ast.Expr, t *types.Type) bool {
	v := ast.RootVar(x)
	reason := c.whyNotModifiable(x, t)
	if reason == "" {
		if v != nil {
			v.Modified = true
		}
		return true
	}
	if !isBad(x) {
		m := c.errorf(at, "cannot modify %s", reason).Span(ast.First(x), ast.Last(x))
		if v != nil && v.Name != "" && isImmutable(v.Type) {
			m.Notef(v.At, "'%s' is declared here", v.Name)
		}
	}
	return false
}

func (c *Checker) whyNotModifiable(x ast.Expr, t *types.Type) string {
	switch {
	case t.Kind == types.Invalid, t.Space == types.NoSpace && !isUnaddressable(t):
		return "a value that is not an object"
	case t.Space == types.Constant:
		return "an object in the constant address space"
	case t.Quals&types.Const != 0:
		return "an object of the const type '" + t.String() + "'"
	case t.Kind == types.Half && !c.target.Has(target.FP16):
		return "a half, which needs " + c.target.Explain(target.FP16) + "; use vstore_half"
	case t.IsScalar():
		if index, ok := x.(*ast.Index); ok && repeatsLane(index.X) {
			return "a swizzle that names a component twice"
		}
	case t.Kind == types.Array:
		return "an array as a whole"
	case t.Kind == types.Atomic:
		return "an object of type '" + t.Unqualified().String() + "' except through the atomic functions"
	case isUnaddressable(t), !t.IsComplete():
		return "a value of type '" + t.Unqualified().String() + "'"
	case t.IsRecord() && t.Record.HasConst:
		return "an object of type '" + t.Unqualified().String() + "', which has a const member"
	case repeatsLane(x):
		return "a swizzle that names a component twice"
	}
	return ""
}

func repeatsLane(e ast.Expr) bool {
	s, ok := e.(*ast.Swizzle)
	if !ok {
		return false
	}
	var seen uint16
	for _, lane := range s.Lanes[:s.T.Lanes()] {
		if seen&(1<<lane) != 0 {
			return true
		}
		seen |= 1 << lane
	}
	return false
}
