package lower

// Intel's CPU runtime vectorises a loop whose counter starts at zero, may wrap, and goes on while counter <= bound, so
// that it runs too many rounds. It is right when it does not know the start. So such a counter has a hidden zero
// added before its loop. Any rewriting of the comparison is either undone by the optimiser or several times slower.

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// mostCounters bounds the search in one loop, and termDepth that in one expression.
const mostCounters, termDepth = 8, 6

// hideStarts hides the values of counters from the driver.
func (f *function) hideStarts(counters []ast.Expr) {
	if !f.target.MayRunOn(target.IntelCPU) {
		return
	}
	for _, e := range counters {
		if slot := f.variables[f.variableOf(ast.RootVar(e))]; slot.typ == 0 && slot.pointer == 0 {
			continue // it is set further on
		}
		p, t := f.placeOf(e), e.Type()
		f.set(p, f.binary(ast.Add, f.get(p), f.hiddenZero(t), t))
	}
}

// loopCounters gives the counters of a loop that need hiding.
func loopCounters(s *ast.Loop) []ast.Expr {
	test, ok := s.Cond.(*ast.Binary)
	if !ok || !test.Op.IsComparison() {
		return inclusiveCounters(s, s)
	}
	counter, first := counterOf(s.Init)
	if counter != nil && refersTo(test.X, counter) && isPositiveOrNegated(first) {
		return nil
	}
	return inclusiveCounters(s, test) // a loop with a second way out is not vectorised
}

func isPositiveOrNegated(start ast.Expr) bool {
	switch start := start.(type) {
	case *ast.Const:
		return int64(start.Bits) > 0
	case *ast.Unary:
		return start.Op == ast.Neg
	}
	return false
}

// inclusiveCounters gives the lvalues that n raises, and that tests may compare with an inclusive bound.
func inclusiveCounters(n, tests ast.Node) (counters []ast.Expr) {
	var tested []ast.Expr
	ast.Inspect(tests, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Binary:
			if low := inclusiveOperand(n); low != nil {
				tested = append(tested, low)
			}
		case *ast.Call:
			if n.T.Kind == types.Bool || n.T.Kind == types.Int { // the test may be in a helper
				tested = append(tested, n.Args...)
			}
		}
		return true
	})
	if tested == nil {
		return nil
	}
	isTested := map[*ast.Var]bool{}
	for _, e := range tested {
		anyTerm(e, termDepth, func(v *ast.Var) bool { isTested[v] = true; return false })
	}
	ast.Inspect(n, func(n ast.Node) bool {
		if e := raisedBy(n); e != nil && isCounter(e) && isTested[ast.RootVar(e)] &&
			!slices.ContainsFunc(counters, func(c ast.Expr) bool { return ast.RootVar(c) == ast.RootVar(e) }) {
			counters = append(counters, e)
		}
		return len(counters) < mostCounters
	})
	return counters
}

// inclusiveOperand gives low, where e is low <= high or its opposite, however it is spelled. A constant bound is safe.
func inclusiveOperand(e *ast.Binary) ast.Expr {
	low, high := e.X, e.Y
	switch {
	case e.Op == ast.Less && isRaisedAfter(low): // i++ < n leaves i <= n
	case e.Op == ast.GreaterEqual || e.Op == ast.Less:
		low, high = high, low
	case e.Op != ast.LessEqual && e.Op != ast.Greater:
		return nil
	}
	_, fixedLow := low.(*ast.Const)
	_, fixedHigh := high.(*ast.Const)
	_, computed := low.(*ast.Binary) // i - n <= 0 has no constant bound
	if fixedLow || fixedHigh && !computed || !low.Type().IsInteger() {
		return nil
	}
	return low
}

func isRaisedAfter(e ast.Expr) bool {
	step, ok := unwidened(e).(*ast.IncDec)
	return ok && step.Postfix && step.Op == ast.Add
}

// raisedBy gives the lvalue that n may add to.
func raisedBy(n ast.Node) ast.Expr {
	switch n := n.(type) {
	case *ast.IncDec:
		if n.Op == ast.Add {
			return n.X
		}
	case *ast.Assign:
		v := ast.RootVar(n.X)
		if n.Op == ast.Add || n.Op == ast.None && anyTerm(n.Y, termDepth, func(term *ast.Var) bool { return term == v }) {
			return n.X
		}
	}
	return nil
}

// isCounter reports whether e is a private integer variable or member, which can be read and written at any time.
func isCounter(e ast.Expr) bool {
	t := e.Type()
	for member, ok := e.(*ast.Member); ok; member, ok = e.(*ast.Member) {
		e = member.X
	}
	_, named := e.(*ast.VarRef)
	return named && t.IsInteger() && t.Kind != types.Bool && t.Space == types.Private && t.Quals&types.Volatile == 0
}

// anyTerm reports whether test holds for a variable that e is computed from by arithmetic alone.
func anyTerm(e ast.Expr, depth int, test func(*ast.Var) bool) bool {
	if depth--; depth < 0 {
		return false
	}
	switch e := e.(type) {
	case *ast.Convert:
		return anyTerm(e.X, depth, test)
	case *ast.IncDec:
		return anyTerm(e.X, depth, test)
	case *ast.Assign:
		return anyTerm(e.X, depth, test)
	case *ast.Binary:
		return anyTerm(e.X, depth, test) || anyTerm(e.Y, depth, test)
	}
	v := ast.RootVar(e)
	return v != nil && (test(v) || !v.Modified && v.Init != nil && anyTerm(v.Init, depth, test))
}
