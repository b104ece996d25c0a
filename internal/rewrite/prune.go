package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
)

// Prune keeps the functions and variables that a kernel reaches, or that a library exports. It puts each function after
// those that it calls, sets its Calls, and reports recursion, what is used without being defined, and what only source can say.
func Prune(p *ast.Program, t *target.Target, r *diag.Reporter) {
	pr := pruner{library: t.Library, portable: t.Portable, report: r, states: make(map[*ast.Func]visit, 8)}
	pr.walk = pr.node
	for _, f := range p.Funcs {
		if f.Body != nil && (f.IsKernel || t.Library && f.Linkage == ast.External) {
			pr.function(f)
		}
	}
	for _, v := range p.Globals {
		if t.Library && v.Linkage == ast.External && !v.Undefined {
			pr.variable(v, v.At)
		}
	}
	// Both lists grow as they are worked through.
	for done := 0; done != len(pr.literals); done++ {
		pr.function(pr.literals[done].to)
	}
	for done := 0; done != len(pr.pending); done++ {
		pr.node(pr.pending[done])
	}
	if p.Funcs = pr.kept; len(pr.literals) > 0 {
		p.Funcs = withBlocksFirst(pr.kept, pr.literals)
	}
	p.Globals = slices.DeleteFunc(p.Globals, func(v *ast.Var) bool { return !pr.used[v] })
}

type literal struct {
	in, to *ast.Func
	at     diag.Pos
}

// withBlocksFirst adds each block to the Calls of the function that holds it, and puts it before that function where no cycle forbids.
func withBlocksFirst(funcs []*ast.Func, literals []literal) (ordered []*ast.Func) {
	for _, l := range literals {
		l.in.Calls = append(l.in.Calls, ast.CallSite{Func: l.to, At: l.at})
	}
	seen := map[*ast.Func]bool{}
	var place func(*ast.Func)
	place = func(f *ast.Func) {
		if !seen[f] {
			seen[f] = true
			for _, call := range f.Calls {
				place(call.Func)
			}
			ordered = append(ordered, f)
		}
	}
	for _, f := range funcs {
		place(f)
	}
	return ordered
}

// visit is the state of a function in the search.
type visit struct {
	started, finished bool
	// lastCaller is the last function found to call this one.
	lastCaller *ast.Func
}

type pruner struct {
	library, portable bool
	report            *diag.Reporter
	walk              func(ast.Node) ast.Node
	states            map[*ast.Func]visit
	used              map[*ast.Var]bool
	current           *ast.Func
	kept              []*ast.Func
	// literals has the block literals seen. Enqueuing one is no call, so it may lead back to its own function.
	literals []literal
	// pending has the initialisers of the variables in use, which may use others.
	pending []ast.Expr
}

func (pr *pruner) function(f *ast.Func) {
	if pr.states[f].started {
		return
	}
	pr.states[f] = visit{started: true}
	if f.Calls = nil; f.Body != nil {
		pr.current = f
		pr.node(f.Body)
	}
	for _, call := range f.Calls {
		switch state := pr.states[call.Func]; {
		case state.started && !state.finished:
			pr.recursion(f, call)
		case !state.started && call.Func.Body == nil && !call.Func.InDriver:
			pr.undefined("function", call.Func.Name, call.Func.Linkage, call.At, call.Func.At)
		}
		pr.function(call.Func)
		f.Collective = max(f.Collective, call.Func.Collective)
	}
	pr.states[f] = visit{started: true, finished: true}
	pr.kept = append(pr.kept, f)
}

func (pr *pruner) node(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.Const:
		return n
	case *ast.VarRef:
		pr.variable(n.Var, n.At)
		return n
	case *ast.Index:
		n.Unshare()
	case *ast.CompoundLit:
		pr.variable(n.Var, n.At)
	case *ast.Call:
		pr.call(n.Func, n.At)
	case *ast.BuiltinCall:
		switch n.Overload.Lowering {
		case builtins.Routine:
			pr.current.NeedsRoutines = true
		case builtins.InDriver:
			pr.onlyInSource(n.At, "'"+n.Overload.Name+"'")
		}
	case *ast.Assembly:
		pr.onlyInSource(n.At, "inline assembly")
	case *ast.BlockLit:
		pr.literals = append(pr.literals, literal{pr.current, n.Func, n.At})
		pr.variable(n.Captures, n.At)
	}
	ast.EditChildren(n, pr.walk)
	return n
}

func (pr *pruner) onlyInSource(at diag.Pos, what string) {
	if !pr.portable {
		pr.report.Errorf(at, "SPIR-V has no form for %s", what).Span(at, at).Notef(0, "--emit=opencl-c hands it to the driver's compiler")
	}
}

func (pr *pruner) call(f *ast.Func, at diag.Pos) {
	if n := len(pr.current.Calls); n > 0 && pr.current.Calls[n-1].Func == f {
		return
	}
	if state := pr.states[f]; state.lastCaller != pr.current {
		state.lastCaller = pr.current
		pr.states[f] = state
		pr.current.Calls = append(pr.current.Calls, ast.CallSite{Func: f, At: at})
	}
}

func (pr *pruner) variable(v *ast.Var, at diag.Pos) {
	if !v.IsStatic() || pr.used[v] {
		return
	}
	if pr.used == nil {
		pr.used = map[*ast.Var]bool{}
	}
	pr.used[v] = true
	if v.Undefined {
		pr.undefined("variable", v.Name, v.Linkage, at, v.At)
	} else if v.Init != nil {
		pr.pending = append(pr.pending, v.Init)
	}
}

func (pr *pruner) undefined(what, name string, linkage ast.Linkage, use, declaration diag.Pos) {
	if pr.library && linkage != ast.Internal {
		return
	}
	m := pr.report.Errorf(use, "the %s '%s' is used but never defined", what, name).Span(use, use).Notef(declaration, "it is declared here")
	if linkage != ast.Internal {
		m.Notef(0, "compile its file together with this one, or use -c to link later")
	}
}

func (pr *pruner) recursion(f *ast.Func, call ast.CallSite) {
	if call.Func == f {
		pr.report.Errorf(call.At, "'%s' calls itself, and OpenCL C has no recursion", f.Name).Span(call.At, call.At)
		return
	}
	pr.report.Errorf(call.At, "'%s' calls '%s', which leads back to it, and OpenCL C has no recursion", f.Name, call.Func.Name).
		Span(call.At, call.At).Notef(call.Func.At, "'%s' is defined here", call.Func.Name)
}
