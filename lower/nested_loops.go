package lower

// PoCL takes a loop that all work-items enter to be one that they all repeat, and so runs the loops inside it in step
// for the whole group, also for work-items that have left. It does not if they seem to choose whether to enter.

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
)

// enterDivergently puts a way round the loop s, never taken, if it holds another and work-items may leave it apart.
func (f *function) enterDivergently(s *ast.Loop, exit blockID) {
	if f.isDead() || !f.target.MayRunOn(target.PoCL) || !hasWithin(smallLoop, s.Body, isLoop) || !f.endsDivergently(s) ||
		f.fn.Collective != builtins.NoScope && hasWithin(10*smallLoop, s.Body, isCollective) {
		return
	}
	size := f.types.SizeT()
	ids := f.input(spirv.BuiltInGlobalInvocationId, f.b.TypeVector(f.typeOf(size), 3))
	const last = 2 // Intel vectorises along the first dimension, and would lose speed
	id := f.op(spirv.OpCompositeExtract, f.typeOf(size), ids, last)
	f.bypass(f.compare(ast.Equal, id, f.sizeConst(-1), size), exit)
}

func (f *function) endsDivergently(s *ast.Loop) bool {
	return hasWithin(smallLoop, s.Body, func(n ast.Node) bool {
		f.foresee(n)
		choice, ok := n.(*ast.If)
		return ok && f.readsDivergent(choice.Cond) && hasWithin(smallLoop/10, choice, isExit)
	}) || s.Cond != nil && f.readsDivergent(s.Cond)
}
