package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
)

// hasWithin reports whether test holds for one of the first nodes of n.
func hasWithin(nodes int, n ast.Node, test func(ast.Node) bool) (found bool) {
	ast.Inspect(n, func(n ast.Node) bool {
		if nodes--; !found && nodes >= 0 {
			found = test(n)
		}
		return !found && nodes > 0
	})
	return found
}

// isLoop is true of a call too, which may hold one.
func isLoop(n ast.Node) bool {
	switch n.(type) {
	case *ast.Loop, *ast.Call, *ast.Label:
		return true
	}
	return false
}

func isBranch(n ast.Node) bool {
	switch n.(type) {
	case *ast.If, *ast.Switch:
		return true
	}
	return isLoop(n)
}

func isExit(n ast.Node) bool {
	switch n.(type) {
	case *ast.Break, *ast.Return, *ast.Goto:
		return true
	}
	return false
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

func isComparison(n ast.Node) bool {
	e, ok := n.(*ast.Binary)
	return ok && e.Op.IsComparison()
}

func isJumpTarget(n ast.Node) bool {
	switch n.(type) {
	case *ast.Label, *ast.Case:
		return true
	}
	return false
}
