package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// pointerBinary checks x op y where an operand is not a number or a vector.
func (c *Checker) pointerBinary(at diag.Pos, op ast.Op, x, y ast.Expr) ast.Expr {
	tx, ty := x.Type(), y.Type()
	switch {
	case tx.IsPieced() || ty.IsPieced():
		return c.piecewise(at, func(p []ast.Expr) ast.Expr { return c.Binary(at, op, p[0], p[1]) }, x, y)
	case op == ast.Add && tx.IsInteger() && ty.Kind == types.Pointer:
		return c.pointerBinary(at, op, y, x)
	case (op == ast.Add || op == ast.Sub) && tx.Kind == types.Pointer && ty.IsInteger():
		if !c.canStep(x) {
			return Bad(at)
		}
		return c.binaryNode(at, op, x, c.convert(y, promoted(ty)), tx.Unqualified())
	case op == ast.Sub && tx.Kind == types.Pointer && ty.Kind == types.Pointer:
		return c.pointerDifference(at, x, y)
	case op.IsComparison():
		return c.comparePointers(at, op, x, y)
	}
	return c.invalidOperands(at, op, x, y, "")
}

// canStep checks that the size of a pointer's target is known. That of void is 1, as in GNU C.
func (c *Checker) canStep(pointer ast.Expr) bool {
	t := pointer.Type().Elem
	if !t.IsComplete() && t.Kind != types.Void {
		c.reject(pointer, "arithmetic on a pointer to the incomplete type '%s'", t.Unqualified())
		return false
	}
	return true
}

func (c *Checker) pointerDifference(at diag.Pos, x, y ast.Expr) ast.Expr {
	t, alike := c.commonPointer(x, y)
	switch {
	case t == nil:
		return c.invalidOperands(at, ast.Sub, x, y, "they point into different address spaces")
	case !alike || !types.Same(x.Type().Elem, y.Type().Elem):
		return c.invalidOperands(at, ast.Sub, x, y, "they point to different types")
	case !c.canStep(x):
		return Bad(at)
	case t.Elem.Size() == 0:
		return c.invalidOperands(at, ast.Sub, x, y, "they point to a type of size zero")
	}
	return c.binaryNode(at, ast.Sub, c.convert(x, t), c.convert(y, t), c.types.PtrdiffT())
}

func (c *Checker) comparePointers(at diag.Pos, op ast.Op, x, y ast.Expr) ast.Expr {
	tx, ty := x.Type(), y.Type()
	isEquality := op == ast.Equal || op == ast.NotEqual
	var t *types.Type
	alike := true
	switch {
	case isEquality && isComparableHandle(tx) && (types.Same(tx, ty) || c.isNull(y)):
		t = tx
	case isEquality && isComparableHandle(ty) && c.isNull(x):
		t = ty
	case tx.Kind == types.Pointer && ty.Kind == types.Pointer:
		if t, alike = c.commonPointer(x, y); t == nil {
			return c.invalidOperands(at, op, x, y, "they point into different address spaces")
		}
	case tx.Kind == types.Pointer && ty.IsInteger():
		t, alike = tx, isZero(y)
	case tx.IsInteger() && ty.Kind == types.Pointer:
		t, alike = ty, isZero(x)
	default:
		return c.invalidOperands(at, op, x, y, "")
	}
	if !alike {
		c.warnf(diag.WarnPointerCompare, at, "comparison of the unrelated types '%s' and '%s'", tx.Unqualified(), ty.Unqualified()).
			Span(ast.First(x), ast.Last(y))
	}
	if c.isNull(x) && c.isNull(y) {
		return c.Truth(at, compare(op, x.(*ast.Const), y.(*ast.Const)))
	}
	return c.binaryNode(at, op, c.convertOrNull(x, t), c.convertOrNull(y, t), types.Basic(types.Int))
}

func isComparableHandle(t *types.Type) bool { return t.Kind == types.ClkEvent || t.Kind == types.Queue }

func (c *Checker) convertOrNull(e ast.Expr, to *types.Type) ast.Expr {
	if c.isNull(e) {
		return c.constant(to.Unqualified(), e.Pos(), 0)
	}
	return c.convert(e, to)
}

// commonPointer gives the type that two pointers both convert to (C99 6.5.15), or nil if their
// address spaces are disjoint. alike is false if they point to unrelated types.
func (c *Checker) commonPointer(x, y ast.Expr) (t *types.Type, alike bool) {
	switch {
	case c.isNull(y):
		return x.Type().Unqualified(), true
	case c.isNull(x):
		return y.Type().Unqualified(), true
	}
	a, b := x.Type().Elem, y.Type().Elem
	if !a.Space.Contains(b.Space) {
		a, b = b, a
	}
	if !a.Space.Contains(b.Space) {
		return nil, false
	}
	elem := a
	if !types.Compatible(a, b) {
		elem = types.Basic(types.Void)
	}
	alike = elem == a || a.Kind == types.Void || b.Kind == types.Void
	return c.types.Pointer(c.types.Qualify(elem, a.Quals|b.Quals, a.Space)), alike
}

// Deref checks *x.
func (c *Checker) Deref(at diag.Pos, x ast.Expr) ast.Expr {
	x, t := c.value(x)
	if t.Kind != types.Pointer {
		return c.rejectAt(at, x, x, "'*' needs a pointer, not '%s'", t.Unqualified())
	}
	n := c.derefNode(at, x)
	n.Explicit = true
	return n
}

func (c *Checker) derefNode(at diag.Pos, pointer ast.Expr) *ast.Deref {
	n := c.derefs.New()
	n.T, n.At, n.X = pointer.Type().Elem, at, pointer
	return n
}

// AddressOf checks &x.
func (c *Checker) AddressOf(at diag.Pos, x ast.Expr) ast.Expr {
	t := x.Type()
	switch {
	case t.Kind == types.Function:
		return c.rejectAt(at, x, x, "cannot take the address of a function: OpenCL C has no function pointers")
	case isPartOfVector(x):
		return c.rejectAt(at, x, x, "cannot take the address of a vector's component")
	case isUnaddressable(t):
		return c.rejectAt(at, x, x, "cannot take the address of a value of type '%s'", t.Unqualified())
	case !ast.IsLvalue(x):
		return c.rejectAt(at, x, x, "cannot take the address of a value that is not an object")
	}
	if d, ok := x.(*ast.Deref); ok {
		return c.rvalue(d.X)
	}
	markAddressTaken(x)
	return &ast.AddrOf{Typed: typed(c.types.Pointer(t), at), X: x}
}

func isPartOfVector(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Swizzle:
		return true
	case *ast.Index:
		return e.X.Type().Kind == types.Vector
	}
	return false
}

// isUnaddressable reports whether t may not be pointed to, be an element or a member, or be assigned (OpenCL C 6.11).
func isUnaddressable(t *types.Type) bool {
	return t.Kind == types.Image || t.Kind == types.Sampler || t.Kind == types.Pipe || t.Kind == types.Block
}
