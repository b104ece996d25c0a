package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// place is a constant address: an offset from a static object or, where base is nil, from null.
type place struct {
	base   ast.Expr
	offset int64
}

// evaluateAddress gives a constant pointer as an Address or a null Const, and any other as nil.
func (c *Checker) evaluateAddress(e ast.Expr) ast.Expr {
	p, ok := c.pointedTo(e)
	switch t := e.Type().Unqualified(); {
	case ok && p.base != nil:
		return &ast.Address{Typed: typed(t, e.Pos()), Base: p.base, Offset: p.offset}
	case ok && p.offset == 0:
		return c.constant(t, e.Pos(), 0)
	}
	return nil
}

// evaluateOffset works out the integer that a pointer is cast to, where that is the offsetof idiom.
func (c *Checker) evaluateOffset(cast *ast.Convert) ast.Expr {
	if p, ok := c.pointedTo(cast.X); ok && p.base == nil {
		return c.constant(cast.T, cast.At, cast.T.Wrap(uint64(p.offset)))
	}
	return nil
}

// evaluateDistance subtracts or compares two constant pointers into one variable.
func (c *Checker) evaluateDistance(e *ast.Binary) ast.Expr {
	x, knowsX := c.pointedTo(e.X)
	y, knowsY := c.pointedTo(e.Y)
	if !knowsX || !knowsY || ast.RootVar(x.base) == nil || ast.RootVar(x.base) != ast.RootVar(y.base) {
		return nil
	}
	if e.Op == ast.Sub {
		return c.constant(e.T, e.At, uint64((x.offset-y.offset)/e.X.Type().Elem.Size()))
	}
	long := types.Basic(types.Long)
	return c.Truth(e.At, compare(e.Op, c.constant(long, 0, uint64(x.offset)), c.constant(long, 0, uint64(y.offset))))
}

// pointedTo gives the constant value of a pointer.
func (c *Checker) pointedTo(pointer ast.Expr) (place, bool) {
	switch e := pointer.(type) {
	case *ast.Const:
		return place{}, true
	case *ast.Address:
		return place{e.Base, e.Offset}, true
	case *ast.AddrOf:
		return c.placeOf(e.X)
	case *ast.Convert:
		switch e.X.Type().Kind {
		case types.Array:
			return c.placeOf(e.X)
		case types.Pointer:
			return c.pointedTo(e.X)
		}
	case *ast.Binary:
		size := e.T.Elem.Size()
		if e.Op == ast.Sub {
			size = -size
		}
		p, ok := c.pointedTo(e.X)
		return c.step(p, ok, e.Y, size)
	case *ast.VarRef, *ast.Member, *ast.Index, *ast.Conditional:
		if value := c.evaluate(e); value != nil {
			return c.pointedTo(value)
		}
	}
	return place{}, false
}

// placeOf gives the constant address of an lvalue.
func (c *Checker) placeOf(object ast.Expr) (place, bool) {
	switch e := object.(type) {
	case *ast.VarRef:
		return place{base: e}, e.Var.IsStatic()
	case *ast.CompoundLit:
		return place{base: e.Var.Ref(e.At)}, e.Var.IsStatic()
	case *ast.String:
		return place{base: e}, true
	case *ast.Deref:
		return c.pointedTo(e.X)
	case *ast.Member:
		p, ok := c.placeOf(e.X)
		p.offset += e.Field.Offset
		return p, ok
	case *ast.Index:
		start := c.placeOf
		if e.X.Type().Kind == types.Pointer {
			start = c.pointedTo
		}
		p, ok := start(e.X)
		return c.step(p, ok, e.Index, e.T.Size())
	}
	return place{}, false
}

// step moves p, if it is known, by a constant count of elements.
func (c *Checker) step(p place, known bool, count ast.Expr, size int64) (place, bool) {
	k, ok := c.evaluate(count).(*ast.Const)
	if ok {
		p.offset += int64(k.Bits) * size
	}
	return p, known && ok
}
