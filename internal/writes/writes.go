package writes

import (
	"maps"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// An origin is the index of the parameter that a pointer comes from, or one of these.
type origin int

const (
	nowhere origin = -1 - iota // it is null, or has not been assigned
	anywhere
)

func (o origin) or(other origin) origin {
	switch {
	case o == nowhere || o == other:
		return other
	case other == nowhere:
		return o
	}
	return anywhere
}

// A summary is what a function does with the pointers that its caller gives it.
type summary struct {
	written []bool
	result  origin
	// One member stands for all of that name and struct.
	writtenMembers, assignedMembers map[*types.Field]bool
}

// A Finder remembers the functions that it has seen. Its zero value is ready for use.
type Finder struct{ summaries map[*ast.Func]*summary }

// Written reports, for each of a kernel's parameters, whether the kernel writes through it.
func (f *Finder) Written(kernel *ast.Func) []bool { return f.summarize(kernel).written }

func (f *Finder) summarize(function *ast.Func) *summary {
	if known := f.summaries[function]; known != nil {
		return known
	}
	if f.summaries == nil {
		f.summaries = map[*ast.Func]*summary{}
	}
	s := &summary{written: make([]bool, len(function.Params)), result: anywhere}
	f.summaries[function] = s
	if function.Body != nil && slices.ContainsFunc(function.Params, mayLeadToGlobal) {
		s.writtenMembers, s.assignedMembers = map[*types.Field]bool{}, map[*types.Field]bool{}
		w := walk{Finder: f, summary: s, origins: map[any]origin{}}
		for i, param := range function.Params {
			w.origins[param] = origin(i)
		}
		ast.Inspect(function.Body, w.visit)
		w.conclude()
	}
	return s
}

func mayLeadToGlobal(param *ast.Var) bool {
	t := param.Type
	return t.Kind == types.Struct || t.Kind == types.Pointer && (t.Elem.Kind == types.Struct || mayBeGlobal(t.Elem))
}

func mayBeGlobal(t *types.Type) bool { return t.Space == types.Global || t.Space == types.Generic }

// A walk gathers the facts of one function. A cell is an *ast.Var or a *types.Field that holds a pointer.
type walk struct {
	*Finder
	*summary
	origins     map[any]origin
	assignments []assignment
	// targets are the pointers that are written through.
	targets []ast.Expr
}

type assignment struct {
	cell  any
	value ast.Expr
}

// resultCell holds what the function returns.
type resultCell struct{}

func (w *walk) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.If:
		if condition, ok := n.Cond.(*ast.Const); ok {
			taken := n.Then
			if condition.IsZero() {
				taken = n.Else
			}
			if taken != nil {
				ast.Inspect(taken, w.visit)
			}
			return false
		}
	case *ast.Decl:
		w.assign(n.Var, n.Var.Init)
	case *ast.Return:
		w.assign(resultCell{}, n.Value)
	case *ast.InitList:
		for _, init := range n.Elems {
			if n.Type().Kind == types.Struct {
				w.assign(&n.Type().Record.Fields[init.Index], init.Value)
			}
		}
	case *ast.Assign:
		if w.write(pointerTo(n.X)); n.Op == ast.None {
			w.assign(cellOf(n.X), n.Y)
		}
	case *ast.IncDec:
		w.write(pointerTo(n.X))
	case *ast.AddrOf:
		if cell := cellOf(n.X); cell != nil {
			w.lose(cell)
		}
	case *ast.Call:
		w.call(n)
	case *ast.BuiltinCall:
		for i, param := range n.Overload.Params {
			if param.Kind == types.Pointer && param.Elem.Quals&types.Const == 0 && !onlyLooks(n.Overload.Name) {
				w.write(n.Args[i])
			}
		}
	}
	return true
}

// onlyLooks reports whether a builtin leaves memory alone, although its pointer is not to const.
func onlyLooks(name string) bool {
	return strings.HasPrefix(name, "atomic_load") || strings.HasPrefix(name, "to_") || name == "get_fence" || name == "printf" ||
		strings.HasPrefix(name, "__builtin_") && !strings.HasPrefix(name, "__builtin_mem") && !strings.Contains(name, "store")
}

