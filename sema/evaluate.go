package sema

import (
	"cmp"
	"math"
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// Scalar operations are folded as they are built. This file works out the
// rest of what may stand where a constant must: vectors, addresses, and parts
// of constant objects.

// IntegerConstant gives the value of e, which must be known now. what names e in the message if it is not.
func (c *Checker) IntegerConstant(e ast.Expr, what string) (int64, bool) {
	k := c.integerConstant(e, what)
	if k == nil {
		return 0, false
	}
	if k.T.Kind == types.ULong {
		return int64(min(k.Bits, math.MaxInt64)), true
	}
	return int64(k.Bits), true
}

func (c *Checker) integerConstant(e ast.Expr, what string) *ast.Const {
	e, t := c.value(e)
	if !t.IsInteger() {
		c.reject(e, "%s must be an integer, not '%s'", what, t.Unqualified())
		return nil
	}
	k, ok := c.evaluate(e).(*ast.Const)
	if !ok {
		c.reject(e, "%s must be a constant", what)
	}
	return k
}

// ConstantValue gives e as a Const of a number or as a String, or nil if it is neither.
func (c *Checker) ConstantValue(e ast.Expr) ast.Expr {
	if _, isString := e.(*ast.String); isString || e.Type().IsArithmetic() {
		return c.evaluate(e)
	}
	return nil
}

// staticInitializer gives e in the form that a static variable's Init has, or reports the part that is not constant.
func (c *Checker) staticInitializer(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.Const, *ast.Table:
		return e
	case *ast.InitList:
		for i := range e.Elems {
			e.Elems[i].Value = c.staticInitializer(e.Elems[i].Value)
		}
		return e
	}
	if value := c.evaluate(e); value != nil {
		c.countCopied(value)
		return value
	}
	return c.reject(e, "the initialiser of a program-scope, static or constant variable must be known at compile time")
}

// countCopied counts the values that an initialiser takes from another, since copies of copies can double at each step.
func (c *Checker) countCopied(value ast.Expr) {
	switch value := value.(type) {
	case *ast.InitList:
		for i := 0; i < len(value.Elems) && c.countInitializer(value.At); i++ {
			c.countCopied(value.Elems[i].Value)
		}
	case *ast.Table:
		for i := int64(0); i < value.Given() && c.countInitializer(value.At); i++ {
			c.countCopied(value.Part(i))
		}
	}
}

// evaluate gives the value of e, or nil if it is not constant. A scalar Const that it gives is new.
func (c *Checker) evaluate(e ast.Expr) ast.Expr {
	t := e.Type().Unqualified()
	switch e := e.(type) {
	case *ast.Const:
		return c.constant(e.T, e.At, e.Bits)
	case *ast.String, *ast.Table:
		return e
	case *ast.InitList:
		return c.evaluateList(e)
	case *ast.VarRef:
		if isImmutable(e.T) {
			return c.initialValue(e.Var)
		}
		return nil
	case *ast.CompoundLit:
		return c.initialValue(e.Var)
	case *ast.Member:
		return c.evaluatePart(e.X, int64(e.Field.Index), t)
	case *ast.Index:
		if i, ok := c.evaluate(e.Index).(*ast.Const); ok && e.X.Type().Kind == types.Array && i.Bits < uint64(e.X.Type().Len) {
			return c.evaluatePart(e.X, int64(i.Bits), t)
		}
		return nil
	case *ast.Deref:
		if decayed, ok := e.X.(*ast.Convert); ok && decayed.X.Type().Kind == types.Array && decayed.X.Type().Len > 0 {
			return c.evaluatePart(decayed.X, 0, t)
		}
		return nil
	case *ast.Binary:
		if e.X.Type().Kind == types.Pointer && (e.Op == ast.Sub && t.IsInteger() || e.Op.IsComparison()) {
			return c.evaluateDistance(e)
		}
	case *ast.Conditional:
		if k, ok := c.evaluate(e.Cond).(*ast.Const); ok && k.IsZero() {
			return c.evaluate(e.Else)
		} else if ok {
			return c.evaluate(e.Then)
		}
		return nil
	case *ast.Convert:
		if types.Same(e.X.Type(), t) {
			return c.evaluate(e.X)
		}
		if e.X.Type().Kind == types.Pointer && t.IsInteger() {
			return c.evaluateOffset(e)
		}
	}
	if t.Kind == types.Pointer {
		return c.evaluateAddress(e)
	}
	return c.fromLanes(e, c.evaluateLanes(e))
}

func (c *Checker) initialValue(v *ast.Var) ast.Expr {
	switch v.Init.(type) {
	case nil:
		return nil
	case *ast.InitList, *ast.Table, *ast.Address:
		if v.IsStatic() {
			return v.Init
		}
	}
	// Only an initialiser that is already plain is followed, so that chains of variables cost no more than their length.
	if _, ok := v.Init.(*ast.Const); ok || v.IsStatic() || v.Name == "" {
		return c.evaluate(v.Init)
	}
	return nil
}

