package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/types"
)

// steering is what decides which barriers are reached.
type steering struct {
	variables map[*ast.Var]bool
	// outputs are parameters that point to such variables.
	outputs map[*ast.Var]bool
	results map[*ast.Func]bool
	// flags has the variables and parameters that were added for traps, which never steer.
	flags map[*ast.Var]bool
}

func (tr *trapper) findSteering() {
	tr.variables, tr.outputs, tr.results = map[*ast.Var]bool{}, map[*ast.Var]bool{}, map[*ast.Func]bool{}
	size := func() int { return len(tr.variables) + len(tr.outputs) + len(tr.results) }
	for before := -1; before != size(); {
		before = size()
		for _, s := range tr.all {
			if s.f.Collective != builtins.NoScope {
				ast.Inspect(s.f.Body, s.survey)
			}
		}
	}
}

func (s *stoppable) survey(n ast.Node) bool {
	if !s.isEssential(n) {
		return false
	}
	switch n := n.(type) {
	case *ast.Block: // going backwards finds a chain of variables in one round
		for _, statement := range slices.Backward(n.Stmts) {
			ast.Inspect(statement, s.survey)
		}
		return false
	case *ast.If:
		s.steers(n.Cond)
	case *ast.Loop:
		s.steers(n.Cond)
	case *ast.Switch:
		s.steers(n.Tag)
	case *ast.Return:
		if s.results[s.f] {
			s.steers(n.Value)
		}
	default:
		s.surveyOperation(n)
	}
	return true
}

func (s *stoppable) surveyOperation(n ast.Node) {
	if !isCollective(n) {
		if s.mustRun(n) {
			ast.EditChildren(n, func(child ast.Node) ast.Node { s.steers(child); return child })
		}
		return
	}
	for i, argument := range argumentsOf(n) {
		if call, ok := n.(*ast.Call); ok && s.leadsToSteering(argument) {
			s.outputs[call.Func.Params[i]] = true
		}
		if s.needsArgument(n, i) {
			s.steers(argument)
		}
	}
}

// steers notes what the value of n comes from.
func (st *steering) steers(n ast.Node) {
	if n == nil {
		return
	}
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.VarRef:
			if n.T.Space == types.Private && !st.flags[n.Var] {
				st.variables[n.Var] = true
			}
		case *ast.Call:
			st.results[n.Func] = true
		}
		return !isCollective(n)
	})
}

func isCollective(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.Call:
		return n.Func.Collective != builtins.NoScope
	case *ast.BuiltinCall:
		return n.Overload.Collective != builtins.NoScope
	}
	return false
}

func argumentsOf(call ast.Node) []ast.Expr {
	if builtin, ok := call.(*ast.BuiltinCall); ok {
		return builtin.Args
	}
	return call.(*ast.Call).Args
}

// needsArgument reports whether a stopped work-item must give a collective call the same argument as it would have.
// It need not for its own share of a sum or a vote.
func (st *steering) needsArgument(call ast.Node, i int) bool {
	if call, ok := call.(*ast.Call); ok {
		p := call.Func.Params[i]
		return st.variables[p] || st.outputs[p] || !st.flags[call.Func.Params[len(call.Args)-1]]
	}
	builtin := call.(*ast.BuiltinCall)
	return i > 0 || builtin.T.Kind == types.Void || !builtin.Args[i].Type().Lane().IsArithmetic()
}

// leadsToSteering reports whether e is a steering variable, a part of one, or a pointer to such.
func (st *steering) leadsToSteering(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.VarRef:
		return st.outputs[e.Var] || e.T.Kind == types.Array && st.variables[e.Var]
	case *ast.AddrOf:
		return st.isSteering(e.X)
	case *ast.Convert:
		return st.leadsToSteering(e.X)
	}
	return false
}

func (st *steering) isSteering(object ast.Expr) bool {
	switch e := object.(type) {
	case *ast.Deref:
		return st.leadsToSteering(e.X)
	case *ast.Member:
		return st.isSteering(e.X)
	}
	return st.variables[ast.RootVar(object)]
}

// mustRun reports whether a stopped work-item carries out this very operation.
func (st *steering) mustRun(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.Decl:
		return st.variables[n.Var]
	case *ast.Assign:
		return st.isSteering(n.X)
	case *ast.IncDec:
		return st.isSteering(n.X)
	case *ast.Call, *ast.BuiltinCall:
		return isCollective(n) || slices.ContainsFunc(argumentsOf(n), st.leadsToSteering)
	case *ast.Conditional, *ast.Comma, *ast.StmtExpr:
		return st.isEssential(n)
	case *ast.Binary:
		return n.Op.IsLogical() && st.isEssential(n.Y)
	}
	return false
}

// isEssential reports whether n holds an operation that must run, or a jump that crosses its edge.
func (st *steering) isEssential(n ast.Node) bool {
	var within func(n ast.Node, inLoop, inSwitch bool) bool
	within = func(n ast.Node, inLoop, inSwitch bool) (found bool) {
		switch n.(type) {
		case *ast.Return, *ast.Goto, *ast.Label:
			return true
		case *ast.Break:
			return !inLoop && !inSwitch
		case *ast.Continue:
			return !inLoop
		case *ast.Case:
			return !inSwitch
		case *ast.Loop:
			inLoop = true
		case *ast.Switch:
			inSwitch = true
		case *ast.Decl, *ast.Assign, *ast.IncDec, *ast.Call, *ast.BuiltinCall:
			found = st.mustRun(n)
		}
		ast.EditChildren(n, func(child ast.Node) ast.Node {
			found = found || within(child, inLoop, inSwitch)
			return child
		})
		return found
	}
	return within(n, false, false)
}
