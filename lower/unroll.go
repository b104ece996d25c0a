package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
)

// loopControl gives a loop's hint. A count needs SPIR-V 1.4, and is dropped for a target without.
func (f *function) loopControl(s *ast.Loop) spirv.LoopControl {
	switch {
	case s.Unroll == 1:
		return spirv.LoopControlDontUnroll
	case s.Unroll > 1 && spirv.Version(f.target.MaxSPIRV) >= spirv.Version1_4:
		f.b.RequireVersion(spirv.Version1_4, "an unroll count")
		return spirv.LoopControlPartialCount
	case s.Unroll != 0 || !f.target.NoOptimize && unrolledSize(s, mostUnrolledNodes) > 0:
		return spirv.LoopControlUnroll
	}
	return spirv.LoopControlNone
}

func (h loopHint) operands(exit, next spirv.ID) []spirv.ID {
	if h.control == spirv.LoopControlPartialCount {
		return []spirv.ID{exit, next, spirv.ID(h.control), spirv.ID(h.count)}
	}
	return []spirv.ID{exit, next, spirv.ID(h.control)}
}

// These bound the loops that an optimising front end would have unrolled. PoCL leaves them alone without a hint, and
// then cannot vectorise across work-items. A wrong guess costs only time.
const mostRounds, mostUnrolledNodes = 32, 512

// unrolledSize gives the number of nodes in a loop once it and those inside it are unrolled. It gives 0 if they cannot
// be, or would not fit the room.
func unrolledSize(s *ast.Loop, room int) int {
	rounds := roundsOf(s)
	if rounds == 0 || s.Unroll == 1 {
		return 0
	}
	size := sizeWithin(s.Body, room/rounds)
	if size > room/rounds {
		return 0
	}
	return size * rounds
}

// sizeWithin counts nodes, with calls inlined and loops unrolled. It stops once they pass the room.
func sizeWithin(n ast.Node, room int) (size int) {
	ast.Inspect(n, func(n ast.Node) bool {
		if size++; size > room {
			return false
		}
		switch n := n.(type) {
		case *ast.Loop:
			inner := unrolledSize(n, room-size)
			if size += inner; inner == 0 {
				size += room
			}
			return false
		case *ast.Call:
			if n.Func.Body == nil || n.Func.NoInline {
				size += room
			} else {
				size += sizeWithin(n.Func.Body, room-size)
			}
		case *ast.Label, *ast.Case:
			size += room
		}
		return true
	})
	return size
}

// roundsOf counts the rounds of a loop such as for (i = 0; i < 8; i++) or for (i = 128; i; i >>= 1). It gives 0 for
// any other loop, and for one of too many.
func roundsOf(s *ast.Loop) int {
	counter, start := counterOf(s.Init)
	first, ok := start.(*ast.Const)
	if !ok || !first.T.IsInteger() {
		return 0
	}
	test, limit, testsCounter := constantOperation(s.Cond, counter)
	step, by, stepsCounter := constantOperation(s.Post, counter)
	if !testsCounter || !stepsCounter {
		return 0
	}
	for rounds, value := 0, int64(first.Bits); rounds <= mostRounds; rounds++ {
		if !holds(test, value, limit) {
			return rounds
		}
		value = int64(first.T.Wrap(uint64(stepped(step, value, by))))
	}
	return 0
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

// constantOperation takes apart a test or a step that has the counter and an integer constant as its operands.
func constantOperation(e ast.Expr, counter *ast.Var) (op ast.Op, constant int64, ok bool) {
	var x, y ast.Expr
	switch e := e.(type) {
	case *ast.VarRef:
		return ast.NotEqual, 0, e.Var == counter
	case *ast.IncDec:
		return e.Op, 1, refersTo(e.X, counter)
	case *ast.Comma:
		return constantOperation(e.X, counter)
	case *ast.Binary:
		op, x, y = e.Op, e.X, e.Y
	case *ast.Assign:
		if op, x, y = e.Op, e.X, e.Y; op == ast.None && refersTo(x, counter) {
			return constantOperation(y, counter)
		}
	}
	if c, isConstant := y.(*ast.Const); isConstant && c.T.IsInteger() {
		return op, int64(c.Bits), refersTo(x, counter)
	}
	return 0, 0, false
}

// holds takes any other test to be true, which makes the loop seem endless.
func holds(test ast.Op, x, y int64) bool {
	switch test {
	case ast.Less:
		return x < y
	case ast.LessEqual:
		return x <= y
	case ast.Greater:
		return x > y
	case ast.GreaterEqual:
		return x >= y
	}
	return test != ast.NotEqual || x != y
}

// stepped takes any other step to change nothing.
func stepped(step ast.Op, x, y int64) int64 {
	switch step {
	case ast.Add:
		return x + y
	case ast.Sub:
		return x - y
	case ast.Mul:
		return x * y
	case ast.Div:
		return x / max(y, 1)
	case ast.Shl:
		return x << (y & 63)
	case ast.Shr:
		return x >> (y & 63)
	}
	return x
}

func refersTo(e ast.Expr, v *ast.Var) bool {
	if widened, ok := e.(*ast.Convert); ok {
		e = widened.X
	}
	ref, ok := e.(*ast.VarRef)
	return ok && ref.Var == v
}
