package lower

// When work-items choose between two loops, Intel's vectoriser forgets the choice afterwards: a variable that each loop
// leaves the same for all its work-items gets one loop's value in all of them. The driver also makes such twins itself,
// by moving out of a small loop a choice that is the same in every round.

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/target"
	"github.com/oclcc/oclcc/types"
)

// smallLoop is in nodes of the tree. The driver was seen to copy loops of 160, and not of 300.
const smallLoop = 1000

func isLoop(n ast.Node) bool {
	switch n.(type) {
	case *ast.Loop, *ast.Call, *ast.Label:
		return true
	}
	return false
}

func isBranch(n ast.Node) bool {
	switch n.(type) {
	case *ast.If, *ast.Switch:
		return true
	}
	return isLoop(n)
}

// separateTwins starts an arm of an uneven if statement. A way round the arm, never taken, cures the fault.
func (f *function) separateTwins(arm, other ast.Node, end blockID) bool {
	if arm == nil || other == nil || f.isDead() || !f.target.MayRunOn(target.IntelCPU) ||
		!hasWithin(smallLoop, arm, isLoop) || !hasWithin(smallLoop, other, isBranch) {
		return false
	}
	start, rest, t := f.region(), f.newBlock(), types.Basic(types.UInt)
	f.branchOn(f.nonZero(f.hiddenZero(t), t), end, rest)
	f.join(rest, start)
	return true
}

// innerLoop is the loop around the current statement.
type innerLoop struct {
	*ast.Loop
	// changed has the variables that it assigns, once a condition has asked.
	changed map[*ast.Var]bool
	isLarge bool
}

// survey finds out what the loop changes. A store to a part may leave the other parts alone, so it does not count.
func (l *innerLoop) survey() {
	l.changed = map[*ast.Var]bool{}
	size := 0
	l.isLarge = hasWithin(smallLoop, l.Loop, func(n ast.Node) bool {
		var stored ast.Expr
		switch n := n.(type) {
		case *ast.Assign:
			stored = n.X
		case *ast.IncDec:
			stored = n.X
		}
		if ref, ok := stored.(*ast.VarRef); ok {
			l.changed[ref.Var] = true
		}
		size++
		return size == smallLoop
	})
}

// varies reports whether e depends on the round, through at most depth variables.
func (l *innerLoop) varies(e ast.Expr, depth int) bool {
	const nodes = 32
	return hasWithin(nodes, e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.VarRef:
			v := n.Var
			return l.changed[v] || depth > 0 && !v.Modified && v.Init != nil && l.varies(v.Init, depth-1)
		case *ast.BuiltinCall:
			return n.Overload.Shared != builtins.NoScope && n.Overload.Family != builtins.WorkItemQuery
		}
		return false
	})
}

// isSteady reports whether the driver may move a choice by e out of the loop around it.
func (f *function) isSteady(e ast.Expr) bool {
	l := &f.innerLoop
	if l.Loop == nil || !f.target.MayRunOn(target.IntelCPU) {
		return false
	}
	if l.changed == nil {
		l.survey()
	}
	const depth = 2
	return !l.isLarge && !l.varies(e, depth)
}

// unsteadyZero gives a zero that seems to change from round to round.
func (f *function) unsteadyZero(t *types.Type) spirv.ID {
	zeros := f.newVariable(f.typeOf(t))
	sum := f.binary(ast.Add, f.read(zeros), f.hiddenZero(t), t)
	f.write(zeros, sum)
	return sum
}

// keepInLoop gives the uneven condition e, whose value is holds, in a form that cannot be moved.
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
	if !ok || s.TestLast || !refersTo(test.X, counter) || !isCounter(counter.Ref(s.At)) || !f.readsUneven(test.Y) || !f.isSteady(test.Y) {
		return
	}
	p, t := f.variablePlace(counter), counter.Type.Unqualified()
	f.set(p, f.binary(ast.Add, f.get(p), f.unsteadyZero(t), t))
}
