package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// A retyper replaces some types wherever they occur, within other types too. Records are changed in place,
// so a type that a record holds must be replaced by one of the same size and alignment.
type retyper struct {
	u *types.Universe
	// replace gives the type that takes the place of another, or nil.
	replace func(*types.Type) *types.Type
	visited map[*types.Record]bool
}

func newRetyper(u *types.Universe, replace func(*types.Type) *types.Type) *retyper {
	return &retyper{u, replace, map[*types.Record]bool{}}
}

func (rt *retyper) of(t *types.Type) *types.Type {
	if made := rt.replace(t); made != nil {
		return made
	}
	if t.Kind <= types.Vector {
		return t
	}
	if t.Record != nil {
		rt.record(t.Record)
		return t
	}
	if t.Kind == types.Function {
		return rt.signature(t)
	}
	if t.Elem == nil {
		return t
	}
	elem := rt.of(t.Elem)
	if elem == t.Elem {
		return t
	}
	var made *types.Type
	switch t.Kind {
	case types.Array:
		return rt.u.Array(elem, t.Len)
	case types.Pipe:
		made = rt.u.Pipe(elem, t.Access)
	case types.Block:
		made = rt.u.Block(elem)
	default:
		made = rt.u.Pointer(elem)
	}
	return rt.u.Qualify(made, t.Quals, t.Space)
}

func (rt *retyper) signature(t *types.Type) *types.Type {
	result := rt.of(t.Elem)
	if params, changed := rt.list(t.Params); changed || result != t.Elem {
		return rt.u.Function(result, params)
	}
	return t
}

// list gives the new types, in a new slice if any has changed.
func (rt *retyper) list(old []*types.Type) (made []*types.Type, changed bool) {
	made = old
	for i, t := range old {
		if replaced := rt.of(t); replaced != t {
			if !changed {
				made, changed = slices.Clone(old), true
			}
			made[i] = replaced
		}
	}
	return made, changed
}

func (rt *retyper) record(r *types.Record) {
	if rt.visited[r] {
		return
	}
	rt.visited[r] = true
	for i := range r.Fields {
		r.Fields[i].Type = rt.of(r.Fields[i].Type)
	}
	for _, kind := range [...]types.Kind{types.Pipe, types.ReserveID} {
		if r.Holds&(1<<kind) == 0 {
			continue
		}
		if made := rt.replace(rt.u.Opaque(kind)); made != nil {
			r.Holds = r.Holds&^(1<<kind) | 1<<made.Kind
		}
	}
}

func (rt *retyper) program(p *ast.Program) {
	for _, f := range p.Funcs {
		rt.function(f)
	}
	for _, v := range p.Globals {
		rt.variable(v)
		if v.Init != nil {
			ast.Inspect(v.Init, rt.node)
		}
	}
}

func (rt *retyper) function(f *ast.Func) {
	f.Type, f.Result = rt.of(f.Type), rt.of(f.Result)
	for _, param := range f.Params {
		rt.variable(param)
	}
	if f.Body != nil {
		ast.Inspect(f.Body, rt.node)
	}
}

func (rt *retyper) variable(v *ast.Var) { v.Type = rt.of(v.Type) }

func (rt *retyper) node(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.Decl:
		rt.variable(n.Var)
	case *ast.CompoundLit:
		rt.variable(n.Var)
	case *ast.BlockLit:
		rt.variable(n.Captures)
	case *ast.Const:
		if n.T.Kind == types.ReserveID && rt.of(n.T) != n.T {
			n.Bits = 0 // CLK_NULL_RESERVE_ID has no packets
		}
	case *ast.BuiltinCall:
		if params, changed := rt.list(n.Overload.Params); changed {
			overload := *n.Overload
			overload.Params, overload.Result = params, rt.of(overload.Result)
			n.Overload = &overload
		}
	}
	if e, ok := n.(ast.Expr); ok {
		if t := rt.of(e.Type()); t != e.Type() {
			ast.Retype(e, t)
		}
	}
	return true
}
