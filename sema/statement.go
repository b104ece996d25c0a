package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Block gives a block of the statements, which it copies.
func (c *Checker) Block(at, end diag.Pos, stmts []ast.Node) *ast.Block {
	n := c.blocks.New()
	n.At, n.End, n.Stmts = at, end, c.stmts.Copy(stmts)
	return n
}

// Effect checks an expression that is evaluated only for its effects.
func (c *Checker) Effect(e ast.Expr) ast.Expr {
	if _, isAssignment := e.(*ast.Assign); isAssignment {
		return e
	}
	if c.region == nil {
		c.warnOfUnusedValue(e)
	}
	return c.discard(e)
}

// If gives an if statement, or the branch that a constant condition picks. otherwise may be nil.
func (c *Checker) If(at diag.Pos, cond ast.Expr, then, otherwise ast.Node) ast.Node {
	if k, ok := cond.(*ast.Const); ok {
		taken, skipped := then, otherwise
		if k.IsZero() {
			taken, skipped = otherwise, then
		}
		if taken == nil {
			taken = c.Block(at, at, nil)
		}
		if !c.fn.entrances.In(skipped) {
			return taken
		}
	}
	return &ast.If{Located: ast.Located{At: at}, Cond: cond, Then: then, Else: otherwise}
}

// BeginLoop starts the body of a loop.
func (c *Checker) BeginLoop() { c.fn.loops++ }

// EndLoop ends the body of a loop.
func (c *Checker) EndLoop() { c.fn.loops-- }

// Break checks a break statement.
func (c *Checker) Break(at diag.Pos) ast.Node {
	if c.fn.loops == 0 && len(c.fn.switches) == 0 {
		c.errorf(at, "'break' is not in a loop or a switch")
	}
	return &ast.Break{Located: ast.Located{At: at}}
}

// Continue checks a continue statement.
func (c *Checker) Continue(at diag.Pos) ast.Node {
	if c.fn.loops == 0 {
		c.errorf(at, "'continue' is not in a loop")
	}
	return &ast.Continue{Located: ast.Located{At: at}}
}

// BeginStmtExpr starts the block of ({ ... }), and reports whether one may be here.
func (c *Checker) BeginStmtExpr(at diag.Pos) bool {
	if c.fn == nil {
		c.errorf(at, "a statement expression is allowed only in a function")
		return false
	}
	c.region = &region{outer: c.region}
	return true
}

// EndStmtExpr gives the statement expression with the given body.
func (c *Checker) EndStmtExpr(body *ast.Block) ast.Expr {
	c.region = c.region.outer
	n := &ast.StmtExpr{Typed: typed(types.Basic(types.Void), body.At), Body: body}
	if last := len(body.Stmts) - 1; last >= 0 {
		if value, ok := body.Stmts[last].(ast.Expr); ok && value.Type().Kind != types.Void {
			if value.Type().Kind == types.Block {
				return c.reject(value, "a statement expression cannot give a block")
			}
			n.T, n.Value, body.Stmts = value.Type().Unqualified(), value, body.Stmts[:last]
		}
	}
	return n
}
