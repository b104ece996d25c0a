package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// Range is the end of a designator [first ... last]. The zero Range stands for a designator that is none.
type Range struct {
	last  ast.Expr
	depth int
}

// Range reads the end of a range, after [Initializer.Element] has read its start.
func (init *Initializer) Range(last ast.Expr) Range { return Range{last, len(init.stack)} }

// Repeat gives the other elements of a range the value that has just been read for the first.
func (init *Initializer) Repeat(r Range) {
	if r.last == nil || r.depth > len(init.stack) {
		return
	}
	c, f := init.c, &init.stack[r.depth-1]
	last, ok := c.IntegerConstant(r.last, "the index in a designator")
	switch {
	case !ok || f.t.Kind != types.Array || f.current == excess:
		return
	case last < f.current || last >= f.length():
		c.reject(r.last, "the range from %d to %d is empty, or ends outside '%s'", f.current, last, f.t.Unqualified())
		return
	case len(init.stack) > r.depth:
		c.reject(r.last, "the value of a range must be a whole element, in braces if it has parts")
		return
	}
	init.leaveTable()
	value := *init.slot()
	for f.current < last && init.prepareToCopy(value) {
		f.current, f.next = f.current+1, f.current+2
		*init.slot() = ast.CloneExpr(value)
	}
}

// prepareToCopy counts and orders the parts of a value, and reports whether copies of it would have no effects.
func (init *Initializer) prepareToCopy(value ast.Expr) bool {
	ok := value != nil
	ast.Inspect(value, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.InitList:
			init.order(n)
		case *ast.Call, *ast.BuiltinCall, *ast.Assign, *ast.IncDec, *ast.StmtExpr, *ast.CompoundLit, *ast.BlockLit:
			if ok {
				init.c.errorf(n.Pos(), "the value of a range cannot have calls, assignments or objects of its own; put it in a variable")
			}
			ok = false
		}
		ok = ok && init.c.countInitializer(n.Pos())
		return ok
	})
	return ok
}
