package randcl

import (
	"fmt"
	"strings"
)

// literal gives a scalar constant, often one at an edge of its type.
func (g *generator) literal(n number) string {
	top := uint64(1) << (n.bits - 1)
	value := pick(g, 0, 1, 2, g.Uint64N(70), -g.Uint64N(70), top, top-1, ^uint64(0), g.Uint64(), g.Uint64(), g.Uint64()>>g.IntN(64))
	if g.static {
		return fmt.Sprintf("(%s)%#x", n, value)
	}
	return fmt.Sprintf("K(%s, %#x)", n, value)
}

// expression gives one of exactly the type n, without side effects.
func (g *generator) expression(n number, depth int) string {
	if n.lanes > 1 {
		return g.vector(n, depth)
	}
	text, _ := g.anyScalar(depth)
	return fmt.Sprintf("((%s)%s)", n, text)
}

// assignable is expression, but leaves the conversion of a scalar to the compiler.
func (g *generator) assignable(n number, depth int) string {
	if n.lanes > 1 {
		return g.vector(n, depth)
	}
	text, _ := g.anyScalar(depth)
	return text
}

// anyScalar gives an expression of whatever scalar type comes of its operands.
func (g *generator) anyScalar(depth int) (string, number) {
	if depth <= 0 {
		if g.onlyConstants || g.oneIn(4) {
			n := g.scalar()
			return g.literal(n), n
		}
		text, n := g.place(false)
		return text + g.swizzle(n, 1), n.withLanes(1)
	}
	if !g.onlyConstants && g.oneIn(8) {
		g.onlyConstants = true
		defer func() { g.onlyConstants = false }()
	}
	x, a := g.anyScalar(depth - 1)
	switch g.IntN(16) {
	case 0:
		return fmt.Sprintf("(~%s)", x), a.promoted()
	case 1:
		return fmt.Sprintf("(%s%s)", pick(g, "!", "!!", "+(bool)"), x), intType
	case 2:
		if a.bits >= 32 && a.signed {
			x = fmt.Sprintf("(%s | 1)", x) // the least value has no negative
		}
		return fmt.Sprintf("(-%s)", x), a.promoted()
	case 3:
		y, b := g.anyScalar(depth - 1)
		return fmt.Sprintf("(%s ? %s : %s)", g.assignable(intType, depth-1), x, y), common(a, b)
	case 4:
		n := g.scalar()
		return g.convert(x, a, n), n
	case 5:
		n := g.scalar().withLanes(g.lanes())
		if n.signed && g.oneIn(2) {
			return fmt.Sprintf("%s(%s)", pick(g, "any", "all"), g.vector(n, depth-1)), intType
		}
		return g.vector(n, depth-1) + g.swizzle(n, 1), n.withLanes(1)
	case 6:
		return g.builtin(fmt.Sprintf("(%s)%s", a, x), a, depth-1), a
	case 7:
		// A float holds every short, and a quarter of it, exactly.
		return fmt.Sprintf("((int)((short)%s * %s))", x, pick(g, "0.25f", "-2.0f")), intType
	}
	y, b := g.anyScalar(g.IntN(depth))
	return g.binary(x, a, y, b)
}

// binary joins two scalars, a vector and a scalar of its lane type, or two vectors of one type.
func (g *generator) binary(x string, a number, y string, b number) (string, number) {
	result, truth := a, a.withSign(true)
	if a.lanes == 1 {
		result, truth = common(a, b), intType
	}
	op := pick(g, "+", "-", "*", "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||")
	switch op {
	case "+", "-", "*":
		if result.signed {
			x, y = narrow(x, a, result), narrow(y, b, result)
		}
	case "/", "%":
		y = divisor(y, b)
	case "<<":
		if a.promoted().signed {
			unsigned := a.promoted().withSign(false)
			x, a = g.convert(x, a, unsigned), unsigned
		}
		result = a.promoted()
	case ">>":
		result = a.promoted()
	case "&", "|", "^":
	default:
		result = truth
	}
	return fmt.Sprintf("(%s %s %s)", x, op, y), result
}

// narrow shifts x, of type n, until the product of two such values fits the signed type result.
func narrow(x string, n, result number) string {
	if n.bits < result.bits/2 {
		return x
	}
	return fmt.Sprintf("((%s)(%s >> %d))", n, x, n.bits-result.bits/2+1)
}

// divisor makes y, of type n, neither 0 nor -1.
func divisor(y string, n number) string {
	return fmt.Sprintf("((%s)((%s | (%[3]s)2) & (%[3]s)~1))", n, y, n.withLanes(1))
}

// convert changes x to a type with as many lanes.
func (g *generator) convert(x string, from, to number) string {
	if from.lanes == 1 && g.oneIn(2) {
		return fmt.Sprintf("((%s)%s)", to, x)
	}
	if from.lanes == 1 {
		x = fmt.Sprintf("(%s)%s", from, x) // a bool has no conversion functions
	}
	if from.bits == to.bits && g.oneIn(2) {
		return fmt.Sprintf("as_%s(%s)", to, x)
	}
	return fmt.Sprintf("convert_%s%s(%s)", to, pick(g, "", "", "_sat"), x)
}