// cellOf returns the cell that an lvalue is, or nil.
func cellOf(e ast.Expr) any {
	if e.Type().Kind != types.Pointer {
		return nil
	}
	switch e := e.(type) {
	case *ast.VarRef:
		if e.Var.Type.Space == types.Private {
			return e.Var
		}
	case *ast.Member:
		if e.X.Type().Kind == types.Struct && e.Type().Space != types.Global {
			return e.Field
		}
	}
	return nil
}

// pointerTo returns the pointer through which an lvalue is reached, or nil.
func pointerTo(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.Deref:
		return e.X
	case *ast.Member:
		return pointerTo(e.X)
	case *ast.Swizzle:
		return pointerTo(e.X)
	case *ast.Index:
		if e.X.Type().Kind == types.Pointer {
			return e.X
		}
		return pointerTo(e.X)
	}
	return nil
}

func (w *walk) assign(cell any, value ast.Expr) {
	if cell == nil || value == nil || value.Type().Kind != types.Pointer {
		return
	}
	w.assignments = append(w.assignments, assignment{cell, value})
	if member, ok := cell.(*types.Field); ok {
		w.assignedMembers[member] = true
	}
}

// lose is for a cell that can be assigned unseen.
func (w *walk) lose(cell any) {
	w.origins[cell] = anywhere
	if member, ok := cell.(*types.Field); ok {
		w.assignedMembers[member] = true
	}
}

func (w *walk) write(pointer ast.Expr) {
	if pointer != nil && mayBeGlobal(pointer.Type().Elem) {
		w.targets = append(w.targets, pointer)
	}
}

func (w *walk) call(call *ast.Call) {
	callee := w.summarize(call.Func)
	for i, written := range callee.written {
		if written {
			w.write(call.Args[i])
		}
	}
	maps.Copy(w.writtenMembers, callee.writtenMembers)
	for member := range callee.assignedMembers {
		w.lose(member)
	}
}

// source returns the expression that a pointer is made from by arithmetic, casts and calls.
func (w *walk) source(e ast.Expr) ast.Expr {
	for {
		var from ast.Expr
		switch e := e.(type) {
		case *ast.Convert:
			if from = e.X; from.Type().Kind == types.Array {
				from = pointerTo(from)
			}
		case *ast.AddrOf:
			from = pointerTo(e.X)
		case *ast.Binary:
			from = e.X
		case *ast.IncDec:
			from = e.X
		case *ast.Assign:
			from = e.X
		case *ast.Comma:
			from = e.Y
		case *ast.Call:
			if result := w.summarize(e.Func).result; result >= 0 {
				from = e.Args[result]
			}
		}
		if from == nil || from.Type().Kind != types.Pointer {
			return e
		}
		e = from
	}
}

func (w *walk) originOf(e ast.Expr) origin {
	switch e := w.source(e).(type) {
	case *ast.Const:
		return nowhere
	case *ast.Conditional:
		return w.originOf(e.Then).or(w.originOf(e.Else))
	default:
		return w.originIn(cellOf(e))
	}
}

func (w *walk) originIn(cell any) origin {
	o, known := w.origins[cell]
	member, isMember := cell.(*types.Field)
	switch {
	case known:
		return o
	case cell == nil || isMember && !w.assignedMembers[member]:
		return anywhere
	}
	return nowhere
}

// mostRounds is passed only by a long chain of assignments that runs against the order of the text.
const mostRounds = 16

func (w *walk) conclude() {
	for round, changed := 0, true; changed; round++ {
		if round == mostRounds {
			return
		}
		changed = false
		for _, a := range w.assignments {
			before := w.originIn(a.cell)
			w.origins[a.cell] = before.or(w.originOf(a.value))
			changed = changed || w.origins[a.cell] != before
		}
	}
	mark := func(o origin) {
		if o >= 0 {
			w.written[o] = true
		}
	}
	for _, pointer := range w.targets {
		mark(w.originOf(pointer))
		if member, ok := cellOf(w.source(pointer)).(*types.Field); ok {
			w.writtenMembers[member] = true
		}
	}
	for member := range w.writtenMembers {
		mark(w.originIn(member))
	}
	w.result = w.originIn(resultCell{})
}
