package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// temporaries adds variables to one function, for values that a rewritten expression needs more than once.
type temporaries struct {
	types *types.Universe
	f     *ast.Func
	decls []ast.Node
}

// hoist moves operands into variables, unless they are simple. It gives the assignments.
func (t *temporaries) hoist(operands ...*ast.Expr) (stores []ast.Expr) {
	for _, operand := range operands {
		if e := *operand; !isSimple(e) {
			v := t.temporary("held", e.Type(), e.Pos())
			stores = append(stores, assignmentOf(v.Ref(v.At), e))
			*operand = v.Ref(v.At)
		}
	}
	return stores
}

func (t *temporaries) temporary(name string, of *types.Type, at diag.Pos) *ast.Var {
	v := t.f.NewLocal(name, t.types.Qualify(of.Unqualified(), 0, types.Private), at)
	t.decls = append(t.decls, &ast.Decl{Located: ast.Located{At: at}, Var: v})
	return v
}

// declare puts the variables at the top of the function.
func (t *temporaries) declare() {
	if t.decls != nil {
		t.f.Body.Stmts = slices.Insert(t.f.Body.Stmts, 0, t.decls...)
	}
}

func assignmentOf(object, value ast.Expr) *ast.Assign {
	return &ast.Assign{Typed: ast.Typed{T: object.Type().Unqualified(), At: value.Pos()}, X: object, Y: value}
}

// afterAll gives value, once the effects have been evaluated in order.
func afterAll(effects []ast.Expr, value ast.Expr) ast.Expr {
	if len(effects) == 0 {
		return value
	}
	last := len(effects) - 1
	typed := ast.Typed{T: value.Type().Unqualified(), At: value.Pos()}
	return &ast.Comma{Typed: typed, X: afterAll(effects[:last], effects[last]), Y: value}
}