func (g *generator) builtin(x string, n number, depth int) string {
	if g.oneIn(5) {
		return fmt.Sprintf("%s(%s)", pick(g, "clz", "popcount"), x)
	}
	y := g.expression(n, depth)
	if g.oneIn(4) {
		return fmt.Sprintf("%s(%s, %s, %s)", pick(g, "select", "bitselect"), x, y, g.expression(n, 0))
	}
	return fmt.Sprintf("%s(%s, %s)", pick(g, "min", "max", "rotate", "add_sat", "sub_sat", "hadd", "mul_hi"), x, y)
}

func (g *generator) vector(n number, depth int) string {
	if depth <= 0 {
		if g.onlyConstants {
			return g.vectorLiteral(n, 0)
		}
		text, from := g.place(false)
		if from.lanes == 1 {
			return fmt.Sprintf("((%s)((%s)%s))", n, n.withLanes(1), text)
		}
		return g.convert(text+g.swizzle(from, n.lanes), from.withLanes(n.lanes), n)
	}
	switch g.IntN(10) {
	case 0, 1:
		return g.vectorLiteral(n, depth-1)
	case 2:
		from := g.scalar().withLanes(n.lanes)
		return g.convert(g.vector(from, depth-1), from, n)
	case 3:
		return fmt.Sprintf("(%s ? %s : %s)", g.vector(n.withSign(g.oneIn(2)), depth-1), g.vector(n, depth-1), g.vector(n, 0))
	case 4:
		return g.builtin(g.vector(n, depth-1), n, 0)
	case 5:
		op := "-"
		if n.signed {
			op = "!"
		}
		return fmt.Sprintf("(%s%s)", pick(g, "~", op), g.vector(n, depth-1))
	}
	other := n.withLanes(pick(g, 1, n.lanes, n.lanes))
	text, result := g.binary(g.vector(n, depth-1), n, g.expression(other, g.IntN(depth)), other)
	if result != n {
		return g.convert(text, result, n)
	}
	return text
}

func (g *generator) vectorLiteral(n number, depth int) string {
	var parts []string
	for rest := n.lanes; rest > 0; {
		lanes := pick(g, 1, 1, 2, 3, 4, 8)
		if lanes <= rest && lanes < n.lanes {
			parts = append(parts, g.assignable(n.withLanes(lanes), depth/2))
			rest -= lanes
		}
	}
	return fmt.Sprintf("((%s)(%s))", n, strings.Join(parts, ", "))
}

// swizzle picks that many lanes of n. They are distinct where there are enough, so the result can be assigned to.
func (g *generator) swizzle(n number, lanes int) string {
	switch {
	case n.lanes == 1, n.lanes == lanes && g.oneIn(2):
		return ""
	case n.lanes == 2*lanes && g.oneIn(2):
		return pick(g, ".lo", ".hi", ".even", ".odd")
	}
	text, names := ".s", "0123456789abcdef"
	if n.lanes <= 4 && lanes <= 4 && g.oneIn(2) {
		text, names = ".", "xyzw"
	}
	order := g.Perm(n.lanes)
	for i := range lanes {
		text += string(names[order[i%n.lanes]])
	}
	return text
}

// place gives a number or a vector that is a variable, or part of one.
func (g *generator) place(toWrite bool) (string, number) {
	text, s := g.part(g.variable(toWrite))
	return text, s.number
}

func (g *generator) variable(toWrite bool) variable {
	for {
		if v := pick(g, g.variables...); !toWrite || !v.isReadOnly {
			return v
		}
	}
}

// part goes down from a variable to a number or a vector.
func (g *generator) part(v variable) (string, *shape) {
	text, s := v.text, v.shape
	for s.parts != nil {
		i := g.IntN(len(s.parts))
		if s.isRecord() {
			text += fmt.Sprint(".m", i)
		} else {
			text += "[" + g.index(s.length) + "]"
		}
		s = s.parts[i]
	}
	return text, s
}

func (g *generator) index(length int) string {
	if g.inIndex || g.oneIn(2) {
		return fmt.Sprint(g.IntN(length))
	}
	g.inIndex = true
	defer func() { g.inIndex = false }()
	return fmt.Sprintf("%s %% %d", g.expression(g.scalar().withSign(false), 0), length)
}

// initializer gives a value for an object, in one of the ways that C allows.
func (g *generator) initializer(s *shape) string {
	switch {
	case s.parts == nil && g.static:
		return fmt.Sprintf("(%s)(%s)", s.name, g.literal(s.number.withLanes(1)))
	case s.parts == nil:
		return g.assignable(s.number, g.IntN(3))
	}
	count, isDesignated := max(s.length, len(s.parts)), g.oneIn(3)
	order := g.Perm(count)[:1+g.IntN(count)]
	if s.isUnion {
		order = order[:1]
	}
	values := make([]string, len(order))
	for i, index := range order {
		switch {
		case !isDesignated:
			index = i
		case s.isRecord():
			values[i] = fmt.Sprintf(".m%d = ", index)
		default:
			values[i] = fmt.Sprintf("[%d] = ", index)
		}
		values[i] += g.initializer(s.parts[index%len(s.parts)])
	}
	return "{" + strings.Join(values, ", ") + "}"
}
