package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// receiveArguments makes a kernel take an argument in one variable and work on another where a driver needs that:
// for a type that OpenCL C 1.2 forbids there, and for a struct that the kernel may write, as PoCL gives all the
// work-items of a group the same one.
func (p *supplier) receiveArguments() {
	retyped := map[*ast.Func]bool{}
	for _, f := range p.program.Funcs {
		if !f.IsKernel || f.Body == nil {
			continue
		}
		for i, v := range f.Params {
			passed := p.passedAs(v.Type)
			isWritten := v.Type.IsRecord() && v.Type.Quals&types.Const == 0 && (v.Modified || v.AddressTaken)
			if passed == v.Type && !isWritten {
				continue
			}
			retyped[f] = retyped[f] || passed != v.Type
			argument := f.NewLocal(v.Name+"_argument", passed, v.At)
			argument.Index, v.Index = v.Index, argument.Index
			argument.IsParam, v.IsParam = true, false
			f.Params[i], v.Init = argument, withSameBits(v.Type, argument.Ref(v.At))
			f.Body.Stmts = slices.Insert(f.Body.Stmts, 0, ast.Node(&ast.Decl{Located: ast.Located{At: v.At}, Var: v}))
		}
	}
	if len(retyped) == 0 {
		return
	}
	p.editBodies(func(n ast.Node) ast.Node {
		if call, ok := n.(*ast.Call); ok && retyped[call.Func] {
			for i, param := range call.Func.Params {
				call.Args[i] = withSameBits(param.Type, call.Args[i])
			}
		}
		return n
	})
}

// passedAs gives a type of the same size that every driver allows a kernel's parameter.
func (p *supplier) passedAs(t *types.Type) *types.Type {
	var made *types.Type
	switch {
	case t.Kind == types.Pointer && t.Elem.Innermost().Kind == types.Pointer:
		made = p.types.Pointer(p.types.Qualify(types.Basic(types.Void), t.Elem.Quals&^types.Restrict, t.Elem.Space))
	case t.IsRecord() && (t.Holds(types.Pointer) || t.Holds(types.Half)):
		made = bytesLike(p.types, t, "oclcc_argument")
	default:
		return t
	}
	return p.types.Qualify(made, t.Quals, t.Space)
}

func withSameBits(t *types.Type, e ast.Expr) ast.Expr {
	if t.IsRecord() && !types.Same(t, e.Type()) {
		return &ast.Reinterpret{Typed: ast.Typed{T: t.Unqualified(), At: e.Pos()}, X: e}
	}
	return convertedTo(t, e)
}
