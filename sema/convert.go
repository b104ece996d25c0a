package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// value prepares e for a use of its value (C99 6.3.2.1): an array decays, and a
// const variable with a constant initialiser becomes that constant.
func (c *Checker) value(e ast.Expr) (ast.Expr, *types.Type) {
	t := e.Type()
	if t.Quals&types.Const == 0 && t.Space != types.Constant && plainKinds&(1<<t.Kind) != 0 {
		return e, t
	}
	e = c.unusualValue(e, t)
	return e, e.Type()
}

// plainKinds are those whose values need no preparation.
const plainKinds = ^uint32(1<<types.Array | 1<<types.Function | 1<<types.Atomic | 1<<types.Half | 1<<types.Struct | 1<<types.Union)

func (c *Checker) unusualValue(e ast.Expr, t *types.Type) ast.Expr {
	switch {
	case t.Kind == types.Array:
		markAddressTaken(e)
		return c.convertNode(e, c.types.PointerIn(t.Elem, max(t.Space, types.Private)))
	case t.Kind == types.Function:
		return c.reject(e, "a function can only be called: OpenCL C has no function pointers")
	case t.Kind == types.Atomic:
		return c.reject(e, "an object of type '%s' can only be used through the atomic functions", t.Unqualified())
	case t.Kind == types.Half && t.Space != types.NoSpace && !c.target.Has(target.FP16):
		return c.reject(e, "reading a half needs %s; vload_half does not", c.target.Explain(target.FP16))
	case t.IsRecord() && !t.IsComplete():
		return c.reject(e, "type '%s' is incomplete", t.Unqualified())
	}
	if ref, ok := e.(*ast.VarRef); ok && isImmutable(t) {
		if k, ok := ref.Var.Init.(*ast.Const); ok && t.IsArithmetic() {
			return c.constant(t.Unqualified(), ref.At, k.Bits)
		}
	}
	return e
}

// isImmutable reports whether an object of type t keeps its initial value.
func isImmutable(t *types.Type) bool {
	return (t.Quals&types.Const != 0 || t.Space == types.Constant) && t.Quals&types.Volatile == 0
}

func markAddressTaken(e ast.Expr) {
	if v := ast.RootVar(e); v != nil {
		v.AddressTaken = true
	}
}

// rvalue gives e's value in a form that cannot be assigned to.
func (c *Checker) rvalue(e ast.Expr) ast.Expr {
	if ast.IsLvalue(e) {
		return c.convertNode(e, e.Type().Unqualified())
	}
	return e
}

func (c *Checker) convertNode(e ast.Expr, to *types.Type) *ast.Convert {
	n := c.converts.New()
	n.T, n.At, n.X = to, e.Pos(), e
	return n
}

// convert changes the value e to a type that it is known to be convertible to.
func (c *Checker) convert(e ast.Expr, to *types.Type) ast.Expr {
	from := e.Type()
	if types.Same(from, to) {
		return e
	}
	to = to.Unqualified()
	if to.Kind == types.Vector {
		return c.convertNode(c.convert(e, to.Elem), to)
	}
	if k, ok := e.(*ast.Const); ok && c.foldConvert(k, to) {
		return k
	}
	if from.Kind == types.Bool && to.Kind == types.Pointer {
		e = c.convert(e, c.types.SizeT())
	}
	return c.convertNode(e, to)
}

// widen is convert for a cast or an assignment, where true fills the lanes of an integer vector with ones.
func (c *Checker) widen(e ast.Expr, to *types.Type) ast.Expr {
	if to.Kind == types.Vector && to.Elem.IsInteger() && e.Type().Kind == types.Bool {
		e = c.Unary(e.Pos(), ast.Neg, e)
	}
	return c.convert(e, to)
}

// promoted gives the type that the integer promotions give t.
func promoted(t *types.Type) *types.Type {
	if t.IsInteger() && t.Kind < types.Int {
		return types.Basic(types.Int)
	}
	return t.Unqualified()
}

// common gives the higher in rank of two numbers' types. Long holds every uint, so Kind has the order of C99 6.3.1.8.
func common(x, y *types.Type) *types.Type {
	if y.Kind > x.Kind {
		return y.Unqualified()
	}
	return x.Unqualified()
}

func isZero(e ast.Expr) bool {
	k, ok := e.(*ast.Const)
	return ok && k.Bits == 0 && k.T.IsInteger()
}

// isNull reports whether e is 0 or NULL, which convert to a pointer into any address space.
func (c *Checker) isNull(e ast.Expr) bool {
	k, ok := e.(*ast.Const)
	return ok && k.Bits == 0 && (k.T.IsInteger() || k.T.Kind == types.Pointer && k.T.Elem.Kind == types.Void && k.T.Elem.Space == c.pointee)
}

// use is a place where a value is converted as if by assignment. It is the verb of a message.
type use string

const (
	assigning    use = "assign"
	initializing use = "initialise"
	passing      use = "pass"
	returning    use = "return"
)

func (u use) describe(from, to *types.Type) string {
	f, t := "'"+from.Unqualified().String()+"'", "'"+to.Unqualified().String()+"'"
	switch u {
	case assigning:
		return "assign " + f + " to " + t
	case initializing:
		return "initialise " + t + " with " + f
	case passing:
		return "pass " + f + " to a parameter of type " + t
	}
	return "return " + f + " from a function that returns " + t
}

