package rewrite

// SPIR-V cannot stop a work-item, and drivers that build source disagree on what a trap does. So a trap sets a flag that
// its callers share, and each of them leaves when it sees the flag. trap_barriers.go has those that must not leave.

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// Traps makes __builtin_trap stop the work-item in all its callers. The program must be linked and pruned, and stays so.
func Traps(p *ast.Program, t *target.Target, r *diag.Reporter) {
	if !slices.ContainsFunc(p.Funcs, func(f *ast.Func) bool { return f.Traps }) {
		return
	}
	tr := trapper{types: p.Types, keepsMark: !t.Portable, copies: map[*ast.Func]*ast.Func{}}
	tr.flags = map[*ast.Var]bool{}
	var roots []*ast.Func
	for _, f := range p.Funcs {
		f.Traps = f.Traps || slices.ContainsFunc(f.Calls, func(call ast.CallSite) bool { return call.Func.Traps })
		if f.Traps {
			roots = append(roots, f)
		}
	}
	// Each function keeps its signature for callers from outside, and a flag of its own. Pruning drops most of them.
	for _, f := range slices.Backward(roots) {
		flag := f.NewLocal("stopped", p.Types.Qualify(types.Basic(types.Int), 0, types.Private), f.At)
		flag.Init, flag.Modified, flag.AddressTaken = constantOf(flag.Type, 0, f.At), true, true
		tr.add(f, flag).decls = []ast.Node{&ast.Decl{Located: ast.Located{At: f.At}, Var: flag}}
	}
	tr.findSteering()
	for _, s := range tr.all {
		s.rewrite()
	}
	p.Funcs = append(p.Funcs, tr.added...)
	Prune(p, t, r)
}

type trapper struct {
	types *types.Universe
	// keepsMark leaves the builtin where the flag is set, for the simulator to find.
	keepsMark bool
	// copies has, for each function that is called with the flag, the copy that takes it last.
	copies map[*ast.Func]*ast.Func
	added  []*ast.Func
	all    []*stoppable
	steering
}

// A stoppable is a function that can see the flag.
type stoppable struct {
	*trapper
	temporaries
	// variable is the flag, or the parameter that points to it.
	variable *ast.Var
}

func (s *stoppable) flag() ast.Expr {
	if v := s.variable; v.IsParam {
		return &ast.Deref{Typed: ast.Typed{T: v.Type.Elem, At: v.At, Explicit: true}, X: v.Ref(v.At)}
	}
	return s.variable.Ref(s.variable.At)
}

func (s *stoppable) addressOfFlag() ast.Expr {
	if v := s.variable; !v.IsParam {
		return &ast.AddrOf{Typed: ast.Typed{T: s.trapper.types.Pointer(v.Type), At: v.At}, X: v.Ref(v.At)}
	}
	return s.variable.Ref(s.variable.At)
}

// add notes a function, and passes its flag on to the callees that need it.
func (tr *trapper) add(f *ast.Func, flag *ast.Var) *stoppable {
	s := &stoppable{tr, temporaries{types: tr.types, f: f}, flag}
	tr.all, tr.flags[flag] = append(tr.all, s), true
	ast.Inspect(f.Body, func(n ast.Node) bool {
		if call, ok := n.(*ast.Call); ok && tr.takesFlag(call.Func) {
			call.Func, call.Args = tr.copyOf(call.Func), append(call.Args, s.addressOfFlag())
		}
		return true
	})
	return s
}

func (tr *trapper) takesFlag(f *ast.Func) bool {
	ownsLocalMemory := func(n ast.Node) bool {
		decl, ok := n.(*ast.Decl)
		return ok && decl.Var.Type.Space == types.Local
	}
	// In source only a kernel may declare local memory, and a kernel cannot take the flag.
	return f.Body != nil && (f.Traps || f.Collective != builtins.NoScope) && (tr.keepsMark || !slices.ContainsFunc(f.Body.Stmts, ownsLocalMemory))
}

func (tr *trapper) copyOf(original *ast.Func) *ast.Func {
	if f := tr.copies[original]; f != nil {
		return f
	}
	f := original.Clone()
	tr.copies[original], tr.added = f, append(tr.added, f)
	f.IsKernel, f.Linkage, f.Attributes = false, ast.Internal, ast.Attributes{AlwaysInline: f.AlwaysInline, NoInline: f.NoInline}
	tr.add(f, appendParam(tr.types, f, "stopped", tr.types.PointerIn(types.Basic(types.Int), types.Private)))
	return f
}

func (s *stoppable) rewrite() {
	if s.f.Collective != builtins.NoScope {
		s.f.Body.Stmts = s.goOnToBarriers(s.f.Body.Stmts...)
	} else {
		s.leaveAfterTraps(s.f.Body, func(at diag.Pos) ast.Node {
			return &ast.Return{Located: ast.Located{At: at}, Value: s.nothing(s.f.Result, at)}
		})
	}
	s.declare()
}

// nothing gives a variable that is never set, to stand for a value that nobody will use.
func (s *stoppable) nothing(t *types.Type, at diag.Pos) ast.Expr {
	if t.Kind == types.Void {
		return nil
	}
	return s.temporary("nothing", t, at).Ref(at)
}

// leaveAfterTraps makes each trap in n set the flag, and follows it and each call that may set the flag with a jump.
// It makes none if leave is nil.
func (s *stoppable) leaveAfterTraps(n ast.Node, leave func(diag.Pos) ast.Node) ast.Node {
	ast.EditChildren(n, func(child ast.Node) ast.Node { return s.leaveAfterTraps(child, leave) })
	at := n.Pos()
	after := func(value ast.Expr, t *types.Type, statements ...ast.Node) ast.Expr {
		return &ast.StmtExpr{Typed: ast.Typed{T: t, At: at}, Body: blockOf(at, statements...), Value: value}
	}
	switch n := n.(type) {
	case *ast.BuiltinCall:
		if n.Overload.Lowering != builtins.Trap {
			break
		}
		statements := []ast.Node{assignmentOf(s.flag(), constantOf(types.Basic(types.Int), 1, at))}
		if s.keepsMark {
			statements = append(statements, n)
		}
		if leave != nil {
			statements = append(statements, leave(at))
		}
		return after(nil, n.T, statements...)
	case *ast.Call:
		if !n.Func.Traps || leave == nil {
			break
		}
		check := &ast.If{Located: ast.Located{At: at}, Cond: s.flag(), Then: leave(at)}
		if n.T.Kind == types.Void {
			return after(nil, n.T, n, check)
		}
		result := s.temporary("result", n.T, at)
		return after(result.Ref(at), n.T, assignmentOf(result.Ref(at), n), check)
	}
	return n
}

func blockOf(at diag.Pos, statements ...ast.Node) *ast.Block {
	return &ast.Block{Located: ast.Located{At: at}, End: at, Stmts: statements}
}
