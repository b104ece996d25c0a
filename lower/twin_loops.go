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

func mayLoop(arm ast.Node) bool {
	return arm != nil && hasWithin(smallLoop, arm, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.Loop, *ast.Call, *ast.Label:
			return true
		}
		return false
	})
}

// separateTwins starts the first arm of an uneven if statement. A way round it, never taken, cures the fault.
func (f *function) separateTwins(s *ast.If, end blockID) {
	if s.Else == nil || f.isDead() || !f.target.MayRunOn(target.IntelCPU) || !mayLoop(s.Then) || !mayLoop(s.Else) {
		return
	}
	start, arm, t := f.region(), f.newBlock(), types.Basic(types.UInt)
	f.branchOn(f.nonZero(f.hiddenZero(t), t), end, arm)
	f.join(arm, start)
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

// keepInLoop gives the uneven condition e, whose value is holds, in a form that seems to change from round to round.
func (f *function) keepInLoop(e ast.Expr, holds spirv.ID) spirv.ID {
	l := &f.innerLoop
	if l.Loop == nil || !f.target.MayRunOn(target.IntelCPU) {
		return holds
	}
	if l.changed == nil {
		l.survey()
	}
	const depth = 2
	if l.isLarge || l.varies(e, depth) {
		return holds
	}
	t := types.Basic(types.UInt)
	zeros := f.newVariable(f.typeOf(t))
	sum := f.binary(ast.Add, f.read(zeros), f.hiddenZero(t), t)
	f.write(zeros, sum)
	return f.op(spirv.OpLogicalNotEqual, f.boolType(1), holds, f.nonZero(sum, t))
}