// assignable converts e as assignment does (C99 6.5.16.1).
func (c *Checker) assignable(e ast.Expr, to *types.Type, u use) ast.Expr {
	e, from := c.value(e)
	switch {
	case types.Same(from, to):
		return e
	case to.Kind == types.Invalid:
		return Bad(e.Pos())
	case from.IsArithmetic() && to.Lane().IsArithmetic():
		c.warnOfLostValue(e, to.Lane())
		return c.widen(e, to)
	case from.Kind == types.Pointer && to.Kind == types.Bool:
		return c.convert(e, to)
	case c.isNull(e) && hasNull(to):
		return c.constant(to.Unqualified(), e.Pos(), 0)
	case from.Kind == types.Pointer && to.Kind == types.Pointer:
		return c.assignablePointer(e, to, u)
	case from.IsArithmetic() && to.IsPieced():
		return c.piecedLiteral(e.Pos(), to, e)
	case from.IsInteger() && to.Kind == types.Sampler:
		return c.sampler(e, to)
	}
	return c.reject(e, "cannot %s%s", u.describe(from, to), conversionHint(from, to))
}

func hasNull(t *types.Type) bool {
	return t.Kind == types.Pointer || t.Kind == types.Event || t.Kind == types.ClkEvent || t.Kind == types.Queue
}

func conversionHint(from, to *types.Type) string {
	switch {
	case from.Kind == types.Vector && to.Kind == types.Vector && from.Len == to.Len:
		return "; use convert_" + to.Bare().String()
	case from.Kind == types.Pointer && to.IsInteger(), from.IsInteger() && to.Kind == types.Pointer:
		return " without a cast"
	}
	return ""
}

func (c *Checker) assignablePointer(e ast.Expr, to *types.Type, u use) ast.Expr {
	from := e.Type()
	f, t := from.Elem, to.Elem
	var warning diag.Warning
	var reason string
	switch rank := types.Rank(from, to, false); {
	case !t.Space.Contains(f.Space):
		return c.reject(e, "cannot %s: it would change the address space from %s to %s", u.describe(from, to), f.Space, t.Space)
	case !sameNestedSpaces(f, t):
		return c.reject(e, "cannot %s: it would change the address space of a nested pointer", u.describe(from, to))
	case rank < types.Unsound:
		return c.convert(e, to)
	case rank == types.Impossible && (f.Kind != types.Invalid && t.Kind != types.Invalid):
		warning, reason = diag.WarnIncompatiblePointerTypes, "they point to different types"
	case types.DifferInSign(f, t):
		warning, reason = diag.WarnPointerSign, "they point to types of different sign"
	default:
		warning, reason = diag.WarnDiscardedQualifiers, "it drops '"+(f.Quals&^t.Quals).String()+"'"
	}
	if c.reporter.Enabled(warning) {
		c.warnf(warning, e.Pos(), "it is unsafe to %s: %s", u.describe(from, to), reason).Span(ast.First(e), ast.Last(e))
	}
	return c.convert(e, to)
}

func sameNestedSpaces(a, b *types.Type) bool {
	for ; a.Kind == types.Pointer && b.Kind == types.Pointer; a, b = a.Elem, b.Elem {
		if a.Elem.Space != b.Elem.Space {
			return false
		}
	}
	return true
}

// Cast checks (to)e.
func (c *Checker) Cast(at diag.Pos, to *types.Type, e ast.Expr) ast.Expr {
	to = to.Unqualified()
	if to.Kind == types.Void {
		return &ast.Convert{Typed: ast.Typed{T: to, At: at, Explicit: true}, X: c.discard(e)}
	}
	e, from := c.value(e)
	switch {
	case to.Kind == types.Invalid || from.Kind == types.Invalid:
		return Bad(at)
	case to.Kind == types.Half && !c.require(target.FP16, at, "a cast to half"):
		return Bad(at)
	case types.Same(from, to):
		if to.Kind == types.Block {
			return e
		}
	case c.isNull(e) && hasNull(to), from.IsInteger() && to.Kind == types.Sampler, from.IsArithmetic() && to.IsPieced():
		return c.assignable(e, to, initializing)
	case from.Kind == types.Pointer && to.Kind == types.Pointer:
		if f, t := from.Elem.Space, to.Elem.Space; !f.Contains(t) && !t.Contains(f) {
			return c.rejectAt(at, e, e, "cannot cast '%s' to '%s': it would change the address space from %s to %s", from.Unqualified(), to, f, t)
		}
	case from.IsArithmetic() && to.Lane().IsArithmetic():
	case from.Kind == types.Pointer && to.IsInteger(), from.IsInteger() && to.Kind == types.Pointer:
	default:
		return c.rejectAt(at, e, e, "cannot cast '%s' to '%s'%s", from.Unqualified(), to, conversionHint(from, to))
	}
	result := c.widen(e, to)
	if k, ok := result.(*ast.Const); ok {
		k.T = to
		return k
	}
	if result == e {
		result = c.convertNode(e, to)
	}
	n := result.(*ast.Convert)
	n.At, n.Explicit = at, true
	return n
}

// discard prepares e to be evaluated only for its effects.
func (c *Checker) discard(e ast.Expr) ast.Expr {
	e, _ = c.value(e)
	return e
}

// Condition checks that e can be compared with zero.
func (c *Checker) Condition(e ast.Expr) ast.Expr {
	e, t := c.value(e)
	switch {
	case t.Kind == types.Vector:
		return c.reject(e, "a condition must be a scalar, not '%s'; use any() or all()", t.Unqualified())
	case !t.IsScalar():
		return c.reject(e, "a condition must be a number or a pointer, not '%s'", t.Unqualified())
	}
	if a, ok := e.(*ast.Assign); ok && a.Op == ast.None && !a.Parenthesized {
		c.warnf(diag.WarnParentheses, a.At, "an assignment is used as a condition").Span(ast.First(a), ast.Last(a)).
			Notef(a.At, "use '==' to compare, or add parentheses to keep the assignment")
	}
	return e
}
