package randcl

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Choices is a short kernel of loops and branches, in which some values are the same for all work-items and others
// are not. Drivers that run work-items in step must tell the two apart, and a compiler that works round their faults
// must see through the many ways to spell one meaning. It has the parameters of a [Kernel].
type Choices struct {
	Name, Source string
	body         step
}

// item is the state of a work-item.
type item struct {
	data, own  []uint64
	id, random uint32
	names      [variables]uint32
	array      [4]uint32
	counters   [2]uint32
	jump       string // "break", "continue" or "return", while one is under way
}

const (
	variables    = 4
	counterNames = "ij"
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

type chooser struct {
	*rand.Rand
	name    string
	storage storage
	// helpers has the functions that statements were moved into, and serial numbers those and the labels.
	helpers strings.Builder
	serial  int
	scope
}

// scope describes the current place.
type scope struct {
	// counters spells that of each loop around it.
	counters []string
	jumps    []string
	inHelper bool
}

// NewChoices gives the kernel for a seed. [ChoicesPrelude] must come before it.
func NewChoices(seed uint64) Choices {
	g := chooser{Rand: rand.New(rand.NewPCG(seed, 1)), name: fmt.Sprint("choices", seed)}
	g.storage, g.jumps = oneOf(&g, storages...), []string{"return"}
	body := sequence(g.block(3), g.result())
	source := fmt.Sprintf(`%skernel void %s(global ulong *data, ulong zero) {
global ulong *own = data + %d * %s;
uint id = %s, random = own[0], n = %d + zero, array[4] = { 1, 2, n, random >> 8 };
%s
%s
}
`, &g.helpers, g.name, Words, oneOf(&g, "get_global_id(0)", "global_id()"), oneOf(&g, "get_local_id(0)", "local_id()"),
		rounds, g.storage.declaration, body.text)
	return Choices{g.name, source, body}
}

// Run does to data what the kernel must, in groups of [GroupSize].
func (c Choices) Run(data []uint64) {
	for i := range len(data) / Words {
		it := item{data: data, own: data[i*Words:], id: uint32(i % GroupSize), random: uint32(data[i*Words])}
		it.names = [...]uint32{0, 1, rounds, it.random >> 8}
		it.array = [...]uint32{1, 2, rounds, it.random >> 8}
		c.body.run(&it)
	}
}

func oneOf[T any](g *chooser, choices ...T) T { return choices[g.IntN(len(choices))] }

// result stores a hash of the variables, and of one element of the array.
func (g *chooser) result() step {
	hash := g.element(g.variable())
	for i := range variables {
		hash = binary(binary(hash, "*", literal(31)), "+", g.named(i))
	}
	return step{"own[0] = " + hash.text + ";", func(it *item) { it.own[0] = uint64(hash.value(it)) }}
}

func sequence(steps ...step) step {
	var text strings.Builder
	for _, s := range steps {
		text.WriteString(s.text + "\n")
	}
	return step{"{\n" + text.String() + "}", func(it *item) {
		for i := 0; i < len(steps) && it.jump == ""; i++ {
			steps[i].run(it)
		}
	}}
}

func (g *chooser) block(depth int) step {
	steps := make([]step, 1+g.IntN(5)/2)
	for i := range steps {
		steps[i] = g.statement(depth)
	}
	return sequence(steps...)
}

func (g *chooser) statement(depth int) step {
	switch n := g.IntN(100); {
	case n < 24 && depth > 0:
		return g.branch(depth)
	case n < 29 && depth > 0:
		return g.cases(depth)
	case n < 37 && depth > 0:
		return g.call(depth)
	case n < 60 && depth > 0 && len(g.counters) < len(counterNames):
		return g.loop(depth)
	case n < 63:
		return g.jump()
	case n < 73:
		i, e := 1+g.IntN(2), g.expression()
		return step{fmt.Sprintf("own[%d] = own[%[1]d] * 3 + %s;", i, e.text), func(it *item) { it.own[i] = it.own[i]*3 + uint64(e.value(it)) }}
	case n < 81:
		index := oneOf(g, binary(g.leaf(), "%", literal(4)), g.truth())
		place := fmt.Sprintf(oneOf(g, "array[%s]", "array[%s]", "*at(array, %s)"), index.text)
		return g.assignment(place, true, func(it *item) *uint32 { return &it.array[index.value(it)] })
	}
	i := g.IntN(variables)
	return g.assignment(g.named(i).text, !g.storage.inLanes, func(it *item) *uint32 { return &it.names[i] })
}

func (g *chooser) assignment(target string, hasAddress bool, place func(*item) *uint32) step {
	e, forms := g.expression(), [2]string{"%s += %s;", "%s = %s;"}
	if hasAddress && g.IntN(5) == 0 {
		forms = [2]string{"add(&%s, %s);", "set(&%s, %s);"}
	}
	if g.IntN(2) == 0 {
		return step{fmt.Sprintf(forms[0], target, e.text), func(it *item) { *place(it) += e.value(it) }}
	}
	return step{fmt.Sprintf(forms[1], target, e.text), func(it *item) { *place(it) = e.value(it) }}
}

func (g *chooser) jump() step {
	test, jump := g.condition(), oneOf(g, g.jumps...)
	leave := step{jump + ";", func(it *item) { it.jump = jump }}
	if jump == "return" && !g.inHelper {
		leave = sequence(g.result(), leave)
	}
	return step{fmt.Sprintf("if (%s) %s", test.text, leave.text), either(test, leave, nothing)}
}

var nothing = step{"{}", func(*item) {}}

func either(test term, then, otherwise step) func(*item) {
	return func(it *item) {
		if test.value(it) != 0 {
			then.run(it)
		} else {
			otherwise.run(it)
		}
	}
}

func (g *chooser) branch(depth int) step {
	test, then, otherwise := g.condition(), g.block(depth-1), nothing
	if g.IntN(2) == 0 {
		otherwise = g.block(depth - 1)
	}
	return step{g.spell(branchForms, "TEST", test.text, "THEN", then.text, "ELSE", otherwise.text), either(test, then, otherwise)}
}

// within writes a block in which those jumps are possible too.
func (g *chooser) within(depth int, jumps ...string) step {
	defer func(outer scope) { g.scope = outer }(g.scope)
	g.jumps = slices.Concat(g.jumps, jumps)
	return g.block(depth)
}

// cases writes a switch of three ways, each of which may run on into the next.
func (g *chooser) cases(depth int) step {
	tag, text := binary(g.leaf(), "%", literal(3)), ""
	var ways []step
	for _, label := range []string{"case 0", "case 1", oneOf(g, "case 2", "default")} {
		way := g.within(depth-1, "break")
		if g.IntN(4) != 0 {
			way = sequence(way, step{"break;", func(it *item) { it.jump = "break" }})
		}
		ways, text = append(ways, way), text+label+": "+way.text+"\n"
	}
	return step{"switch (" + tag.text + ") {\n" + text + "}", func(it *item) {
		sequence(ways[tag.value(it):]...).run(it)
		it.land("break")
	}}
}

// land ends a jump of one kind.
func (it *item) land(jump string) {
	if it.jump == jump {
		it.jump = ""
	}
}

// call moves a block into a function, which reaches the kernel's variables through pointers.
func (g *chooser) call(depth int) step {
	outer, parameters, arguments := g.scope, g.storage.parameters, g.storage.arguments[g.where()]
	g.scope = scope{jumps: []string{"return"}, inHelper: true}
	for level, counter := range outer.counters {
		name := counterNames[level : level+1]
		g.counters, parameters, arguments = append(g.counters, name), parameters+", uint "+name, arguments+", "+counter
	}
	body := g.block(depth)
	g.scope = outer
	name := g.newName()
	fmt.Fprintf(&g.helpers, "%svoid %s(global ulong *data, global ulong *own, uint id, uint random, uint n, uint *array, %s) %s\n",
		oneOf(g, "", "static ", "static inline "), name, parameters, body.text)
	return step{fmt.Sprintf("%s(data, own, id, random, n, array, %s);", name, arguments), func(it *item) {
		body.run(it)
		it.land("return")
	}}
}

func (g *chooser) loop(depth int) step {
	bound := oneOf(g, unforeseen, unforeseen, unforeseen, literal(40), literal(3), binary(unforeseen, "+", literal(35)),
		binary(itemRandom, "&", literal(3)), g.id())
	level, compare, testsLast := len(g.counters), oneOf(g, "<", "<", "<="), g.IntN(4) == 0
	counter := g.newCounter(counterNames[level : level+1])
	g.counters = append(g.counters, counter.value)
	body := g.within(depth-1, "break", "continue", "break", "continue")
	g.counters = g.counters[:level]

	forms, holds := loopForms, operators[compare]
	if testsLast {
		forms = lastTestForms
	}
	test := g.compare(counter, compare, bound.text)
	text := g.spell(forms, "START", counter.declaration, "TEST", test, "STEP", counter.step, "BODY", body.text)
	return step{text, func(it *item) {
		for i := uint32(0); it.jump == "" && (testsLast && i == 0 || holds(i, bound.value(it)) != 0); i++ {
			it.counters[level] = i
			body.run(it)
			it.land("continue")
		}
		it.land("break")
	}}
}
