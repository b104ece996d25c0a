package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Conditional checks cond ? x : y. A nil x is GNU C's cond ?: y.
func (c *Checker) Conditional(at diag.Pos, cond, x, y ast.Expr) ast.Expr {
	cond, tc := c.value(cond)
	if x == nil {
		return c.orElse(at, cond, y)
	}
	x, _ = c.value(x)
	y, _ = c.value(y)
	if tc.IsPieced() {
		return c.piecewise(at, func(p []ast.Expr) ast.Expr { return c.Conditional(at, p[0], p[1], p[2]) }, cond, x, y)
	}
	if t := piecedOperand(x, y); t != nil {
		x, y = c.assignable(x, t, initializing), c.assignable(y, t, initializing)
	}
	var t *types.Type
	if tc.Kind == types.Vector {
		t = c.lanewiseType(at, cond, x, y)
	} else if tc.IsFloat() {
		c.reject(cond, "the condition of '?:' cannot have the floating type '%s'; compare it with zero", tc.Unqualified())
	} else if cond = c.Condition(cond); !isBad(cond) {
		t = c.armsType(at, x, y)
	}
	if t == nil {
		return Bad(at)
	}
	if t.Kind == types.Pointer || isComparableHandle(t) || t.Kind == types.Event {
		x, y = c.convertOrNull(x, t), c.convertOrNull(y, t)
	} else {
		x, y = c.convert(x, t), c.convert(y, t)
	}
	if k, ok := cond.(*ast.Const); ok {
		if k.IsZero() {
			x = y
		}
		return c.rvalue(Parenthesize(x))
	}
	return &ast.Conditional{Typed: typed(t, at), Cond: cond, Then: x, Else: y}
}

// armsType gives the type of a choice between x and y, or reports why there is none.
func (c *Checker) armsType(at diag.Pos, x, y ast.Expr) *types.Type {
	tx, ty := x.Type(), y.Type()
	reason := ""
	switch {
	case tx.Kind == types.Invalid || ty.Kind == types.Invalid:
		return nil
	case tx.IsArithmetic() && ty.IsArithmetic():
		return promoted(common(tx, ty))
	case tx.Kind == types.Block || tx.Kind == types.Image || tx.Kind == types.Pipe:
		reason = ": a value of that type cannot be chosen at run time"
	case types.Same(tx, ty):
		return tx.Unqualified()
	case tx.Kind == types.Void || ty.Kind == types.Void:
		return types.Basic(types.Void)
	case tx.Lane().IsArithmetic() && ty.Lane().IsArithmetic():
		t, why := commonVector(tx, ty)
		if t != nil {
			return t
		}
		reason = ": " + why
	case tx.Kind == types.Pointer && ty.Kind == types.Pointer:
		t, alike := c.commonPointer(x, y)
		if t != nil && !alike {
			c.warnf(diag.WarnIncompatiblePointerTypes, at, "the results of '?:' point to different types ('%s' and '%s')", tx.Unqualified(), ty.Unqualified())
		}
		if t != nil {
			return t
		}
		reason = ": they point into different address spaces"
	case hasNull(tx) && c.isNull(y):
		return tx.Unqualified()
	case hasNull(ty) && c.isNull(x):
		return ty.Unqualified()
	}
	c.rejectAt(at, x, y, "invalid results of '?:' ('%s' and '%s')%s", tx.Unqualified(), ty.Unqualified(), reason)
	return nil
}

// lanewiseType is armsType for a vector condition, which works like select.
func (c *Checker) lanewiseType(at diag.Pos, cond, x, y ast.Expr) *types.Type {
	tc, tx, ty := cond.Type().Unqualified(), x.Type(), y.Type()
	if !tc.Elem.IsInteger() {
		c.reject(cond, "a vector condition must be of integers, not '%s'", tc)
		return nil
	}
	var t *types.Type
	if tx.IsArithmetic() && ty.IsArithmetic() {
		t = c.types.Vector(common(common(tx, ty), types.Basic(types.Char)), tc.Lanes())
	} else if t = c.armsType(at, x, y); t == nil {
		return nil
	}
	if t.Lanes() != tc.Lanes() || t.Bits() != tc.Bits() {
		c.rejectAt(at, cond, y, "a condition of type '%s' cannot choose between values of type '%s': their elements must match in number and width", tc, t)
		return nil
	}
	return t
}

// orElse evaluates x once, and gives it unless it is zero.
func (c *Checker) orElse(at diag.Pos, x, y ast.Expr) ast.Expr {
	if !x.Type().Lane().IsScalar() {
		return c.reject(x, "'?:' with no middle operand needs a number or a pointer")
	}
	s := c.sequence(at)
	value := s.keep(x)
	return s.give(c.Conditional(at, value(), value(), y))
}

// Association is one choice of a _Generic selection. Its Type is nil for the default.
type Association struct {
	Type  *types.Type
	Value ast.Expr
}

// Generic checks _Generic(control, choices...).
func (c *Checker) Generic(control ast.Expr, choices []Association) ast.Expr {
	control, t := c.value(control)
	var chosen ast.Expr
	seen := map[*types.Type]bool{}
	for _, choice := range choices {
		var key *types.Type
		if choice.Type != nil {
			key = choice.Type.Canonical()
		}
		if seen[key] {
			return c.reject(choice.Value, "'_Generic' already has this choice")
		}
		seen[key] = true
		if key == nil && chosen == nil || key == t.Bare() {
			chosen = choice.Value
		}
	}
	if chosen == nil {
		return c.reject(control, "'_Generic' has no choice for the type '%s'", t.Unqualified())
	}
	return chosen
}
