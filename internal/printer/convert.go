package printer

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// visible skips the conversions that change nothing in the text's types, such as the decay of an array.
func visible(e ast.Expr) ast.Expr {
	for {
		c, ok := e.(*ast.Convert)
		if !ok {
			return e
		}
		from := c.X.Type()
		switch {
		case from.Kind == types.Array && c.T.Kind == types.Pointer:
			if !keepsPointee(from.Elem, c.T.Elem) || qualsOf(from.Elem) != qualsOf(c.T.Elem) {
				return e
			}
		case !sameSpelling(from, c.T), from.Kind == types.Pointer && from.Elem.Align() != c.T.Elem.Align():
			return e
		case c.Explicit && from.IsFloat():
			// The cast rounds, where the driver might otherwise keep a wider result.
			return e
		}
		e = c.X
	}
}

// keepsPointee reports whether a change of a pointer's target does no more than add qualifiers.
func keepsPointee(from, to *types.Type) bool {
	return sameSpelling(from, to) && from.Align() == to.Align() && keepsAccess(from, to) &&
		(from.Kind != types.Array || qualsOf(from) == qualsOf(to))
}

func keepsAccess(from, to *types.Type) bool {
	return from.Space == to.Space && qualsOf(from)&^qualsOf(to) == 0
}

// implicit gives the operand of a conversion between numbers that the user did not write, and any other e itself.
// An int constant stands in for another of the same value.
func implicit(e ast.Expr) ast.Expr {
	switch x := e.(type) {
	case *ast.Convert:
		if !x.Explicit && x.T.IsArithmetic() && x.X.Type().IsArithmetic() {
			return x.X
		}
	case *ast.Const:
		fits := x.Bits < firstHexadecimal || x.T.IsSigned() && int64(x.Bits) == int64(int32(x.Bits))
		if x.T.IsInteger() && x.T.Kind != types.Int && x.T.Kind != types.Bool && fits {
			return intConstant(x.Bits)
		}
	}
	return e
}

func intConstant(bits uint64) *ast.Const {
	return &ast.Const{Typed: ast.Typed{T: types.Basic(types.Int)}, Bits: bits}
}

// assigned writes e where C converts it to its own type as if by assignment.
func (p *printer) assigned(e ast.Expr) {
	switch x := e.(type) {
	case *ast.Convert:
		e = lessQualified(x)
		if from := x.X.Type(); !x.Explicit && changesPointer(x) && keepsAccess(from.Elem, x.T.Elem) &&
			(from.Elem.Kind == types.Void || x.T.Elem.Kind == types.Void) {
			e = x.X
		}
	case *ast.Const:
		e = withoutNullCast(x)
	}
	p.needFor(e.Type())
	p.exact(implicit(e))
}

func changesPointer(c *ast.Convert) bool {
	from := c.X.Type()
	return c.T.Kind == types.Pointer && (from.Kind == types.Pointer || from.Kind == types.Array)
}

// lessQualified skips the conversions that only add qualifiers to what a pointer points to.
func lessQualified(e ast.Expr) ast.Expr {
	for {
		c, ok := e.(*ast.Convert)
		if !ok || !changesPointer(c) || !keepsPointee(c.X.Type().Elem, c.T.Elem) {
			return e
		}
		e = c.X
	}
}

func withoutNullCast(e ast.Expr) ast.Expr {
	if c, ok := e.(*ast.Const); ok && c.T.Kind == types.Pointer && c.Bits == 0 {
		return intConstant(0)
	}
	return e
}

// promoted gives what to write for e where C applies the integer promotions.
func promoted(e ast.Expr) ast.Expr {
	if x := implicit(e); e.Type().Kind == types.Int && x.Type().Kind < types.Int {
		return x
	}
	return e
}

// variadic gives what to write for e where C applies the default argument promotions.
func variadic(e ast.Expr) ast.Expr {
	if x := implicit(e); e.Type().Kind == types.Double && x.Type().Kind == types.Float {
		return x
	}
	return promoted(e)
}

// offset gives what to write for an integer whose value matters and whose type does not.
func offset(e ast.Expr) ast.Expr {
	if c, ok := e.(*ast.Const); ok {
		return implicit(c)
	}
	if x := implicit(e); x.Type().Kind != types.Char {
		// Drivers warn of a char as a subscript.
		return promoted(e)
	}
	return e
}

// operands gives what to write for the operands of a binary operator.
func operands(op ast.Op, x, y ast.Expr) (ast.Expr, ast.Expr) {
	t := x.Type()
	switch {
	case op.IsLogical():
		return x, y
	case op.IsShift():
		return promoted(x), rightOperand(op, t, y)
	case t.Kind == types.Vector && splatted(y) == y:
		return splatted(x), y
	}
	if _, isConst := x.(*ast.Const); isConst && rightOperand(op, t, y) != y {
		// A suffix is shorter than a cast.
		return x, rightOperand(op, t, y)
	}
	if bare := implicit(x); t.IsArithmetic() && commonKind(bare.Type(), y.Type()) == t.Kind {
		x = bare
	}
	return x, rightOperand(op, x.Type(), y)
}

// rightOperand gives what to write for y, beside a left operand that is written with the given type.
func rightOperand(op ast.Op, left *types.Type, y ast.Expr) ast.Expr {
	t, bare := y.Type(), implicit(y)
	switch {
	case t.Kind == types.Vector && op.IsShift():
		return implicit(splatted(y))
	case t.Kind == types.Vector:
		return splatted(y)
	case t.Kind == types.Pointer && (op == ast.Equal || op == ast.NotEqual):
		return withoutNullCast(y)
	case t.Kind == types.Pointer:
		return y
	case left.Kind == types.Pointer:
		return offset(y)
	case op.IsShift() || commonKind(left, bare.Type()) == t.Kind:
		return bare
	}
	return y
}

// splatted gives the scalar that the user left to be spread over a vector, and any other e itself.
func splatted(e ast.Expr) ast.Expr {
	c, ok := e.(*ast.Convert)
	if !ok || c.Explicit || !c.X.Type().IsArithmetic() {
		return e
	}
	// A scalar of lower rank converts to the lanes' type by itself.
	if x := implicit(c.X); x.Type().Kind != types.Bool && x.Type().Kind <= c.T.Elem.Kind {
		return x
	}
	return c.X
}

// commonKind gives the result of the usual arithmetic conversions, which the order of the kinds makes a maximum.
func commonKind(a, b *types.Type) types.Kind { return max(a.Kind, b.Kind, types.Int) }

func (p *printer) cast(t *types.Type) {
	p.write("(")
	p.declaration(t.Unqualified(), "")
	p.write(")")
}

func (p *printer) conversion(e *ast.Convert) {
	if e.T.Kind == types.Vector {
		p.vectorLiteral(e.T, e.X)
		return
	}
	p.cast(e.T)
	if from := e.X.Type(); from.Kind == types.Array && from.Space == types.NoSpace {
		// In 1.2 clang puts the array in a call's result in no address space, and casts from there to none.
		p.write("(size_t)")
	}
	p.expr(e.X, unaryLevel)
}

func (p *printer) reinterpretation(e *ast.Reinterpret) {
	if !e.T.IsRecord() {
		p.write("as_")
		p.specifier(e.T)
		p.arguments([]ast.Expr{e.X}, p.exact)
		return
	}
	p.write("((union { ")
	p.declaration(e.X.Type().Unqualified(), "from")
	p.write("; ")
	p.declaration(e.T, "to")
	p.write("; }){")
	p.exact(e.X)
	p.write("}).to")
}
