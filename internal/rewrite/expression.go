package rewrite

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// editBottomUp replaces each node of f, children first, with what edit returns.
func editBottomUp(f *ast.Func, edit func(ast.Node) ast.Node) {
	var walk func(ast.Node) ast.Node
	walk = func(n ast.Node) ast.Node {
		ast.EditChildren(n, walk)
		return edit(n)
	}
	if f.Body != nil {
		ast.EditChildren(f.Body, walk)
	}
}

func constantOf(t *types.Type, bits uint64, at diag.Pos) ast.Expr {
	return &ast.Const{Typed: ast.Typed{T: t.Unqualified(), At: at}, Bits: bits}
}

func convertedTo(t *types.Type, e ast.Expr) ast.Expr {
	if types.Same(t, e.Type()) {
		return e
	}
	return &ast.Convert{Typed: ast.Typed{T: t.Unqualified(), At: e.Pos()}, X: e}
}

// callOf calls f, converting each argument.
func callOf(f *ast.Func, at diag.Pos, args ...ast.Expr) *ast.Call {
	for i, arg := range args {
		args[i] = convertedTo(f.Params[i].Type, arg)
	}
	return &ast.Call{Typed: ast.Typed{T: f.Result, At: at}, Func: f, Args: args}
}

// afterEffectsOf gives value, once effects has been evaluated.
func afterEffectsOf(effects, value ast.Expr) ast.Expr {
	if isSimple(effects) {
		return value
	}
	return afterAll([]ast.Expr{convertedTo(types.Basic(types.Void), effects)}, value)
}

// isSimple reports whether e is a constant or a private variable, which can be evaluated any number of times.
func isSimple(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Const:
		return true
	case *ast.VarRef:
		return e.T.Space == types.Private && e.T.Quals&types.Volatile == 0
	}
	return false
}

// bytesLike gives a struct of bytes with the size and alignment of t.
func bytesLike(u *types.Universe, t *types.Type, tag string) *types.Type {
	made := u.NewRecord(types.Struct, tag)
	made.Complete([]types.Field{{Name: "bytes", Type: u.Array(types.Basic(types.UChar), t.Size())}}, t.Align())
	return made
}
