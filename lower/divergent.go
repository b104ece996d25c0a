package lower

// A value is divergent if it is computed from something that differs between work-items, such as an id. Lowering notes this
// as it goes, in source order, and callers come before callees. That is a guess, and only steers the cures for drivers'
// faults: a wrong one never changes what a module means.

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
)

// divergence is what a function's lowering knows of divergent values.
type divergence struct {
	// sawDivergent is set by each divergent value that is read.
	sawDivergent bool
	// divergentDepth counts the statements around this one that only some work-items run, and assigned has the variables
	// that those have set.
	divergentDepth int
	assigned       []variableID
}

// watch calls lower, and reports whether that read a divergent value.
func (f *function) watch(lower func()) bool {
	outer := f.sawDivergent
	f.sawDivergent = false
	lower()
	divergent := f.sawDivergent
	f.sawDivergent = divergent || outer
	return divergent
}

// watched gives the result of lower for e, and whether it is divergent.
func (f *function) watched(lower func(ast.Expr) spirv.ID, e ast.Expr) (id spirv.ID, divergent bool) {
	divergent = f.watch(func() { id = lower(e) })
	return id, divergent
}

// readsDivergent looks ahead at whether e will be divergent.
func (f *function) readsDivergent(e ast.Expr) bool {
	const nodes = 32
	return hasWithin(nodes, e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.VarRef:
			return !n.Var.IsStatic() && f.variables[f.variableOf(n.Var)].divergent
		case *ast.BuiltinCall:
			return n.Overload.Shared == builtins.WorkItem
		}
		return false
	})
}

// foresee marks the variable that n, which is yet to be lowered, will give a divergent value.
func (f *function) foresee(n ast.Node) {
	var v *ast.Var
	var value ast.Expr
	switch n := n.(type) {
	case *ast.Decl:
		v, value = n.Var, n.Var.Init
	case *ast.Assign:
		v, value = ast.RootVar(n.X), n.Y
	}
	if v != nil && value != nil && !v.IsStatic() && f.readsDivergent(value) {
		f.variables[f.variableOf(v)].divergent = true
	}
}

// noteAssignment records that e has stored a value.
func (f *function) noteAssignment(e *ast.Assign, divergent bool) {
	v := ast.RootVar(e.X)
	if v == nil || v.IsStatic() {
		return
	}
	id := f.variableOf(v)
	f.variables[id].divergent = f.variables[id].divergent || divergent
	if f.divergentDepth > 0 {
		f.assigned = add(f.assigned, id)
	}
}

// startLoop lowers the first clause of a for statement. Older code uses one counter for many loops, so it starts afresh.
func (f *function) startLoop(init ast.Node) {
	if counter, _ := counterOf(init); counter != nil && !counter.IsStatic() {
		f.variables[f.variableOf(counter)].divergent = false
	}
	f.statement(init)
}

// enterDivergent starts statements that only some work-items run.
func (f *function) enterDivergent() (mark int) {
	f.divergentDepth++
	return len(f.assigned)
}

// leaveDivergent ends them. What they assigned is divergent from here on.
func (f *function) leaveDivergent(mark int) {
	f.divergentDepth--
	for _, id := range f.assigned[mark:] {
		f.variables[id].divergent = true
	}
	f.assigned = f.assigned[:mark]
}

// noteArgument records that a call gives a divergent value to parameter number i.
func (m *module) noteArgument(callee *ast.Func, i int) {
	if i >= len(callee.Params) {
		return
	}
	if m.divergentParameters == nil {
		m.divergentParameters = map[*ast.Var]bool{}
	}
	m.divergentParameters[callee.Params[i]] = true
}
