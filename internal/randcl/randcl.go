package randcl

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Words is the number of ulongs that each work-item of a kernel reads and writes.
const Words = 4

// The two preludes, one of which must come before the kernels. They give the same results.
const (
	// Folded makes each literal a constant.
	Folded = "#define K(type, value) ((type)(value))\n"
	// RunTime hides each literal from the compiler.
	RunTime = "#define K(type, value) ((type)((value) ^ zero))\n"
)

// Avoid names constructs to leave out, for a driver that is known to get them wrong.
type Avoid struct {
	// TwoWayLoops are loops of gotos that have two ways in.
	TwoWayLoops bool
}

// Kernel gives the name and the source of the kernel for a seed. Those of different seeds can share a program.
// The source is OpenCL C 2.0, and the kernel's parameters are (global ulong *data, ulong zero), of which the second must be 0.
func Kernel(seed uint64, avoid Avoid) (name, source string) {
	name = fmt.Sprint("k", seed)
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), prefix: name, avoid: avoid}
	for range g.IntN(3) {
		g.record()
	}
	g.table()
	for range g.IntN(3) {
		g.function()
	}
	g.line("kernel void %s(global ulong *data, ulong zero) {", name)
	// With a stride that it can see, PoCL's vectoriser moves a work-item's stores past its own loads.
	g.line("global ulong *memory = data + (%d + zero) * get_global_id(0);", Words)
	if g.hasBarriers = g.oneIn(2); g.hasBarriers {
		g.line("local ulong shared[%d];", GroupSize)
	}
	g.body(nil, 14)
	g.line("memory[0] = h;")
	g.line("}")
	return name, g.text.String()
}

type generator struct {
	*rand.Rand
	text   strings.Builder
	prefix string
	names  int
	avoid  Avoid

	records   []*shape
	functions []function
	// statics are in scope everywhere, and variables at the current place.
	statics, variables []variable
	// jumps are the statements that can leave the current place.
	jumps []string
	// hasBarriers is set while the body of such a kernel is written.
	hasBarriers bool
	// budget is the number of statements left, after which none nests.
	budget int
	// These restrict the expression being written: to literals without K, to literals, and to constant indices.
	static, onlyConstants, inIndex bool
}

// variable is an object, and the text of its lvalue.
type variable struct {
	text                  string
	shape                 *shape
	isReadOnly, isPointer bool
	// floatBits bounds the magnitude of a float, which text converts to int.
	floatBits int
}

type function struct {
	name   string
	params []variable
	result *shape
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) name(kind string) string {
	g.names++
	return fmt.Sprint(g.prefix, kind, g.names)
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

// table defines an object in constant memory.
func (g *generator) table() {
	table := variable{text: g.name("c"), shape: g.shape(), isReadOnly: true}
	g.static = true
	g.line("constant %s = %s;", table.shape.declare(table.text), g.initializer(table.shape))
	g.static = false
	g.statics = []variable{table, {text: "memory", shape: &shape{parts: []*shape{numberShape(number{64, 1, false})}, length: Words}}}
}

// valueShape gives a type that can be passed and returned.
func (g *generator) valueShape() *shape {
	for {
		if s := g.shape(); s.length == 0 {
			return s
		}
	}
}

func (g *generator) function() {
	f := function{name: g.name("f"), result: g.valueShape()}
	params := []string{"ulong zero", "global ulong *memory"}
	for range 1 + g.IntN(2) {
		param := variable{text: g.name("a"), shape: g.valueShape(), isPointer: g.oneIn(2)}
		if param.isPointer {
			param.text = "(*" + param.text + ")"
		}
		f.params, params = append(f.params, param), append(params, param.shape.declare(param.text))
	}
	g.line("%s%s(%s) {", pick(g, "", "static ", "static inline "), f.result.declare(f.name), strings.Join(params, ", "))
	g.body(f.params, 4)
	g.line("memory[1] += h;")
	g.line("return %s;", g.declare(f.result).text)
	g.line("}")
	g.functions = append(g.functions, f)
}

// body writes statements that leave a hash of their variables in h.
func (g *generator) body(params []variable, budget int) {
	g.variables, g.budget = append(slices.Clip(params), g.statics...), budget
	g.line("ulong h = 0;")
	g.declaration()
	g.assignment()
	g.assignment()
	for g.budget > 0 {
		g.statements(1)
		if g.hasBarriers && g.oneIn(2) {
			g.floatDeclaration()
			g.groupStatement()
		}
	}
	g.hash(g.variables)
}
