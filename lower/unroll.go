package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// loopControl gives a loop's hint. It drops a count, which would need SPIR-V 1.4 for the sake of a hint.
func (f *function) loopControl(s *ast.Loop) spirv.LoopControl {
	switch {
	case s.Unroll == 1:
		return spirv.LoopControlDontUnroll
	case s.Unroll != 0 || !f.target.NoOptimize && isSmallLoop(s):
		return spirv.LoopControlUnroll
	}
	return spirv.LoopControlNone
}

// isSmallLoop picks the innermost loops that an optimising front end would have unrolled. PoCL leaves them alone
// without a hint, and then cannot vectorise across work-items. A wrong guess costs only time.
func isSmallLoop(s *ast.Loop) bool {
	const mostRounds, mostNodes = 32, 512
	rounds := roundsOf(s)
	if rounds < 1 || rounds > mostRounds {
		return false
	}
	room := mostNodes / rounds
	ast.Inspect(s.Body, func(n ast.Node) bool {
		room--
		switch n := n.(type) {
		case *ast.Loop, *ast.Call, *ast.Label, *ast.Case:
			room = -1
		case *ast.BuiltinCall:
			if n.T.Kind == types.Void { // a barrier, perhaps
				room = -1
			}
		}
		return room >= 0
	})
	return room >= 0
}

// roundsOf gives about how often a loop such as for (i = 0; i < 8; i++) runs, and 0 for any other loop.
func roundsOf(s *ast.Loop) int64 {
	test, ok := s.Cond.(*ast.Binary)
	if !ok || !test.Op.IsComparison() {
		return 0
	}
	counter, start := counterOf(s.Init)
	first, _ := start.(*ast.Const)
	limit, ok := test.Y.(*ast.Const)
	if !ok || first == nil || !limit.T.IsInteger() || !refersTo(test.X, counter) {
		return 0
	}
	step := stepOf(s.Post, counter)
	if step == 0 {
		return 0
	}
	rounds := int64(limit.Bits-first.Bits) / step
	if test.Op == ast.LessEqual || test.Op == ast.GreaterEqual {
		rounds++
	}
	return rounds
}

func counterOf(init ast.Node) (counter *ast.Var, start ast.Expr) {
	switch init := init.(type) {
	case *ast.Block:
		if len(init.Stmts) > 0 {
			return counterOf(init.Stmts[0])
		}
	case *ast.Decl:
		return init.Var, init.Var.Init
	case *ast.Assign:
		if ref, ok := init.X.(*ast.VarRef); ok && init.Op == ast.None {
			return ref.Var, init.Y
		}
	}
	return nil, nil
}

func stepOf(post ast.Expr, counter *ast.Var) int64 {
	var op ast.Op
	step := int64(1)
	switch post := post.(type) {
	case *ast.IncDec:
		if refersTo(post.X, counter) {
			op = post.Op
		}
	case *ast.Assign:
		if c, ok := post.Y.(*ast.Const); ok && refersTo(post.X, counter) {
			op, step = post.Op, int64(c.Bits)
		}
	}
	switch op {
	case ast.Add:
		return step
	case ast.Sub:
		return -step
	}
	return 0
}

func refersTo(e ast.Expr, v *ast.Var) bool {
	ref, ok := unwidened(e).(*ast.VarRef)
	return ok && ref.Var == v
}

func unwidened(e ast.Expr) ast.Expr {
	if widened, ok := e.(*ast.Convert); ok {
		return widened.X
	}
	return e
}
