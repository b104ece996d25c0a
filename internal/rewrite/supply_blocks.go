package rewrite

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// openBlocks turns each block into what its value already is, a generic pointer to its captures.
// Calling a block is a plain call from the start.
func (p *supplier) openBlocks() {
	pointer := p.types.PointerIn(types.Basic(types.Void), types.Generic)
	opened := func(t *types.Type) *types.Type {
		if t.Kind != types.Block {
			return t
		}
		return p.types.Qualify(pointer, t.Quals, t.Space)
	}
	p.editBodies(func(n ast.Node) ast.Node {
		switch n := n.(type) {
		case *ast.Decl:
			if !n.Var.IsStatic() {
				n.Var.Type = opened(n.Var.Type)
			}
		case *ast.CapturedBlock:
			return n.X
		case *ast.BlockLit:
			if n.Captures.IsStatic() {
				// It captures nothing, so nothing reads through its pointer.
				return constantOf(pointer, 0, n.At)
			}
			return convertedTo(pointer, p.addressOfCaptures(n))
		case *ast.VarRef:
			if n.T.Kind == types.Block && n.Var.IsStatic() {
				return constantOf(pointer, 0, n.At)
			}
		}
		if e, ok := n.(ast.Expr); ok && e.Type().Kind == types.Block {
			ast.Retype(e, opened(e.Type()))
		}
		return n
	})
}

func (p *supplier) addressOfCaptures(block *ast.BlockLit) ast.Expr {
	t := block.Captures.Type
	if p.captures == nil {
		p.captures = map[*types.Record]bool{}
	}
	p.captures[t.Record] = true
	literal := &ast.CompoundLit{Typed: ast.Typed{T: t, At: block.At}, Var: block.Captures}
	return &ast.AddrOf{Typed: ast.Typed{T: p.types.Pointer(t), At: block.At}, X: literal}
}
