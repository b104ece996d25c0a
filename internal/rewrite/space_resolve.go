package rewrite

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// resolveSpaces puts each generic pointer into the one space that it can point to, copying a function for each
// way in which it is called. A pointer that can point to several stays generic, and carries a tag.
func (p *supplier) resolveSpaces() {
	in := &inference{
		supplier: p,
		funcs:    make(map[*ast.Func]*spaceFacts, len(p.program.Funcs)),
		fields:   map[*types.Field]*holder{}, exposed: map[*types.Record]bool{},
	}
	if !in.scanAll() {
		p.declareTaggedAsGlobal() // a member that no code uses can still be generic
		return
	}
	in.solveAll()
	for field, place := range in.fields {
		field.Type = in.resolved(field.Type, place.spaces)
	}
	statics := &instance{inference: in}
	for _, v := range p.program.Globals {
		if v.Init != nil {
			v.Init = statics.edit(v.Init).(ast.Expr)
		}
		statics.resolveVariable(v)
	}
	original := p.program.Funcs
	p.program.Funcs = make([]*ast.Func, 0, len(original))
	for _, f := range original {
		if p.isEntry(f) {
			in.instanceOf(f, nil).function()
		}
	}
	p.tagPointers()
}

// resolved gives t with the given spaces for the pointers that it is or is an array of. Those that they point to are in memory.
func (in *inference) resolved(t *types.Type, spaces spaceSet) *types.Type {
	var made *types.Type
	switch {
	case t.Kind == types.Array && t.Holds(types.Pointer) && mentionsGeneric(t):
		made = in.types.Array(in.resolved(t.Elem, spaces), t.Len)
	case t.Kind == types.Pointer && mentionsGeneric(t.Elem):
		elem := in.resolved(t.Elem, in.memory.spaces)
		if elem.Space == types.Generic {
			elem = in.inSpace(elem, spaces.space())
		}
		made = in.types.Pointer(elem)
	default:
		return t
	}
	return in.types.Qualify(made, t.Quals, t.Space)
}

// function gives the instance's code, and adds it to the program after all that it calls.
func (i *instance) function() *ast.Func {
	if i.rewritten != nil {
		return i.rewritten
	}
	f := i.facts.f
	if len(i.facts.instances) > 1 {
		f = f.Clone()
		i.nameCopy(f)
	}
	i.rewritten = f
	params := make([]*types.Type, len(f.Params))
	for n, param := range f.Params {
		i.resolveVariable(param)
		params[n] = param.Type
	}
	f.Result = i.resolved(f.Result, i.result.spaces)
	f.Type = i.types.Function(f.Result, params)
	if f.Body != nil {
		i.edit(f.Body)
	}
	i.program.Funcs = append(i.program.Funcs, f)
	return f
}

// nameCopy puts the spaces of its parameters into a copy's name, unless other files know it by that name.
func (i *instance) nameCopy(f *ast.Func) {
	if i.isEntry(f) && i == i.instanceOf(i.facts.f, nil) {
		return
	}
	f.Linkage = ast.Internal
	for _, param := range i.facts.genericParams {
		f.Name += "_" + i.variableHolder(param).spaces.space().String()
	}
}

func (i *instance) resolveVariable(v *ast.Var) {
	v.Type = i.resolved(v.Type, i.variableHolder(v).spaces)
	if v.Init != nil {
		v.Init = i.fitted(v.Type, v.Init)
	}
}

