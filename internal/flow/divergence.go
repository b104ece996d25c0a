package flow

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// spread says how a value differs between the work-items of a group.
type spread uint8

const (
	uniform    spread = iota // not at all, or in a way that is not known
	bySubGroup               // between sub-groups
	byPosition               // with the work-item's id, so a bound on it may well fall between sub-groups
	byItem                   // even within a sub-group
)

// scattered gives the spread of a value that has lost the order of the work-items.
func (s spread) scattered() spread {
	if s == byPosition {
		return byItem
	}
	return s
}

// combine gives the spread of x op y.
func combine(op ast.Op, x, y spread) spread {
	switch {
	case (op == ast.Div || op == ast.Shr) && x == byPosition, op == ast.Sub && x == byPosition && y == byPosition:
		return uniform // these are how a group's number, or its first id, is worked out
	case op == ast.Equal || op == ast.NotEqual || op == ast.Rem:
		return max(x, y).scattered()
	}
	return max(x, y)
}

// isRoundedDown reports whether e is like n / size * size, a bound that falls between whole groups.
func isRoundedDown(e ast.Expr) bool {
	product, ok := unconverted(e).(*ast.Binary)
	if !ok || product.Op != ast.Mul {
		return false
	}
	quotient, ok := product.X.(*ast.Binary)
	return ok && quotient.Op == ast.Div
}

// split is a condition that sends work-items different ways.
type split struct {
	spread spread
	cond   ast.Expr
}

func (s *split) widen(other split) {
	if other.spread > s.spread {
		*s = other
	}
}

// setSpread records an assignment to the whole of v.
func (w *walker) setSpread(v *ast.Var, s spread) {
	if w.watchesGroups && v.Type.Space == types.Private && !v.AddressTaken {
		w.locals[v.Index].spread = max(s, w.control.spread)
	}
}

func (w *walker) resultSpread(call *ast.BuiltinCall, arguments spread) spread {
	switch f := call.Overload.Function; {
	case f.Shared == builtins.WorkGroup:
		return uniform
	case f.Shared == builtins.SubGroup:
		return bySubGroup
	case f.Shared == builtins.NoScope:
		return arguments
	case f.Family != builtins.WorkItemQuery || f.BuiltIn() == spirv.BuiltInSubgroupLocalInvocationId:
		return byItem
	}
	if len(call.Args) == 1 {
		if k, ok := call.Args[0].(*ast.Const); ok && (k.Bits >= 3 || w.RequiredWorkGroupSize[k.Bits] == 1) {
			return uniform
		}
	}
	return byPosition
}

// checkConverged warns if only some of a group's work-items may reach a call that all of them must make.
func (w *walker) checkConverged(call ast.Expr, name string, scope builtins.Scope) {
	if scope == builtins.NoScope || !w.now.reached {
		return
	}
	cause, group, least := w.control, "work-group", bySubGroup
	cause.widen(w.skipped)
	cause.widen(w.returned)
	if scope == builtins.SubGroup {
		group, least = "sub-group", byItem
	}
	if cause.spread < least || cause.cond == w.blamed {
		return
	}
	w.blamed = cause.cond
	w.reporter.Warnf(diag.WarnDivergentBarrier, call.Pos(), "every work-item of the %s must call %s, but some may not get here", group, name).
		Span(call.Pos(), ast.Last(call)).Notef(cause.cond.Pos(), "this condition differs between work-items")
}
