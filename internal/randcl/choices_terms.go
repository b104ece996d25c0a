package randcl

import "fmt"

var (
	itemRandom = term{"random", func(it *item) uint32 { return it.random }}
	unforeseen = term{"n", func(*item) uint32 { return rounds }}
)

var operators = map[string]func(x, y uint32) uint32{
	"+":  func(x, y uint32) uint32 { return x + y },
	"-":  func(x, y uint32) uint32 { return x - y },
	"*":  func(x, y uint32) uint32 { return x * y },
	"%":  func(x, y uint32) uint32 { return x % y },
	"&":  func(x, y uint32) uint32 { return x & y },
	"|":  func(x, y uint32) uint32 { return x | y },
	"^":  func(x, y uint32) uint32 { return x ^ y },
	"<":  func(x, y uint32) uint32 { return truth(x < y) },
	"<=": func(x, y uint32) uint32 { return truth(x <= y) },
	"==": func(x, y uint32) uint32 { return truth(x == y) },
	"!=": func(x, y uint32) uint32 { return truth(x != y) },
	"&&": func(x, y uint32) uint32 { return truth(x != 0 && y != 0) },
	"||": func(x, y uint32) uint32 { return truth(x != 0 || y != 0) },
}

func truth(holds bool) uint32 {
	if holds {
		return 1
	}
	return 0
}

func literal(value int) term {
	return term{fmt.Sprint(value, "u"), func(*item) uint32 { return uint32(value) }}
}

func binary(x term, op string, y term) term {
	apply := operators[op]
	return term{"(" + x.text + " " + op + " " + y.text + ")", func(it *item) uint32 { return apply(x.value(it), y.value(it)) }}
}

func (g *chooser) id() term {
	return term{oneOf(g, "id", "id", "local_id()"), func(it *item) uint32 { return it.id }}
}

func (g *chooser) variable() term { return g.named(g.IntN(variables)) }

func (g *chooser) named(i int) term {
	return term{fmt.Sprintf(g.storage.variable[g.where()], g.storage.names[i]), func(it *item) uint32 { return it.names[i] }}
}

// counter gives that of a loop around the current place, or n if there is none.
func (g *chooser) counter() term {
	if len(g.counters) == 0 {
		return unforeseen
	}
	i := g.IntN(len(g.counters))
	return term{"(uint)" + g.counters[i], func(it *item) uint32 { return it.counters[i] }}
}

func (g *chooser) element(index term) term {
	return term{"array[" + index.text + " % 4]", func(it *item) uint32 { return it.array[index.value(it)%4] }}
}

func (g *chooser) leaf() term {
	switch n := g.IntN(100); {
	case n < 35:
		return g.variable()
	case n < 50:
		return g.counter()
	case n < 62:
		return literal(g.IntN(8))
	case n < 78:
		return oneOf(g, unforeseen, unforeseen, g.id(), itemRandom)
	case n < 82:
		return g.element(g.variable())
	case n < 86:
		return g.element(g.counter())
	case n < 93:
		at := binary(binary(binary(g.counter(), "%", literal(GroupSize)), "*", literal(Words)), "+", literal(sharedWord))
		return term{"(uint)data[" + at.text + "]", func(it *item) uint32 { return uint32(it.data[at.value(it)]) }}
	}
	i := g.IntN(sharedWord)
	return term{fmt.Sprintf("(uint)own[%d]", i), func(it *item) uint32 { return uint32(it.own[i]) }}
}

func (g *chooser) expression() term {
	switch n := g.IntN(100); {
	case n < 30:
		return g.leaf()
	case n < 40:
		test, then, otherwise := g.condition(), g.leaf(), g.leaf()
		return term{fmt.Sprintf(oneOf(g, "(%s ? %s : %s)", "(%s ? %s : %s)", "pick(%s, %s, %s)"), test.text, then.text, otherwise.text), func(it *item) uint32 {
			if test.value(it) != 0 {
				return then.value(it)
			}
			return otherwise.value(it)
		}}
	case n < 46:
		return binary(g.truth(), "*", g.leaf())
	case n < 50:
		e := g.expression()
		return term{"same(" + e.text + ")", e.value}
	}
	return binary(g.leaf(), oneOf(g, "+", "-", "*", "|", "^"), g.leaf())
}

// truth gives 0 or 1.
func (g *chooser) truth() term {
	e := binary(g.condition(), "!=", literal(0))
	return term{"(uint)" + e.text, e.value}
}

func (g *chooser) condition() term {
	switch n := g.IntN(100); {
	case n < 30:
		return oneOf(g,
			binary(itemRandom, "&", literal(4)), binary(g.id(), "&", literal(1)), binary(g.id(), "<", literal(5)), binary(g.id(), "==", literal(0)))
	case n < 55:
		return binary(g.leaf(), "&", literal(1<<g.IntN(3)))
	case n < 63:
		return binary(g.condition(), oneOf(g, "&&", "||"), g.condition())
	}
	return binary(g.leaf(), oneOf(g, "<", "<=", "==", "!="), g.leaf())
}