// edit resolves n. What the inference says of a node is asked first, while its children still have their old types.
func (i *instance) edit(n ast.Node) ast.Node {
	var callee *instance
	var common *types.Type
	switch n := n.(type) {
	case *ast.Call:
		callee = i.callee(n)
	case *ast.Binary:
		if t := n.Y.Type(); isGenericPointer(t) && !n.Op.IsLogical() {
			common = i.resolved(t, i.pointsTo(n.X)|i.pointsTo(n.Y))
		}
	case *ast.Convert:
		common = i.throughTag(n)
	}
	if e, ok := n.(ast.Expr); ok && mentionsGeneric(e.Type()) {
		ast.Retype(e, i.typeOf(e))
	}
	ast.EditChildren(n, i.edit)

	switch n := n.(type) {
	case *ast.Call:
		n.Func = callee.function()
		for k, param := range n.Func.Params {
			n.Args[k] = i.fitted(param.Type, n.Args[k])
		}
	case *ast.Binary:
		if common != nil {
			n.X, n.Y = i.fitted(common, n.X), i.fitted(common, n.Y)
		}
	case *ast.Convert:
		if common != nil {
			n.X = i.fitted(common, n.X)
		} else if areDisjoint(n.T, n.X.Type()) {
			return i.fitted(n.T, n.X)
		}
	default:
		i.fitOperands(n)
	}
	return n
}

// throughTag gives the generic pointer that a conversion between a pointer and an integer goes by, or nil.
// Where integers may become generic pointers, they keep the tags of the pointers that they were made from.
func (i *instance) throughTag(c *ast.Convert) *types.Type {
	pointer, spaces := c.X.Type(), i.integers.spaces|inGlobal
	if pointer.IsInteger() && c.T.Kind == types.Pointer && !isGenericPointer(c.T) {
		pointer = c.T
	} else if !isAddressAsNumber(c) {
		return nil
	}
	if !i.castsBack || !isGenericPointer(pointer) && spaces&^inGlobal&(1<<pointer.Elem.Space) == 0 {
		return nil
	}
	return i.resolved(i.types.PointerIn(pointer.Elem, types.Generic), spaces)
}

func (i *instance) fitOperands(n ast.Node) {
	switch n := n.(type) {
	case *ast.Assign:
		if n.Op == ast.None {
			n.Y = i.fitted(n.T, n.Y)
		}
	case *ast.Conditional:
		n.Then, n.Else = i.fitted(n.T, n.Then), i.fitted(n.T, n.Else)
	case *ast.Return:
		if n.Value != nil {
			n.Value = i.fitted(i.rewritten.Result, n.Value)
		}
	case *ast.Decl:
		if !n.Var.IsStatic() {
			i.resolveVariable(n.Var)
		}
	case *ast.CompoundLit:
		if !n.Var.IsStatic() {
			i.resolveVariable(n.Var)
		}
	}
}

// typeOf gives the resolved type of e.
func (i *instance) typeOf(e ast.Expr) *types.Type {
	t := e.Type()
	switch _, isList := e.(*ast.InitList); {
	case isList:
		return t // It takes that of what it initialises.
	case t.Kind == types.Pointer:
		t = i.resolved(t, i.pointsTo(e))
	case t.Kind == types.Array:
		t = i.resolved(t, i.holderOf(e).spaces)
	}
	if t.Space == types.Generic {
		t = i.inSpace(t, i.liesIn(e).space())
	}
	return t
}

// fitted gives e as a value for a place of type t.
func (i *instance) fitted(t *types.Type, e ast.Expr) ast.Expr {
	if list, ok := e.(*ast.InitList); ok && t.Holds(types.Pointer) {
		list.T = t.Unqualified()
		for n, elem := range list.Elems {
			part, _ := t.Part(elem.Index)
			list.Elems[n].Value = i.fitted(part, elem.Value)
		}
		return list
	}
	if t.Kind != types.Pointer {
		return e
	}
	if c, ok := e.(*ast.Const); ok && c.Bits == 0 || areDisjoint(t, e.Type()) {
		// Only a null pointer has a meaning in another space.
		return afterEffectsOf(e, constantOf(t, 0, e.Pos()))
	}
	return convertedTo(t, e)
}

// areDisjoint reports whether a and b point into different named spaces.
func areDisjoint(a, b *types.Type) bool {
	return a.Kind == types.Pointer && b.Kind == types.Pointer &&
		a.Elem.Space != b.Elem.Space && !isGenericPointer(a) && !isGenericPointer(b)
}
