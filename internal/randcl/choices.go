package randcl

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Choices is a short kernel of loops and branches, in which some values are the same for all work-items and others
// are not. Drivers that run work-items in step must tell the two apart. It has the parameters of a [Kernel].
type Choices struct {
	Name, Source string
	body         step
	// last is the place in the private array that the result includes.
	last term
}

// item is the state of a work-item.
type item struct {
	data, own  []uint64
	id, random uint32
	names      [4]uint32
	array      [4]uint32
	counters   [2]uint32
	jump       string // "break" or "continue", while one is under way
}

const (
	variableNames = "abcd"
	counterNames  = "ij"
	// rounds is the value of n, which the driver cannot foresee.
	rounds = 3
	// sharedWord is the word of each work-item that none writes and all may read.
	sharedWord = Words - 1
)

// term is an expression of type uint, and step a statement, each with its meaning.
type (
	term struct {
		text  string
		value func(*item) uint32
	}
	step struct {
		text string
		run  func(*item)
	}
)

// NewChoices gives the kernel for a seed.
func NewChoices(seed uint64) Choices {
	g := chooser{Rand: rand.New(rand.NewPCG(seed, 1))}
	c := Choices{Name: fmt.Sprint("choices", seed), body: g.block(3), last: g.element(g.variable())}
	c.Source = fmt.Sprintf(`kernel void %s(global ulong *data, ulong zero) {
global ulong *own = data + %d * get_global_id(0);
uint id = get_local_id(0), random = own[0], n = %d + zero, a = 0, b = 1, c = n, d = random >> 8, array[4] = { 1, 2, n, d };
%s
own[0] = (((ulong)a * 31 + b) * 31 + c) * 31 + d + %s;
}
`, c.Name, Words, rounds, c.body.text, c.last.text)
	return c
}

// Run does to data what the kernel must, in groups of [GroupSize].
func (c Choices) Run(data []uint64) {
	for i := range len(data) / Words {
		it := item{data: data, own: data[i*Words:], id: uint32(i % GroupSize), random: uint32(data[i*Words])}
		it.names = [...]uint32{0, 1, rounds, it.random >> 8}
		it.array = [...]uint32{1, 2, rounds, it.random >> 8}
		c.body.run(&it)
		var hash uint64
		for _, v := range it.names {
			hash = hash*31 + uint64(v)
		}
		it.own[0] = hash + uint64(c.last.value(&it))
	}
}

type chooser struct {
	*rand.Rand
	loops int // around the current place
}

func (g *chooser) block(depth int) step {
	var steps []step
	var text strings.Builder
	for range 1 + g.IntN(5)/2 {
		steps = append(steps, g.statement(depth))
		text.WriteString(steps[len(steps)-1].text + "\n")
	}
	return step{"{\n" + text.String() + "}", func(it *item) {
		for i := 0; i < len(steps) && it.jump == ""; i++ {
			steps[i].run(it)
		}
	}}
}

func (g *chooser) statement(depth int) step {
	switch n := g.IntN(100); {
	case n < 30 && depth > 0:
		return g.branch(depth)
	case n < 58 && depth > 0 && g.loops < len(counterNames):
		return g.loop(depth)
	case n < 62 && g.loops > 0:
		test, jump := g.condition(), [...]string{"break", "continue"}[g.IntN(2)]
		return step{fmt.Sprintf("if (%s) %s;", test.text, jump), func(it *item) {
			if test.value(it) != 0 {
				it.jump = jump
			}
		}}
	case n < 72:
		i, e := 1+g.IntN(2), g.expression()
		return step{fmt.Sprintf("own[%d] = own[%[1]d] * 3 + %s;", i, e.text), func(it *item) { it.own[i] = it.own[i]*3 + uint64(e.value(it)) }}
	case n < 80:
		index := binary(g.leaf(), "%", literal(4))
		if g.IntN(2) == 0 {
			index = binary(g.condition(), "!=", literal(0))
		}
		return g.assignment("array["+index.text+"]", func(it *item) *uint32 { return &it.array[index.value(it)] })
	}
	i := g.IntN(len(variableNames))
	return g.assignment(variableNames[i:i+1], func(it *item) *uint32 { return &it.names[i] })
}

func (g *chooser) assignment(target string, place func(*item) *uint32) step {
	e := g.expression()
	if g.IntN(2) == 0 {
		return step{target + " += " + e.text + ";", func(it *item) { *place(it) += e.value(it) }}
	}
	return step{target + " = " + e.text + ";", func(it *item) { *place(it) = e.value(it) }}
}

func (g *chooser) branch(depth int) step {
	test, then, otherwise := g.condition(), g.block(depth-1), step{run: func(*item) {}}
	if g.IntN(2) == 0 {
		otherwise = g.block(depth - 1)
		otherwise.text = " else " + otherwise.text
	}
	return step{fmt.Sprintf("if (%s) %s%s", test.text, then.text, otherwise.text), func(it *item) {
		if test.value(it) != 0 {
			then.run(it)
		} else {
			otherwise.run(it)
		}
	}}
}

func (g *chooser) loop(depth int) step {
	bounds := [...]term{unforeseen, unforeseen, unforeseen, literal(40), literal(3), binary(itemRandom, "&", literal(3)), itemID}
	level, bound := g.loops, bounds[g.IntN(len(bounds))]
	typ, compare := [...]string{"uint", "uint", "int", "ulong"}[g.IntN(4)], [...]string{"<", "<", "<", "<="}[g.IntN(4)]
	testsLast, holds := g.IntN(4) == 0, operators[compare]
	g.loops++
	body := g.block(depth - 1)
	g.loops--
	form := "for (%[1]s %[2]c = 0; %[2]c %[3]s (%[1]s)%[4]s; %[2]c++) %[5]s"
	if testsLast {
		form = "{ %[1]s %[2]c = 0; do %[5]s while (++%[2]c %[3]s (%[1]s)%[4]s); }"
	}
	return step{fmt.Sprintf(form, typ, counterNames[level], compare, bound.text, body.text), func(it *item) {
		for i := uint32(0); it.jump != "break" && (testsLast && i == 0 || holds(i, bound.value(it)) != 0); i++ {
			it.counters[level], it.jump = i, ""
			body.run(it)
		}
		it.jump = ""
	}}
}