func (c *Checker) evaluateList(list *ast.InitList) ast.Expr {
	result := &ast.InitList{Typed: list.Typed, Elems: slices.Clone(list.Elems)}
	for i := range result.Elems {
		if result.Elems[i].Value = c.evaluate(list.Elems[i].Value); result.Elems[i].Value == nil {
			return nil
		}
	}
	return result
}

// evaluatePart gives the element or field, of type t, with the given index in whole.
func (c *Checker) evaluatePart(whole ast.Expr, index int64, t *types.Type) ast.Expr {
	at := whole.Pos()
	switch value := c.evaluate(whole).(type) {
	case *ast.String:
		if index < int64(len(value.Value)) {
			return c.constant(t, at, t.Wrap(uint64(value.Value[index])))
		}
	case *ast.Table:
		return value.Part(index)
	case *ast.InitList:
		i, found := slices.BinarySearchFunc(value.Elems, index, func(e ast.Init, index int64) int { return cmp.Compare(e.Index, index) })
		switch {
		case found && t.IsAggregate():
			return value.Elems[i].Value
		case found:
			return c.evaluate(value.Elems[i].Value)
		case value.T.Kind == types.Union:
			return nil
		}
	default:
		return nil
	}
	if t.IsAggregate() {
		return &ast.InitList{Typed: typed(t, at)}
	}
	return c.evaluate(c.convert(c.constant(t.Lane(), at, 0), t))
}

// evaluateLanes gives the lanes of a vector, or the one value of a number, that an operator yields.
func (c *Checker) evaluateLanes(e ast.Expr) []*ast.Const {
	t := e.Type()
	var lanes []*ast.Const
	switch e := e.(type) {
	case *ast.VectorLit:
		for _, part := range e.Parts {
			lanes = append(lanes, c.lanesOf(part)...)
		}
	case *ast.Swizzle:
		if all := c.lanesOf(e.X); all != nil {
			for _, i := range e.Lanes[:t.Lanes()] {
				lanes = append(lanes, c.constant(t.Lane().Bare(), e.At, all[int(i)%len(all)].Bits))
			}
		}
	case *ast.Convert:
		if k, ok := c.evaluate(e.X).(*ast.Const); ok && c.foldConvert(k, t.Lane()) {
			for range t.Lanes() {
				lanes = append(lanes, c.constant(k.T, k.At, k.Bits))
			}
		}
	case *ast.BuiltinCall:
		lanes = c.evaluateCall(e)
	case *ast.Reinterpret:
		lanes = c.reinterpretLanes(c.lanesOf(e.X), t)
	case *ast.Unary:
		lanes = c.lanesOf(e.X)
		for _, k := range lanes {
			asMask(c.foldUnary(e.Op, k, t.Lane()), e.Op == ast.Not && t.Kind == types.Vector)
		}
	case *ast.Binary:
		lanes = c.lanesOf(e.X)
		right := c.lanesOf(e.Y)
		for i, k := range lanes {
			if right == nil || !c.foldBinary(e.Op, k, right[i], t.Lane()) {
				return nil
			}
			asMask(k, t.Kind == types.Vector && (e.Op.IsComparison() || e.Op.IsLogical()))
		}
	}
	return lanes
}

// asMask turns the 1 of a scalar truth into the -1 of a vector's.
func asMask(k *ast.Const, applies bool) {
	if applies {
		k.Bits = -k.Bits
	}
}

func (c *Checker) reinterpretLanes(lanes []*ast.Const, t *types.Type) []*ast.Const {
	to := t.Lane()
	for _, k := range lanes {
		if k.T.IsFloat() {
			k.Bits = k.T.FloatBits(k.Float())
		}
		switch {
		case len(lanes) != t.Lanes() || to.Kind == types.Half:
			return nil
		case to.Kind == types.Float:
			k.Bits = math.Float64bits(float64(math.Float32frombits(uint32(k.Bits))))
		case to.IsInteger():
			k.Bits = to.Wrap(k.Bits)
		}
		k.T = to
	}
	return lanes
}

// lanesOf evaluates a number or a vector to new constants, or gives nil.
func (c *Checker) lanesOf(e ast.Expr) []*ast.Const {
	switch value := c.evaluate(e).(type) {
	case *ast.Const:
		return []*ast.Const{value}
	case *ast.VectorLit:
		lanes := make([]*ast.Const, len(value.Parts))
		for i, part := range value.Parts {
			lanes[i] = part.(*ast.Const)
		}
		return lanes
	}
	return nil
}

// fromLanes gives the value of e's type that has the given lanes, or nil if some are missing.
func (c *Checker) fromLanes(e ast.Expr, lanes []*ast.Const) ast.Expr {
	t := e.Type().Unqualified()
	switch {
	case len(lanes) != t.Lanes():
		return nil
	case t.Kind != types.Vector:
		return lanes[0]
	}
	parts := make([]ast.Expr, len(lanes))
	for i, k := range lanes {
		parts[i] = k
	}
	return &ast.VectorLit{Typed: typed(t, e.Pos()), Parts: parts}
}
