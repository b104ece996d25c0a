package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// A block literal becomes a function whose first parameter points to a struct
// of the variables that it captures, copied when the literal is evaluated.

// block is the state of a block literal whose body is being checked.
type block struct {
	outer       *function
	outerRegion *region
	// captures is the struct, which is complete only at the end of the body.
	captures *types.Type
	fields   []types.Field
	values   []ast.Init
	indexOf  map[*ast.Var]int
	// uses are the references to captured variables, which get their fields at the end.
	uses []*ast.Member
}

// headerFields is the number of fields, the size and the alignment, before the captured variables.
const headerFields = 2

// BeginBlock starts the body of a block literal. result is nil where the first return statement decides it.
func (c *Checker) BeginBlock(at diag.Pos, result *types.Type, params []Param) {
	c.require(target.DeviceEnqueue, at, "a block")
	f := &ast.Func{Name: "block", At: at, Start: at}
	if result != nil {
		f.Result = result.Unqualified()
	}
	f.Params = []*ast.Var{{Name: "captures", At: at, IsParam: true, Type: c.types.Qualify(c.genericPointer(), 0, types.Private)}}
	for i, p := range params {
		f.Params = append(f.Params, &ast.Var{Name: c.text(p.Name), At: p.At, Type: p.Type, IsParam: true, Index: int32(i + 1)})
	}
	integer := types.Basic(types.Int)
	b := &block{
		outer: c.fn, outerRegion: c.region,
		captures: c.types.NewRecord(types.Struct, ""),
		fields:   []types.Field{{Name: "__size", Type: integer}, {Name: "__align", Type: integer}},
		values:   make([]ast.Init, headerFields),
		indexOf:  map[*ast.Var]int{},
	}
	c.region = nil
	c.enterBody(&function{Func: f, block: b}, params)
}

func (c *Checker) genericPointer() *types.Type {
	return c.types.PointerIn(types.Basic(types.Void), types.Generic)
}

// capture gives the copy, as the block fn sees it, of a variable from outside it.
func (c *Checker) capture(fn *function, s *symbol, at diag.Pos) ast.Expr {
	b, v := fn.block, s.variable
	isBlock := v.Type.Kind == types.Block
	switch {
	case v.Type.Kind == types.Invalid:
		return Bad(at)
	case v.Type.Kind == types.Image, v.Type.Kind == types.Sampler, v.Type.Kind == types.Event, v.Type.Kind == types.Atomic:
		return c.reject(v.Ref(at), "a block cannot capture '%s', which has type '%s'", v.Name, v.Type.Unqualified())
	case isBlock && v.Init == nil:
		return c.reject(v.Ref(at), "the block '%s' cannot refer to itself", v.Name)
	}
	if k, ok := v.Init.(*ast.Const); ok && isImmutable(v.Type) && v.Type.IsArithmetic() {
		return c.constant(v.Type.Unqualified(), at, k.Bits)
	}
	index, captured := b.indexOf[v]
	if !captured {
		var value ast.Expr = v.Ref(at)
		if s.depth < b.outer.depth {
			value = c.capture(b.outer, s, at)
		}
		switch v.Type.Kind {
		case types.Block:
			value = c.convertNode(value, c.genericPointer())
		case types.Array:
			value = c.asStruct(value)
		}
		index = len(b.fields)
		b.indexOf[v] = index
		b.fields = append(b.fields, types.Field{Name: v.Name, Type: value.Type().Unqualified(), Index: index})
		b.values = append(b.values, ast.Init{Index: int64(index), Value: value})
	}
	copies := c.types.Pointer(c.types.Qualify(b.captures, types.Const, types.Generic))
	use := c.memberNode(at, c.derefNode(at, c.convertNode(fn.Params[0].Ref(at), copies)), &b.fields[index])
	b.uses = append(b.uses, use)
	switch v.Type.Kind {
	case types.Block:
		return &ast.CapturedBlock{Typed: typed(v.Type.Unqualified(), at), X: use, Literal: ast.BlockOf(v.Init)}
	case types.Array:
		return c.memberNode(at, use, &use.T.Record.Fields[0])
	}
	return use
}

// asStruct gives an array as the struct that holds only it, since a struct can be copied.
func (c *Checker) asStruct(array ast.Expr) ast.Expr {
	t, holder := array.Type(), c.types.NewRecord(types.Struct, "")
	holder.Complete([]types.Field{{Name: "elements", Type: t.Unqualified()}}, 0)
	pointer, _ := c.value(array)
	return c.derefNode(array.Pos(), c.convertNode(pointer, c.types.Pointer(c.types.Qualify(holder, t.Quals, t.Space))))
}

// EndBlock gives the block literal with the given body.
func (c *Checker) EndBlock(body *ast.Block) ast.Expr {
	f, b := c.fn.Func, c.fn.block
	c.EndBody(body)
	c.fn, c.region = b.outer, b.outerRegion
	if f.Result == nil {
		f.Result = types.Basic(types.Void)
	}
	if isUnaddressable(f.Result) {
		c.errorf(f.At, "a block cannot return '%s'", f.Result)
	}
	if f.Result.Kind == types.Invalid {
		return Bad(f.At)
	}
	params := make([]*types.Type, len(f.Params))
	for i, p := range f.Params {
		params[i] = p.Type
	}
	f.Type = c.types.Function(f.Result, params)
	c.program.Funcs = append(c.program.Funcs, f)
	t := c.types.Block(c.types.Function(f.Result, params[1:]))
	return &ast.BlockLit{Typed: typed(t, f.At), Func: f, Captures: c.capturesOf(b, f.At)}
}

// capturesOf completes the struct of captures, and gives the variable that holds it.
func (c *Checker) capturesOf(b *block, at diag.Pos) *ast.Var {
	b.captures.Complete(b.fields, 0)
	for _, use := range b.uses {
		use.Field = &b.fields[use.Field.Index]
	}
	for i, n := range [headerFields]int64{b.captures.Size(), b.captures.Align()} {
		b.values[i] = ast.Init{Index: int64(i), Value: c.constant(types.Basic(types.Int), at, uint64(n))}
	}
	var v *ast.Var
	if len(b.fields) == headerFields {
		v = c.newGlobal(Name{At: at}, c.types.Qualify(b.captures, types.Const, types.Global), ast.Internal)
		v.Undefined = false
	} else {
		v = c.newLocal(Name{At: at}, c.types.Qualify(b.captures, 0, types.Private))
	}
	v.Init = &ast.InitList{Typed: typed(b.captures, at), Elems: b.values}
	v.Used, v.AddressTaken = true, true
	return v
}

func (c *Checker) callBlock(f ast.Expr, args []ast.Expr) ast.Expr {
	literal := ast.BlockOf(f)
	if literal == nil {
		return c.reject(f, "the block to call must be known at compile time")
	}
	return c.callFunc(f.Pos(), literal.Func, append([]ast.Expr{c.convertNode(f, c.genericPointer())}, args...), 1)
}
