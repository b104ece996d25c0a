package randcl

import (
	"fmt"
	"strings"
)

// ChoicesPrelude has the helpers that all kernels of [Choices] share.
const ChoicesPrelude = `
typedef struct { uint a, b, c, d; } members;
static size_t global_id(void) { return get_global_id(0); }
static uint local_id(void) { return get_local_id(0); }
static uint same(uint x) { return x; }
static uint pick(uint first, uint x, uint y) { if (first) return x; return y; }
static bool less(uint x, uint y) { return x < y; }
static void set(uint *to, uint x) { *to = x; }
static void add(uint *to, uint x) { *to += x; }
static uint *at(uint *array, uint i) { return array + i; }
`

// A storage is a way to keep a kernel's variables. Where it has two texts, the second is for use in a helper.
type storage struct {
	declaration, parameters string
	arguments               [2]string
	// variable has a verb for the name among names.
	variable [2]string
	names    string
	inLanes  bool
}

var (
	separate = storage{
		declaration: "uint a = 0, b = 1, c = n, d = random >> 8;", parameters: "uint *a, uint *b, uint *c, uint *d",
		arguments: [2]string{"&a, &b, &c, &d", "a, b, c, d"}, variable: [2]string{"%c", "(*%c)"}, names: "abcd",
	}
	storages = []storage{separate, separate, separate, {
		declaration: "members s = { 0, 1, n, random >> 8 };", parameters: "members *s",
		arguments: [2]string{"&s", "s"}, variable: [2]string{"s.%c", "s->%c"}, names: "abcd",
	}, {
		declaration: "uint e[4] = { 0, 1, n, random >> 8 };", parameters: "uint *e",
		arguments: [2]string{"e", "e"}, variable: [2]string{"e[%c]", "e[%c]"}, names: "0123",
	}, {
		declaration: "uint4 v = (uint4)(0, 1, n, random >> 8);", parameters: "uint4 *v",
		arguments: [2]string{"&v", "v"}, variable: [2]string{"v.%c", "(*v).%c"}, names: "xyzw", inLanes: true,
	}}
)

// where is the index of the current place in a storage's texts.
func (g *chooser) where() int { return int(truth(g.inHelper)) }

// The forms of statements. The first of each list is the usual one.
var (
	branchForms = []string{
		"if (TEST) THEN else ELSE",
		"if (!TEST) ELSE else THEN",
		"{ bool NEW = TEST; if (NEW) THEN if (!NEW) ELSE }",
		"{ if (!TEST) { ELSE goto NEW; } THEN NEW:; }",
	}
	loopForms = []string{
		"for (START; TEST; STEP) BODY",
		"for (START;; STEP) { if (!(TEST)) break; BODY }",
		"{ START; for (bool NEW = TEST; NEW; STEP, NEW = TEST) BODY }",
		"{ START; if (TEST) do BODY while (STEP, TEST); }",
	}
	lastTestForms = []string{"{ START; do BODY while (STEP, TEST); }"}
)

// spell fills in one of the forms, with pairs of a word and its text. NEW becomes a new name.
func (g *chooser) spell(forms []string, words ...string) string {
	return strings.NewReplacer(append(words, "NEW", g.newName())...).Replace(oneOf(g, forms[0], oneOf(g, forms...)))
}

func (g *chooser) newName() string {
	g.serial++
	return fmt.Sprint(g.name, "_", g.serial)
}

// A counter starts from zero and rises by one.
type counter struct{ typ, declaration, value, step string }

func (g *chooser) newCounter(name string) counter {
	typ := oneOf(g, "uint", "uint", "int", "int", "ulong", "short")
	usual := counter{typ, "T I = 0", "I", oneOf(g, "I++", "I++", "I += 1", "I = same(I) + 1")}
	c := oneOf(g, usual, usual, usual, oneOf(g,
		counter{typ, "T I = -same(0)", "I", "++I"},
		counter{typ, "T2 I = 0", "I.y", "I.y++"},
		counter{typ, "T I[1] = { 0 }", "I[0]", "I[0]++"},
		counter{"uint", "members I = { 0 }", "I.b", "I.b++"},
		counter{"uint", "uint I = 0", "I", "add(&I, 1)"},
	))
	fill := strings.NewReplacer("T", typ, "I", name).Replace
	return counter{c.typ, fill(c.declaration), fill(c.value), fill(c.step)}
}

// compare spells counter < bound or counter <= bound.
func (g *chooser) compare(c counter, op, bound string) string {
	forms := []string{"%[1]s < %[2]s", "%[2]s > %[1]s", "%[1]s != %[2]s && %[1]s < %[2]s", "less(%[1]s, %[2]s)"}
	if op == "<=" {
		forms = []string{"%[1]s <= %[2]s", "%[2]s >= %[1]s", "%[1]s < %[2]s + 1", "!less(%[2]s, %[1]s)"}
	}
	return fmt.Sprintf(oneOf(g, forms[0], oneOf(g, forms...)), c.value, "("+c.typ+")"+bound)
}
