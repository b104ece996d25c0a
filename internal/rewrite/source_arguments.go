package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// copyArguments makes a kernel work on a copy of each struct argument that it may write.
// PoCL gives all the work-items of a group the same one.
func (p *supplier) copyArguments() {
	for _, f := range p.program.Funcs {
		if !f.IsKernel || f.Body == nil {
			continue
		}
		for i, v := range f.Params {
			if !v.Type.IsRecord() || v.Type.Quals&types.Const != 0 || !v.Modified && !v.AddressTaken {
				continue
			}
			argument := f.NewLocal(v.Name+"_argument", v.Type, v.At)
			argument.Index, v.Index = v.Index, argument.Index
			argument.IsParam, v.IsParam = true, false
			f.Params[i], v.Init = argument, argument.Ref(v.At)
			f.Body.Stmts = slices.Insert(f.Body.Stmts, 0, ast.Node(&ast.Decl{Located: ast.Located{At: v.At}, Var: v}))
		}
	}
}
