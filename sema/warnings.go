package sema

import (
	"math"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// These warnings need only the expression at hand. Those that follow paths are in package flow.

// Guard starts code that runs only when cond is true, or false; with a nil cond it never runs.
// What it gives is for Unguard, which ends that code.
func (c *Checker) Guard(cond ast.Expr, runsWhen bool) (wasDead bool) {
	wasDead = c.dead
	k, ok := cond.(*ast.Const)
	c.dead = c.dead || cond == nil || ok && k.IsZero() == runsWhen
	return wasDead
}

// IsDead reports whether the current code can never run. [Checker.Unguard] goes back to that state.
func (c *Checker) IsDead() bool { return c.dead }

// Unguard ends the code that Guard started.
func (c *Checker) Unguard(wasDead bool) { c.dead = wasDead }

func (c *Checker) warnOfOperands(at diag.Pos, op ast.Op, x, y ast.Expr) {
	switch op {
	case ast.Div, ast.Rem:
		c.warnOfDivision(at, op, x, y)
	case ast.Less, ast.Greater, ast.LessEqual, ast.GreaterEqual:
		if inner := bareComparison(x); inner != ast.None {
			c.warnf(diag.WarnParentheses, at, "comparisons do not chain: '%s' compares the 0 or 1 that '%s' gives", op, inner).
				Span(ast.First(x), ast.Last(y))
		}
	case ast.And, ast.Or, ast.Xor:
		if inner := bareComparison(y); inner != ast.None && bareComparison(x) == ast.None {
			c.warnf(diag.WarnParentheses, at, "'%s' binds more tightly than '%s', so it is evaluated first", inner, op).
				Span(ast.First(x), ast.Last(y))
		}
	}
}

// bareComparison gives the operator of a comparison, folded or not, that has no parentheses around it.
func bareComparison(e ast.Expr) ast.Op {
	var t ast.Typed
	switch e := e.(type) {
	case *ast.Binary:
		t = e.Typed
	case *ast.Const:
		t = e.Typed
	}
	if t.Op.IsComparison() && !t.Parenthesized {
		return t.Op
	}
	return ast.None
}

func (c *Checker) warnOfDivision(at diag.Pos, op ast.Op, x, y ast.Expr) {
	if (op == ast.Div || op == ast.Rem) && isZero(y) && x.Type().Lane().IsInteger() && !c.dead {
		c.warnf(diag.WarnDivisionByZero, at, "division by zero").Span(ast.First(x), ast.Last(y))
	}
}

// warnOfLostValue reports a constant that does not fit an integer type as either a signed or an unsigned number.
func (c *Checker) warnOfLostValue(e ast.Expr, to *types.Type) {
	k, ok := e.(*ast.Const)
	if !ok || !to.IsInteger() || to.Kind == types.Bool || c.dead {
		return
	}
	if k.T.IsFloat() {
		if lowest, highest := integerRange(to); math.Trunc(k.Float()) < float64(lowest) || math.Trunc(k.Float()) > float64(highest) {
			c.warnf(diag.WarnConstantConversion, k.At, "%g is out of the range of '%s'", k.Float(), to.Unqualified())
		}
	} else if spare := int64(k.Bits) >> to.Bits(); to.Size() < k.T.Size() && spare != 0 && spare != -1 {
		c.warnf(diag.WarnConstantConversion, k.At, "conversion to '%s' changes %d to %d", to.Unqualified(), int64(k.Bits), int64(to.Wrap(k.Bits)))
	}
}

// warnOfBounds reports a constant index outside an array or a vector of type t.
// It lets pass the index just after the end, whose address may be taken, and a member of one element, which old code uses as a flexible one.
func (c *Checker) warnOfBounds(x ast.Expr, t *types.Type, index ast.Expr) {
	k, ok := index.(*ast.Const)
	if !ok || k.Bits < uint64(t.Len) || t.Len == types.Unsized || c.dead {
		return
	}
	if _, isMember := x.(*ast.Member); isMember && t.Len <= 1 {
		return
	}
	if k.Bits == uint64(t.Len) && c.takingAddress {
		return
	}
	c.warnf(diag.WarnArrayBounds, k.At, "index %d is outside '%s'", int64(k.Bits), t.Unqualified()).Span(ast.First(x), k.At)
}

// TakingAddress says that the operand of & is being read, or no longer is, and gives the earlier setting.
func (c *Checker) TakingAddress(taking bool) (was bool) {
	was, c.takingAddress = c.takingAddress, taking
	return was
}

func (c *Checker) warnOfUnusedValue(e ast.Expr) {
	switch e := e.(type) {
	case *ast.Binary:
		if e.Op.IsLogical() {
			return
		}
	case *ast.Const, *ast.Unary, *ast.VarRef, *ast.Index, *ast.Member, *ast.Swizzle, *ast.Deref, *ast.AddrOf:
	default:
		return
	}
	if e.Type().Quals&types.Volatile == 0 {
		c.warnf(diag.WarnUnusedValue, e.Pos(), "the value of this expression is not used").Span(ast.First(e), ast.Last(e))
	}
}

func (c *Checker) warnOfEscapingAddress(pointer ast.Expr) {
	for {
		switch e := pointer.(type) {
		case *ast.Convert:
			if pointer = e.X; pointer.Type().Kind != types.Array {
				continue
			}
		case *ast.AddrOf:
			pointer = e.X
		default:
			return
		}
		if v := ast.RootVar(pointer); v != nil && v.Type.Space == types.Private {
			c.warnf(diag.WarnReturnStackAddress, pointer.Pos(), "returning the address of a private variable, which ends with the call").
				Notef(v.At, "it is declared here")
		}
		return
	}
}

// checkFormat compares the arguments of printf with its format.
func (c *Checker) checkFormat(args []ast.Expr) {
	decayed, ok := args[0].(*ast.Convert)
	if !ok || !c.reporter.Enabled(diag.WarnFormat) {
		return
	}
	format, ok := decayed.X.(*ast.String)
	if !ok {
		return
	}
	values := make([]*types.Type, len(args)-1)
	for i, arg := range args[1:] {
		values[i] = arg.Type().Unqualified()
	}
	for _, problem := range builtins.CheckFormat(format.Value, values, c.target) {
		culprit := args[problem.Arg+1]
		c.warnf(diag.WarnFormat, culprit.Pos(), "%s", problem.Message).Span(ast.First(culprit), ast.Last(culprit))
	}
}
