package lower

// When work-items choose between two loops, Intel's vectoriser forgets the choice afterwards: a variable that each loop
// leaves the same for all its work-items gets one loop's value in all of them. The driver also makes such twins itself,
// by moving out of a small loop a choice that is the same in every round.

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// smallLoop is in nodes of the tree, and is several times the most that the driver was seen to copy.
const smallLoop = 1000

// separateTwins starts an arm of a divergent if statement. A way round the arm, never taken, cures the fault.
func (f *function) separateTwins(arm, other ast.Node, end blockID) {
	if arm == nil || other == nil || f.isDead() || !f.target.MayRunOn(target.IntelCPU) ||
		!hasWithin(smallLoop, arm, isLoop) || !hasWithin(smallLoop, other, isBranch) {
		return
	}
	t := types.Basic(types.UInt)
	f.bypass(f.nonZero(f.hiddenZero(t), t), end)
}

// isSteady reports whether the driver may do harm by moving a choice by e out of the loop around it.
func (f *function) isSteady(e ast.Expr) bool {
	l := &f.innerLoop
	if l.Loop == nil || !f.target.MayRunOn(target.IntelCPU) {
		return false
	}
	if l.changed == nil {
		f.survey(l)
	}
	const depth = 2
	return !l.isLarge && l.leavesEven && !l.varies(e, depth)
}

// unsteadyZero gives a zero that seems to change from round to round.
func (f *function) unsteadyZero(t *types.Type) spirv.ID {
	zeros := f.newVariable(f.typeOf(t))
	sum := f.binary(ast.Add, f.read(zeros), f.hiddenZero(t), t)
	f.write(zeros, sum)
	return sum
}

// keepInLoop gives the divergent condition e, whose value is holds, in a form that cannot be moved.
func (f *function) keepInLoop(e ast.Expr, holds spirv.ID) spirv.ID {
	if !f.isSteady(e) {
		return holds
	}
	t := types.Basic(types.UInt)
	return f.op(spirv.OpLogicalNotEqual, f.boolType(1), holds, f.nonZero(f.unsteadyZero(t), t))
}

// keepEntryInLoop does the same for the choice of whether to enter the loop s, which has just set its counter.
func (f *function) keepEntryInLoop(s *ast.Loop) {
	test, ok := s.Cond.(*ast.Binary)
	counter, _ := counterOf(s.Init)
	if !ok || !refersTo(test.X, counter) || !counter.Modified || !isCounter(counter.Ref(s.At)) {
		return
	}
	if f.readsDivergent(test.Y) && f.isSteady(test.Y) {
		p, t := f.variablePlace(counter), counter.Type.Unqualified()
		f.set(p, f.binary(ast.Add, f.get(p), f.unsteadyZero(t), t))
	}
}
