package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// clang has vectors of any length, and kernels use those of 1, 32 and 64. SPIR-V and OpenCL C 1.2 have neither, so such
// a vector is a union (see [types.Universe.Pieced]), and each operation on it is spelled out on pieces that do exist:
// its two halves, or a vector that holds its one lane twice.

// piecedOperand gives the first type among the operands that is pieced, or nil.
func piecedOperand(operands ...ast.Expr) *types.Type {
	for _, e := range operands {
		if t := e.Type(); t.IsPieced() {
			return t.Unqualified()
		}
	}
	return nil
}

// piecewise applies an operation to each piece of the operands. Those that are scalars take part in every piece.
func (c *Checker) piecewise(at diag.Pos, apply func(pieces []ast.Expr) ast.Expr, operands ...ast.Expr) ast.Expr {
	t, s := piecedOperand(operands...), c.sequence(at)
	_, lanes := t.VectorShape()
	values := make([]kept, len(operands))
	for i, e := range operands {
		if _, n := e.Type().VectorShape(); n != lanes && !e.Type().IsArithmetic() {
			return c.reject(e, "an operation on '%s' cannot take '%s'", t, e.Type().Unqualified())
		}
		values[i] = s.keep(e)
	}
	piece := func(half int) ast.Expr {
		pieces := make([]ast.Expr, len(values))
		for i, value := range values {
			if pieces[i] = value(); pieces[i].Type().IsPieced() {
				pieces[i] = c.piece(at, pieces[i], half)
			}
		}
		return apply(pieces)
	}
	low := piece(0)
	if isBad(low) {
		return low
	}
	lane, _ := low.Type().VectorShape()
	if lanes == 1 {
		return s.give(c.assemble(at, c.types.Pieced(lane, 1), types.LanesField, c.laneOf(at, low, 0)))
	}
	return s.give(c.assemble(at, c.types.Pieced(lane, lanes), types.HalvesField, low, piece(1)))
}

func (c *Checker) piece(at diag.Pos, x ast.Expr, half int) ast.Expr {
	if lane, lanes := x.Type().VectorShape(); lanes == 1 {
		return c.convert(c.laneOf(at, x, 0), c.types.Vector(lane, 2))
	}
	return c.Index(at, c.view(at, x, types.HalvesField), c.number(at, half))
}

// view gives a field of a union.
func (c *Checker) view(at diag.Pos, x ast.Expr, field int) ast.Expr {
	return c.memberNode(at, x, &x.Type().Record.Fields[field])
}

// laneOf gives a lane of a vector of any kind.
func (c *Checker) laneOf(at diag.Pos, x ast.Expr, lane int) ast.Expr {
	return c.Index(at, x, c.number(at, lane))
}

// assemble gives a union whose field with that index is made of the parts.
func (c *Checker) assemble(at diag.Pos, t *types.Type, field int, parts ...ast.Expr) ast.Expr {
	const tokensEach = 8
	c.CountTokens(at, tokensEach*len(parts))
	value, of := parts[0], t.Record.Fields[field].Type
	if of.Kind == types.Array {
		list := &ast.InitList{Typed: typed(of, at), Elems: make([]ast.Init, len(parts))}
		for i, part := range parts {
			list.Elems[i] = ast.Init{Index: int64(i), Value: c.assignable(part, of.Elem, initializing)}
		}
		value = list
	}
	return c.rvalue(c.unnamedObject(at, t, &ast.InitList{Typed: typed(t, at), Elems: []ast.Init{{Index: int64(field), Value: value}}}))
}

// fromScalars gives the vector, of any kind, that has these lanes.
func (c *Checker) fromScalars(at diag.Pos, lanes []ast.Expr) ast.Expr {
	lane := lanes[0].Type()
	switch n := int64(len(lanes)); {
	case lane.Kind == types.Invalid:
		return Bad(at)
	case types.IsVectorLength(n):
		return c.joinLanes(at, c.types.Vector(lane, len(lanes)), lanes)
	case types.IsPiecedLength(n):
		return c.assemble(at, c.types.Pieced(lane, len(lanes)), types.LanesField, lanes...)
	}
	c.errorf(at, "a vector cannot have %d elements", len(lanes))
	return Bad(at)
}

