package oclcc

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// A Constant is a name that a program gives to a value.
type Constant struct {
	// Kind is "macro", "enumerator" or "constant".
	Kind, Name string
	At         diag.Pos
	// Value is an initialiser of a static variable, as [ast.Var] describes it.
	Value ast.Expr
}

// Constants lists the macros that stand for a value, then the enumerators, then the variables that never change.
func (a *Analysis) Constants() []Constant {
	var list []Constant
	for _, m := range a.Macros {
		list = append(list, Constant{"macro", m.Name, m.At, m.Value})
	}
	for _, d := range a.Tree.Declared {
		if d.Type.Enum != nil && d.Type.Name == "" {
			for _, e := range d.Type.Enum.Values {
				list = append(list, Constant{"enumerator", e.Name, 0, &ast.Const{Typed: ast.Typed{T: d.Type}, Bits: uint64(e.Value)}})
			}
		}
	}
	for _, v := range a.Tree.Globals {
		if v.Name != "" && v.Init != nil && (v.Type.Space == types.Constant || v.Type.Quals&types.Const != 0) {
			list = append(list, Constant{"constant", v.Name, v.At, v.Init})
		}
	}
	return list
}
