package lower

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/types"
)

// innerLoop is the loop around the current statement. The rest is found only once a condition asks.
type innerLoop struct {
	*ast.Loop
	// changed has the variables that it assigns whole. A store to a part may leave the other parts alone.
	changed map[*ast.Var]bool
	isLarge bool
	// leavesEven is set if it may leave a value that is the same for all work-items, other than a counter's.
	leavesEven bool
}

func (f *function) survey(l *innerLoop) {
	l.changed = map[*ast.Var]bool{}
	own := map[*ast.Var]bool{}
	stores := func(target ast.Expr, even bool) {
		v := ast.RootVar(target)
		if _, whole := target.(*ast.VarRef); whole {
			l.changed[v] = true
		}
		l.leavesEven = l.leavesEven || even && !own[v] && target.Type().Space.Contains(types.Private)
	}
	const choiceNodes = 32
	size := 0
	l.isLarge = hasWithin(smallLoop, l.Loop, func(n ast.Node) bool {
		switch f.foresee(n); n := n.(type) {
		case *ast.Decl:
			own[n.Var] = true
		case *ast.Loop:
			if counter, _ := counterOf(n.Init); counter != nil {
				own[counter] = true
			}
		case *ast.Assign:
			stores(n.X, !f.readsDivergent(n.Y) || hasWithin(choiceNodes, n.Y, isChoice))
		case *ast.IncDec:
			stores(n.X, true)
		case *ast.Call:
			l.leavesEven = l.leavesEven || slices.ContainsFunc(n.Args, mayBePrivate)
		}
		size++
		return size == smallLoop
	})
}

// isChoice reports whether n may be divergent only through a condition, and so even in each of two twins.
func isChoice(n ast.Node) bool {
	_, ok := n.(*ast.Conditional)
	return ok || isComparison(n)
}

// varies reports whether e depends on the round, through at most depth variables.
func (l *innerLoop) varies(e ast.Expr, depth int) bool {
	const nodes = 32
	return hasWithin(nodes, e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.VarRef:
			v := n.Var
			return l.changed[v] || depth > 0 && !v.Modified && v.Init != nil && l.varies(v.Init, depth-1)
		case *ast.BuiltinCall:
			return n.Overload.Shared != builtins.NoScope && n.Overload.Family != builtins.WorkItemQuery
		}
		return false
	})
}
