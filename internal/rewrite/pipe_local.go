package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// A localNeed asks for a variable in local memory that the source does not declare.
type localNeed struct {
	name string
	// of is the variable's type, without an address space.
	of *types.Type
	// users has each function that uses the variable itself, with a place where it does. Their callers are added.
	users map[*ast.Func]diag.Pos
	// purpose is the subject of an error message.
	purpose string
}

// A sharedLocal has a kernel's variable, and any other function's pointer to it.
type sharedLocal struct {
	pointerType *types.Type
	vars        map[*ast.Func]*ast.Var
}

// shareLocal declares the variable in each kernel that needs it. Only kernels can,
// so every other function on the way to a user gains a last parameter that points to it.
// Each function must follow those that it calls.
func shareLocal(p *ast.Program, t *target.Target, r *diag.Reporter, need localNeed) *sharedLocal {
	if len(need.users) == 0 {
		return nil
	}
	u := p.Types
	s := &sharedLocal{u.PointerIn(need.of.Innermost(), types.Local), map[*ast.Func]*ast.Var{}}
	for _, f := range p.Funcs {
		calls := s.callsThatNeedIt(f, r, &need)
		at, uses := need.users[f]
		switch {
		case !uses:
			continue
		case f.IsKernel:
			v := f.NewLocal(need.name, u.Qualify(need.of, 0, types.Local), f.At)
			v.AddressTaken, v.Used = true, true
			f.Body.Stmts = slices.Insert(f.Body.Stmts, 0, ast.Node(&ast.Decl{Located: ast.Located{At: f.At}, Var: v}))
			s.vars[f] = v
		default:
			if t.Library && f.Linkage == ast.External {
				r.Errorf(at, "%s needs local memory, which a kernel in another module cannot give to '%s'", need.purpose, f.Name).
					Notef(f.At, "make '%s' static, or compile it together with the kernels that call it", f.Name)
			}
			s.vars[f] = appendParam(u, f, need.name, s.pointerType)
		}
		for _, call := range calls {
			call.Args = append(slices.Clip(call.Args), s.pointer(f, call.At))
		}
	}
	return s
}

// callsThatNeedIt gives f's calls of functions that have gained the parameter, and makes f a user if it has any.
func (s *sharedLocal) callsThatNeedIt(f *ast.Func, r *diag.Reporter, need *localNeed) (calls []*ast.Call) {
	gained := func(callee *ast.Func) bool { return s.vars[callee] != nil && !callee.IsKernel }
	if !slices.ContainsFunc(f.Calls, func(site ast.CallSite) bool { return gained(site.Func) }) {
		return nil
	}
	ast.Inspect(f.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Call:
			if gained(n.Func) {
				calls = append(calls, n)
				need.users[f] = n.At
			}
		case *ast.BuiltinCall:
			for _, arg := range n.Args {
				if arg.Type().Kind == types.Block && gained(ast.BlockOf(arg).Func) {
					r.Errorf(need.users[ast.BlockOf(arg).Func], "%s needs local memory, which an enqueued block does not have", need.purpose).
						Notef(n.At, "move the block's body to a kernel, and call that from the block")
				}
			}
		}
		return true
	})
	return calls
}

// appendParam gives f a last parameter. Parameters are numbered before other variables, so the one in its place moves to the end.
func appendParam(u *types.Universe, f *ast.Func, name string, t *types.Type) *ast.Var {
	param := f.NewLocal(name, u.Qualify(t, 0, types.Private), f.At)
	param.IsParam, param.Used, param.Index = true, true, int32(len(f.Params))
	ast.Inspect(f.Body, func(n ast.Node) bool {
		var v *ast.Var
		switch n := n.(type) {
		case *ast.Decl:
			v = n.Var
		case *ast.CompoundLit:
			v = n.Var
		case *ast.BlockLit:
			v = n.Captures
		}
		if v != nil && !v.IsStatic() && v.Index == param.Index {
			v.Index = int32(f.NumLocals - 1)
		}
		return true
	})
	f.Params = append(slices.Clip(f.Params), param)
	f.Type = u.Function(f.Type.Elem, append(slices.Clone(f.Type.Params), t))
	return param
}

// pointer gives a pointer to the variable, or to its first element, for use in f.
func (s *sharedLocal) pointer(f *ast.Func, at diag.Pos) ast.Expr {
	v, typed := s.vars[f], ast.Typed{T: s.pointerType, At: at}
	switch {
	case v.IsParam:
		return v.Ref(at)
	case v.Type.Kind == types.Array:
		return &ast.Convert{Typed: typed, X: v.Ref(at)}
	}
	return &ast.AddrOf{Typed: typed, X: v.Ref(at)}
}
