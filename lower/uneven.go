package lower

// A value is uneven if it is computed from something that differs between work-items, such as an id. Lowering notes this
// as it goes, in source order, and callers come before callees. That is a guess, and only steers the cures for drivers'
// faults: a wrong one never changes what a module means.

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
)

// unevenness is what a function's lowering knows of uneven values.
type unevenness struct {
	// sawUneven is set by each uneven value that is read.
	sawUneven bool
	// unevenDepth counts the statements around this one that only some work-items run, and assigned has the variables
	// that those have set.
	unevenDepth int
	assigned    []variableID
}

// watch calls lower, and reports whether that read an uneven value.
func (f *function) watch(lower func()) bool {
	outer := f.sawUneven
	f.sawUneven = false
	lower()
	uneven := f.sawUneven
	f.sawUneven = uneven || outer
	return uneven
}

// watched gives the result of lower for e, and whether it is uneven.
func (f *function) watched(lower func(ast.Expr) spirv.ID, e ast.Expr) (id spirv.ID, uneven bool) {
	uneven = f.watch(func() { id = lower(e) })
	return id, uneven
}

// readsUneven looks ahead at whether e will be uneven.
func (f *function) readsUneven(e ast.Expr) bool {
	const nodes = 32
	return hasWithin(nodes, e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.VarRef:
			return !n.Var.IsStatic() && f.variables[f.variableOf(n.Var)].uneven
		case *ast.BuiltinCall:
			return n.Overload.Shared == builtins.WorkItem
		}
		return false
	})
}

// foresee marks the variable that n, which is yet to be lowered, will give an uneven value.
func (f *function) foresee(n ast.Node) {
	var v *ast.Var
	var value ast.Expr
	switch n := n.(type) {
	case *ast.Decl:
		v, value = n.Var, n.Var.Init
	case *ast.Assign:
		v, value = ast.RootVar(n.X), n.Y
	}
	if v != nil && value != nil && !v.IsStatic() && f.readsUneven(value) {
		f.variables[f.variableOf(v)].uneven = true
	}
}

// noteAssignment records that e has stored a value.
func (f *function) noteAssignment(e *ast.Assign, uneven bool) {
	v := ast.RootVar(e.X)
	if v == nil || v.IsStatic() {
		return
	}
	id := f.variableOf(v)
	f.variables[id].uneven = f.variables[id].uneven || uneven
	if f.unevenDepth > 0 {
		f.assigned = add(f.assigned, id)
	}
}

// startLoop lowers the first clause of a for statement. Older code uses one counter for many loops, so it starts afresh.
func (f *function) startLoop(init ast.Node) {
	if counter, _ := counterOf(init); counter != nil && !counter.IsStatic() {
		f.variables[f.variableOf(counter)].uneven = false
	}
	f.statement(init)
}

// enterUneven starts statements that only some work-items run.
func (f *function) enterUneven() (mark int) {
	f.unevenDepth++
	return len(f.assigned)
}

// leaveUneven ends them. What they assigned is uneven from here on.
func (f *function) leaveUneven(mark int) {
	f.unevenDepth--
	for _, id := range f.assigned[mark:] {
		f.variables[id].uneven = true
	}
	f.assigned = f.assigned[:mark]
}

// noteArgument records that a call gives an uneven value to parameter number i.
func (m *module) noteArgument(callee *ast.Func, i int) {
	if i >= len(callee.Params) {
		return
	}
	if m.unevenParameters == nil {
		m.unevenParameters = map[*ast.Var]bool{}
	}
	m.unevenParameters[callee.Params[i]] = true
}