// scalarsOf gives the lanes of a vector of any kind, or a scalar itself.
func (s *sequence) scalarsOf(e ast.Expr) []kept {
	whole := s.keep(e)
	_, n := e.Type().VectorShape()
	if n == 0 {
		return []kept{whole}
	}
	s.c.CountTokens(s.at, len("v[0],")*n)
	lanes := make([]kept, n)
	for i := range lanes {
		lanes[i] = func() ast.Expr { return s.c.laneOf(s.at, whole(), i) }
	}
	return lanes
}

// piecedLiteral checks (t)(parts...), where one scalar fills every lane.
func (c *Checker) piecedLiteral(at diag.Pos, t *types.Type, parts ...ast.Expr) ast.Expr {
	s := c.sequence(at)
	lane, n := t.VectorShape()
	var lanes []ast.Expr
	for _, part := range parts {
		if of, _ := part.Type().VectorShape(); of != lane && !part.Type().IsArithmetic() {
			return c.reject(part, "a part of '%s' must be a scalar or a vector of %s, not '%s'", t, lane, part.Type().Unqualified())
		}
		for _, scalar := range s.scalarsOf(part) {
			lanes = append(lanes, scalar())
			for len(parts) == 1 && part.Type().IsArithmetic() && len(lanes) < n {
				lanes = append(lanes, scalar())
			}
		}
	}
	if len(lanes) != n {
		c.errorf(at, "'%s' needs %d components, but %d are given", t, n, len(lanes))
		return Bad(at)
	}
	return s.give(c.assemble(at, t.Unqualified(), types.LanesField, lanes...))
}

// piecedSwizzle checks the selection of components. Names reach only the first 16.
func (c *Checker) piecedSwizzle(x ast.Expr, name Name) ast.Expr {
	_, n := x.Type().VectorShape()
	switch text := c.text(name); {
	case n == 1 && (text == "x" || text == "r" || text == "s0" || text == "S0" || text == "lo" || text == "even"):
		return c.laneOf(name.At, x, 0)
	case n == 1:
		return c.rejectAt(name.At, x, x, "type '%s' has no component '%s'", x.Type().Unqualified(), text)
	case text == "lo" || text == "hi":
		return c.piece(name.At, x, int(oneIf(text == "hi")))
	case text != "even" && text != "odd":
		return c.Member(c.piece(name.At, x, 0), name, false)
	}
	s := c.sequence(name.At)
	all := s.scalarsOf(x)
	var lanes []ast.Expr
	for _, i := range halfOf(nil, c.text(name), n) {
		lanes = append(lanes, all[i]())
	}
	return s.give(c.fromScalars(name.At, lanes))
}

// updatePieced checks x op= y. It gives the old value if postfix is set.
func (c *Checker) updatePieced(at diag.Pos, op ast.Op, x, y ast.Expr, postfix bool) ast.Expr {
	s := c.sequence(at)
	address := s.keep(c.AddressOf(at, x))
	old := s.keep(c.Deref(at, address()))
	update := c.Assign(at, ast.None, c.Deref(at, address()), c.Binary(at, op, old(), y))
	if !postfix {
		return s.give(update)
	}
	s.do(update)
	return s.give(old())
}

// throughUnion gives the bits of x as the type t.
func (c *Checker) throughUnion(at diag.Pos, x ast.Expr, t *types.Type) ast.Expr {
	both := c.types.NewRecord(types.Union, "")
	both.Complete([]types.Field{{Name: "from", Type: x.Type().Unqualified()}, {Name: "to", Type: t}}, 0)
	return c.rvalue(c.view(at, c.assemble(at, both, 0, x), 1))
}
