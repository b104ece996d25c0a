package rewrite

// The rest of a group would wait for ever for a work-item that left before a barrier. So in a function that reaches
// one, a stopped work-item goes on, and skips all but the barriers and what decides which of them are reached. That is
// the same for the whole group, and so is safe to run.

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// goOnToBarriers rewrites statements so that a stopped work-item runs only what is essential in them.
func (s *stoppable) goOnToBarriers(statements ...ast.Node) (rewritten []ast.Node) {
	for _, n := range statements {
		if n == nil {
			continue
		}
		var end *ast.Label
		leave := func(at diag.Pos) ast.Node {
			if end == nil {
				end = &ast.Label{Located: ast.Located{At: at}, Index: s.f.NumLabels, Name: "skipped"}
				s.f.NumLabels++
			}
			return &ast.Goto{Located: ast.Located{At: at}, Label: end}
		}
		if rewritten = append(rewritten, s.statement(n, leave)...); end != nil {
			rewritten = append(rewritten, end)
		}
	}
	return rewritten
}

func (s *stoppable) statement(n ast.Node, leave func(diag.Pos) ast.Node) []ast.Node {
	unlessStopped := func(n ast.Node) ast.Node {
		running := &ast.Unary{Typed: ast.Typed{T: types.Basic(types.Int), At: n.Pos(), Op: ast.Not}, X: s.flag()}
		return &ast.If{Located: ast.Located{At: n.Pos()}, Cond: running, Then: s.leaveAfterTraps(n, leave)}
	}
	switch n := n.(type) {
	case *ast.Decl:
		if v := n.Var; v.Type.Space == types.Private && v.Init != nil {
			return append(s.skippable(&v.Init, s.variables[v], leave), n)
		}
		return []ast.Node{n}
	case *ast.Return:
		return append(s.skippable(&n.Value, s.results[s.f], nil), n)
	case *ast.Comma:
		return s.goOnToBarriers(n.X, n.Y)
	case ast.Expr:
		if s.mustRun(n) {
			return []ast.Node{s.inFull(n)}
		}
		return append(s.hoistEssentials(n), unlessStopped(n))
	}
	if !s.isEssential(n) {
		return []ast.Node{unlessStopped(n)}
	}
	if _, ok := n.(*ast.Block); ok {
		return []ast.Node{s.inFull(n)}
	}
	for _, part := range partsOf(n) {
		if block, ok := (*part).(*ast.Block); ok {
			s.inFull(block)
		} else if *part != nil {
			*part = blockOf((*part).Pos(), s.goOnToBarriers(*part)...)
		}
	}
	ast.EditChildren(n, func(child ast.Node) ast.Node {
		if e, ok := child.(ast.Expr); ok {
			return s.inFull(e)
		}
		return child
	})
	return []ast.Node{n}
}

// partsOf gives the statements that a choice or a loop holds.
func partsOf(n ast.Node) []*ast.Node {
	switch n := n.(type) {
	case *ast.If:
		return []*ast.Node{&n.Then, &n.Else}
	case *ast.Loop:
		return []*ast.Node{&n.Init, &n.Body}
	case *ast.Switch:
		return []*ast.Node{&n.Body}
	}
	return nil
}

// skippable makes a stopped work-item skip an expression, unless its value is needed. It gives what must come first.
func (s *stoppable) skippable(slot *ast.Expr, needed bool, leave func(diag.Pos) ast.Node) (first []ast.Node) {
	e := *slot
	if e == nil || isHarmless(e) {
		return nil
	}
	t := e.Type().Unqualified()
	if _, isList := e.(*ast.InitList); needed || isList || s.mustRun(e) || t.Kind == types.Array || t.Kind == types.Block || t.IsOpaque() {
		*slot = s.inFull(e).(ast.Expr)
		return nil
	}
	first = s.hoistEssentials(e)
	*slot = &ast.Conditional{
		Typed: ast.Typed{T: t, At: e.Pos()}, Cond: s.flag(), Then: s.nothing(t, e.Pos()), Else: s.leaveAfterTraps(e, leave).(ast.Expr),
	}
	return first
}

// isHarmless reports whether e can be worked out whatever its variables hold.
func isHarmless(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Const, *ast.VarRef:
		return true
	case *ast.Convert:
		return isHarmless(e.X)
	case *ast.AddrOf:
		return isHarmless(e.X)
	}
	return false
}

// hoistEssentials gives statements that run the essential parts of e, and leaves variables in their place.
func (s *stoppable) hoistEssentials(e ast.Node) (first []ast.Node) {
	ast.EditChildren(e, func(child ast.Node) ast.Node {
		if !s.mustRun(child) {
			first = append(first, s.hoistEssentials(child)...)
			return child
		}
		part := s.inFull(child).(ast.Expr)
		if part.Type().Kind == types.Void {
			first = append(first, part)
			return convertedTo(part.Type(), constantOf(types.Basic(types.Int), 0, part.Pos()))
		}
		first = append(first, s.hoist(&part)[0])
		return part
	})
	return first
}

// inFull prepares an expression that a stopped work-item evaluates too.
func (s *stoppable) inFull(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.Block:
		n.Stmts = s.goOnToBarriers(n.Stmts...)
		return n
	case *ast.BuiltinCall:
		if n.Overload.Lowering == builtins.Trap {
			return s.leaveAfterTraps(n, nil)
		}
	}
	if !isCollective(n) {
		ast.EditChildren(n, s.inFull)
		return n
	}
	for i, argument := range argumentsOf(n) {
		s.skippable(&argumentsOf(n)[i], s.needsArgument(n, i) || s.isEssential(argument), nil)
	}
	return n
}
