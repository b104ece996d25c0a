package rewrite

import "github.com/oclcc/oclcc/ast"

// printfStatus makes the result of printf 0 or -1 where it is used. Intel's and NVIDIA's drivers return a count.
func (r *replacer) printfStatus(caller *ast.Func, call *ast.BuiltinCall) ast.Expr {
	if !r.statements[caller.Body] {
		r.findStatements(caller.Body)
	}
	if r.statements[call] {
		return call
	}
	zero := constantOf(call.T, 0, call.At)
	failed := &ast.Binary{Typed: ast.Typed{T: call.T, At: call.At, Op: ast.Less}, X: call, Y: zero}
	return &ast.Unary{Typed: ast.Typed{T: call.T, At: call.At, Op: ast.Neg}, X: failed}
}

func (r *replacer) findStatements(body *ast.Block) {
	r.statements = map[ast.Node]bool{body: true}
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Block:
			for _, s := range n.Stmts {
				r.statements[s] = true
			}
		case *ast.If:
			r.statements[n.Then], r.statements[n.Else] = true, true
		case *ast.Loop:
			r.statements[n.Body] = true
		}
		return true
	})
}
