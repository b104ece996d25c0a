package rewrite

import (
	"fmt"
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Link joins files that share a universe of types, pointing each use of a function or variable at its one definition.
func Link(files []*ast.Program, r *diag.Reporter) *ast.Program {
	if len(files) == 1 {
		return files[0]
	}
	p := &ast.Program{Types: files[0].Types}
	for _, file := range files {
		p.Funcs = append(p.Funcs, file.Funcs...)
		p.Globals = append(p.Globals, file.Globals...)
		p.Declared = append(p.Declared, file.Declared...)
	}
	l := linker{types: p.Types, report: r, funcs: map[*ast.Func]*ast.Func{}, vars: map[*ast.Var]*ast.Var{}}
	l.matchFunctions(p.Funcs)
	l.matchVariables(p.Globals)
	if r.HasErrors() {
		return p
	}
	for _, f := range p.Funcs {
		editBottomUp(f, l.redirect)
	}
	for _, v := range p.Globals {
		if v.Init != nil {
			ast.Inspect(v.Init, l.redirectAddress)
		}
	}
	return p
}

type linker struct {
	types  *types.Universe
	report *diag.Reporter
	// funcs and vars map a declaration to the definition, or else to the first declaration.
	funcs map[*ast.Func]*ast.Func
	vars  map[*ast.Var]*ast.Var
}

func linkName(f *ast.Func) string {
	if f.Overloadable {
		return fmt.Sprint(f.Name, f.Type.Params)
	}
	return f.Name
}

// strength orders the functions of one name: the strongest is the one that declarations stand for.
func strength(f *ast.Func) int {
	switch {
	case f.Body == nil:
		return 0
	case f.Linkage == ast.InlineOnly:
		return 1
	}
	return 2
}

func (l *linker) matchFunctions(funcs []*ast.Func) {
	chosen := map[string]*ast.Func{}
	for _, f := range funcs {
		if f.Linkage == ast.Internal {
			continue
		}
		switch earlier := chosen[linkName(f)]; {
		case earlier == nil || strength(f) > strength(earlier):
			chosen[linkName(f)] = f
		case f.Body != nil && f.Linkage == ast.External:
			l.definedTwice(f.Name, f.IsKernel, f.At, earlier.At)
		}
	}
	for _, f := range funcs {
		if to := chosen[linkName(f)]; f.Body == nil && f.Linkage != ast.Internal && to != f {
			l.funcs[f] = to
			l.checkTypes(f.Name, f.Type, to.Type, f.At, to.At)
		}
	}
}

func (l *linker) matchVariables(vars []*ast.Var) {
	chosen := map[string]*ast.Var{}
	for _, v := range vars {
		switch earlier := chosen[v.Name]; {
		case v.Linkage == ast.Internal:
		case earlier == nil || earlier.Undefined && !v.Undefined:
			chosen[v.Name] = v
		case !v.Undefined:
			l.definedTwice(v.Name, false, v.At, earlier.At)
		}
	}
	for _, v := range vars {
		if to := chosen[v.Name]; v.Undefined && v.Linkage != ast.Internal && to != v {
			l.vars[v] = to
			l.checkTypes(v.Name, v.Type, to.Type, v.At, to.At)
			to.AddressTaken, to.Modified = to.AddressTaken || v.AddressTaken, to.Modified || v.Modified
		}
	}
}

func (l *linker) definedTwice(name string, isKernel bool, at, earlier diag.Pos) {
	remedy, s := "make it static, or define it in one", l.report.Sources
	if isKernel {
		remedy = "define it in one"
	}
	second, first := s.Inclusion(at), s.Inclusion(earlier)
	if first == 0 || second == 0 || s.Position(at) != s.Position(earlier) {
		m := l.report.Errorf(at, "'%s' is defined in two files; %s", name, remedy).Notef(earlier, "the other definition is here")
		if first != 0 {
			m.Notef(first, "which is included here")
		}
		return
	}
	l.report.Errorf(at, "'%s' is defined in two files, since '%s' and '%s' both include this header; %s", name, s.Line(first).File, s.Line(second).File, remedy).
		Notef(first, "one definition comes from here").Notef(second, "and the other from here")
}

func (l *linker) checkTypes(name string, a, b *types.Type, at, other diag.Pos) {
	if !alike(a, b, true) {
		l.report.Errorf(at, "'%s' has type '%s' here, which differs from its type in another file", name, a).Notef(other, "it has type '%s' there", b)
	}
}

// alike reports whether types from two files are compatible (C99 6.2.7). A record behind
// a pointer may be incomplete or recursive, so it is compared without its members.
func alike(a, b *types.Type, deep bool) bool {
	switch {
	case a.Kind != b.Kind || a.Space != b.Space:
		return false
	case types.Same(a, b):
		return true
	case a.IsRecord() && !deep:
		return a.Record.Tag == b.Record.Tag && (a.Size() == b.Size() || !a.IsComplete() || !b.IsComplete())
	case a.IsRecord():
		return a.Size() == b.Size() && slices.EqualFunc(a.Record.Fields, b.Record.Fields, func(x, y types.Field) bool {
			return x.Name == y.Name && x.Offset == y.Offset && alike(x.Type, y.Type, true)
		})
	case a.Elem == nil || a.Access != b.Access, a.Len != b.Len && a.Len != types.Unsized && b.Len != types.Unsized:
		return false
	}
	return alike(a.Elem, b.Elem, deep && a.Kind != types.Pointer) &&
		slices.EqualFunc(a.Params, b.Params, func(x, y *types.Type) bool { return alike(x, y, true) })
}

func (l *linker) redirect(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.Call:
		if to := l.funcs[n.Func]; to != nil {
			result := n.T
			n.Func, n.T = to, to.Result
			for i, param := range to.Params {
				n.Args[i] = adapted(n.Args[i], param.Type)
			}
			return adapted(n, result)
		}
	case *ast.VarRef:
		if to := l.vars[n.Var]; to != nil {
			return l.reference(n, to)
		}
	}
	return n
}

// adapted gives e as the like type of another file.
func adapted(e ast.Expr, t *types.Type) ast.Expr {
	switch {
	case t.Kind == types.Pipe:
		return e // its packets' type is only their size
	case t.IsRecord() && !types.Same(t, e.Type()):
		return &ast.Reinterpret{Typed: ast.Typed{T: t.Unqualified(), At: e.Pos()}, X: e}
	}
	return convertedTo(t, e)
}

// reference gives the variable to as an lvalue of ref's type.
func (l *linker) reference(ref *ast.VarRef, to *ast.Var) ast.Expr {
	if types.Same(ref.T, to.Type) {
		return to.Ref(ref.At)
	}
	to.AddressTaken = true
	address := &ast.AddrOf{Typed: ast.Typed{T: l.types.Pointer(to.Type), At: ref.At}, X: to.Ref(ref.At)}
	return &ast.Deref{Typed: ref.Typed, X: convertedTo(l.types.Pointer(ref.T), address)}
}

func (l *linker) redirectAddress(n ast.Node) bool {
	if ref, ok := n.(*ast.VarRef); ok && l.vars[ref.Var] != nil {
		*ref = *l.vars[ref.Var].Ref(ref.At)
	}
	return true
}
