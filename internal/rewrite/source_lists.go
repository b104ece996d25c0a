package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/types"
)

// longestStoredList is the most bytes of an array's initialiser that clang always stores one by one.
const longestStoredList = 16

// storeLists keeps a driver from copying a constant array into a compound literal, or into a variable whose other
// parts are not constant. NVIDIA's reads it from the wrong address space.
func (p *supplier) storeLists() {
	p.editBodies(func(n ast.Node) ast.Node {
		switch n := n.(type) {
		case *ast.CompoundLit:
			if !n.Var.IsStatic() {
				storeOneByOne(n.Var.Init)
			}
		case *ast.Decl:
			if !n.Var.IsStatic() && n.Var.Init != nil && !isConstantData(n.Var.Init) {
				storeOneByOne(n.Var.Init)
			}
		}
		return n
	})
}

func storeOneByOne(init ast.Expr) {
	list, ok := init.(*ast.InitList)
	if !ok || len(list.Elems) == 0 {
		return
	}
	for _, elem := range list.Elems {
		storeOneByOne(elem.Value)
	}
	if t := list.T; t.Kind == types.Array && (list.Elems[len(list.Elems)-1].Index+1)*t.Elem.Size() > longestStoredList && isConstantData(list) {
		hideOneNumber(list)
	}
}

// hideOneNumber has the first number in a list made at run time, and reports whether there is one.
func hideOneNumber(list *ast.InitList) bool {
	for i, elem := range list.Elems {
		if inner, ok := elem.Value.(*ast.InitList); ok && hideOneNumber(inner) {
			return true
		}
		if lane := elem.Value.Type().Lane(); lane.IsArithmetic() && lane.Kind != types.Bool {
			list.Elems[i].Value = madeAtRunTime(elem.Value)
			return true
		}
	}
	return false
}

func isConstantData(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Const, *ast.String:
		return true
	case *ast.Convert:
		return isConstantData(e.X)
	case *ast.VectorLit:
		return !slices.ContainsFunc(e.Parts, func(part ast.Expr) bool { return !isConstantData(part) })
	case *ast.InitList:
		return !slices.ContainsFunc(e.Elems, func(elem ast.Init) bool { return !isConstantData(elem.Value) })
	}
	return false
}

// madeAtRunTime passes a number or a vector through a conversion that changes nothing, and that no front end folds.
func madeAtRunTime(e ast.Expr) ast.Expr {
	t := e.Type().Bare()
	identity := &builtins.Overload{Function: builtins.Lookup("convert_" + t.String()), Params: []*types.Type{t}, Result: t}
	return &ast.BuiltinCall{Typed: ast.Typed{T: t, At: e.Pos()}, Overload: identity, Args: []ast.Expr{e}}
}
