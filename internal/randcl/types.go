package randcl

import "fmt"

// number is an integer type, or a vector of one.
type number struct {
	bits, lanes int
	signed      bool
}

var intType = number{32, 1, true}

func (n number) String() string {
	name := map[int]string{8: "char", 16: "short", 32: "int", 64: "long"}[n.bits]
	if !n.signed {
		name = "u" + name
	}
	if n.lanes > 1 {
		name += fmt.Sprint(n.lanes)
	}
	return name
}

func (n number) withLanes(lanes int) number  { return number{n.bits, lanes, n.signed} }
func (n number) withSign(signed bool) number { return number{n.bits, n.lanes, signed} }

func (n number) promoted() number {
	if n.lanes == 1 && n.bits < 32 {
		return intType
	}
	return n
}

// common gives the type of arithmetic on two scalars.
func common(a, b number) number {
	if a, b = a.promoted(), b.promoted(); a.bits > b.bits || a.bits == b.bits && !a.signed {
		return a
	}
	return b
}

// shape is the type of an object.
type shape struct {
	// name is how the type is written. An array has none.
	name string
	// number is that of a number's shape. A bool reads as a uchar.
	number number
	// parts are the members of a record, or the one element type of an array of that length.
	parts   []*shape
	length  int
	isUnion bool
}

func numberShape(n number) *shape { return &shape{name: n.String(), number: n} }

func (s *shape) isRecord() bool { return s.parts != nil && s.length == 0 }

// declare gives the declaration of a name of this type.
func (s *shape) declare(name string) string {
	if s.length > 0 {
		return s.parts[0].declare(fmt.Sprintf("%s[%d]", name, s.length))
	}
	return s.name + " " + name
}

func (g *generator) scalar() number { return number{8 << g.IntN(4), 1, g.oneIn(2)} }

func (g *generator) lanes() int { return pick(g, 2, 2, 3, 3, 4, 4, 8, 16) }

func (g *generator) number() number {
	if g.oneIn(3) {
		return g.scalar().withLanes(g.lanes())
	}
	return g.scalar()
}

func (g *generator) shape() *shape {
	switch choice := g.IntN(12); {
	case choice < 3 && len(g.records) > 0:
		return pick(g, g.records...)
	case choice < 5:
		return &shape{parts: []*shape{g.shape()}, length: 1 + g.IntN(3)}
	case choice == 5:
		return &shape{name: "bool", number: number{8, 1, false}}
	}
	return numberShape(g.number())
}

// record defines a struct or a union. The members of a union are of one size and have no padding, so any can be read.
func (g *generator) record() {
	s, attribute := &shape{name: "struct " + g.name("s")}, ""
	if s.isUnion = g.oneIn(3); s.isUnion {
		s.name = "union " + g.name("u")
	} else if g.oneIn(4) {
		attribute = pick(g, " __attribute__((packed))", " __attribute__((aligned(32)))")
	}
	g.line("%s {", s.name)
	for i := range 2 + g.IntN(3) {
		part := g.shape()
		if n := g.scalar(); s.isUnion && g.oneIn(2) {
			part = numberShape(n.withLanes(64 / n.bits))
		} else if s.isUnion {
			part = &shape{parts: []*shape{numberShape(n)}, length: 64 / n.bits}
		}
		s.parts = append(s.parts, part)
		g.line("%s;", part.declare(fmt.Sprint("m", i)))
	}
	g.line("}%s;", attribute)
	g.records = append(g.records, s)
}
