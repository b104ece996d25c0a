package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// openBlocks turns each block into what its value already is, a generic pointer to its captures.
// Calling a block is a plain call from the start.
func (p *supplier) openBlocks() {
	enqueued := p.enqueuedBlocks()
	for _, f := range p.program.Funcs {
		p.openBlocksIn(f, enqueued)
	}
	p.dropUnusedStatics()
}

func (p *supplier) openBlocksIn(f *ast.Func, enqueued map[*ast.BuiltinCall]*ast.BlockLit) {
	pointer := p.types.PointerIn(types.Basic(types.Void), types.Generic)
	opened := func(t *types.Type) *types.Type {
		if t.Kind != types.Block {
			return t
		}
		return p.types.Qualify(pointer, t.Quals, t.Space)
	}
	editBottomUp(f, func(n ast.Node) ast.Node {
		switch n := n.(type) {
		case *ast.BuiltinCall:
			if enqueued[n] != nil {
				return p.enqueueCopy(f, n, enqueued[n])
			}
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

func blockParameter(call *ast.BuiltinCall) int {
	return slices.IndexFunc(call.Overload.Params, func(t *types.Type) bool { return t.Kind == types.Block })
}

// enqueuedBlocks finds the literal of each block that a builtin takes, if the driver has such builtins.
func (p *supplier) enqueuedBlocks() map[*ast.BuiltinCall]*ast.BlockLit {
	if p.target.Supplies(target.DeviceEnqueue) {
		return nil
	}
	found := map[*ast.BuiltinCall]*ast.BlockLit{}
	p.editBodies(func(n ast.Node) ast.Node {
		if call, ok := n.(*ast.BuiltinCall); ok && blockParameter(call) >= 0 {
			found[call] = ast.BlockOf(call.Args[blockParameter(call)])
		}
		return n
	})
	return found
}

// enqueueCopy gives the call a literal again, whose Captures is a variable that has just been copied from the block's.
func (p *supplier) enqueueCopy(f *ast.Func, call *ast.BuiltinCall, block *ast.BlockLit) ast.Expr {
	arg := &call.Args[blockParameter(call)]
	pointer, made := *arg, &ast.BlockLit{Typed: ast.Typed{T: call.Overload.Params[blockParameter(call)], At: block.At}, Func: block.Func, Captures: block.Captures}
	if *arg = made; block.Captures.IsStatic() {
		return afterEffectsOf(pointer, call)
	}
	copied := f.NewLocal("captured", block.Captures.Type, call.At)
	declared := *copied
	declared.Init, made.Captures = p.objectAt(p.inSpace(copied.Type, types.Generic), pointer), copied
	at := ast.Located{At: call.At}
	body := &ast.Block{Located: at, Stmts: []ast.Node{&ast.Decl{Located: at, Var: &declared}}}
	return &ast.StmtExpr{Typed: call.Typed, Body: body, Value: call}
}
