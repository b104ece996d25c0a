package randcl

import "fmt"

var (
	itemID     = term{"id", func(it *item) uint32 { return it.id }}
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

func (g *chooser) variable() term {
	i := g.IntN(len(variableNames))
	return term{variableNames[i : i+1], func(it *item) uint32 { return it.names[i] }}
}

// counter gives that of a loop around the current place, or n if there is none.
func (g *chooser) counter() term {
	if g.loops == 0 {
		return unforeseen
	}
	i := g.IntN(g.loops)
	return term{"(uint)" + counterNames[i:i+1], func(it *item) uint32 { return it.counters[i] }}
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
		return [...]term{unforeseen, unforeseen, itemID, itemRandom}[g.IntN(4)]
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
		return term{fmt.Sprintf("(%s ? %s : %s)", test.text, then.text, otherwise.text), func(it *item) uint32 {
			if test.value(it) != 0 {
				return then.value(it)
			}
			return otherwise.value(it)
		}}
	}
	return binary(g.leaf(), [...]string{"+", "-", "*", "|", "^"}[g.IntN(5)], g.leaf())
}

func (g *chooser) condition() term {
	switch n := g.IntN(100); {
	case n < 30:
		return [...]term{
			binary(itemRandom, "&", literal(4)), binary(itemID, "&", literal(1)), binary(itemID, "<", literal(5)), binary(itemID, "==", literal(0)),
		}[g.IntN(4)]
	case n < 60:
		return binary(g.leaf(), "&", literal(1<<g.IntN(3)))
	}
	return binary(g.leaf(), [...]string{"<", "<=", "==", "!="}[g.IntN(4)], g.leaf())
}
