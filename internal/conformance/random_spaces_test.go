package conformance

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
)

// TestRandomAddressSpaces passes generic pointers about at random in the portable form. Each body runs on a global,
// a local and a private array, and must do the same as on three global ones, where there is nothing to infer.
func TestRandomAddressSpaces(t *testing.T) {
	const bodies = 8
	var text, checks strings.Builder
	text.WriteString(`// forms: source
uint *same(uint *p) { return p; }
uint *either(uint c, uint *p, uint *q) { return c & 1 ? p : q; }
void put(uint **where, uint *p) { *where = p; }
void mix_in(uint *to, const uint *from) { to[1] = to[1] * 7 + *from; }
`)
	for seed := range uint64(bodies) {
		g := pointerWriter{rand.New(rand.NewPCG(seed, 2))}
		fmt.Fprintf(&text, "void f%d(uint *a, uint *b, uint *c, uint n) {\n"+
			"struct { uint *x, *y[1]; } s = {a, {b}}; uint *p = c, *q = b, *list[2] = {c, c};\nwhile (n--) {\n", seed)
		for range 2 + seed {
			fmt.Fprintf(&text, "%s;\n%s;\n", g.move(), g.use())
		}
		text.WriteString("} }\n")
		fmt.Fprintf(&checks, "f%d(g, l, p, 3 * one); f%[1]d(g + 2, g + 4, g + 6, 3 * one);\n"+
			"report[all((uint8)(vload2(0, g), vload2(0, l), vload2(0, p), 0, 0) == (uint8)(vload2(1, g), vload4(1, g), 0, 0)) ? 0 : __LINE__] = 1;\n", seed)
	}
	fmt.Fprintf(&text, "kernel void k(global int *report, int zero, int one, global uint *g) {\n"+
		"local uint l[2]; uint p[2] = {6, 7}; l[0] = 4; l[1] = 5; g[0] = 2; g[1] = 3;\n%s}\n", &checks)
	file{fstest.MapFS{"spaces.cl": {Data: []byte(text.String())}}, "spaces.cl", text.String()}.run(t)
}

type pointerWriter struct{ *rand.Rand }

func (g pointerWriter) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g pointerWriter) place() string { return g.pick("a", "p", "q", "s.x", "s.y[0]", "list[n & 1]") }

func (g pointerWriter) pointer() string {
	switch g.IntN(12) {
	case 0:
		return "same(" + g.pointer() + ")"
	case 1:
		return "either(n, " + g.pointer() + ", " + g.pointer() + ")"
	case 2:
		return "(n & 2 ? " + g.pointer() + " : " + g.pointer() + ")"
	case 3:
		return "((uint *)(size_t)" + g.pointer() + ")"
	case 4:
		return "(&" + g.pointer() + "[1] - 1)"
	}
	return g.pick(g.place(), g.place(), "b", "c")
}

func (g pointerWriter) move() string {
	return fmt.Sprintf(g.pick("%s = %s", "%s = %s", "if (n & 1) %s = %s", "put(&%s, %s)"), g.place(), g.pointer())
}

func (g pointerWriter) use() string {
	return fmt.Sprintf(g.pick(
		"mix_in(%s, %s)", "*%s += %s[1] * 3", "*b += %s == %s", "vstore2(vload2(0, %s).yx + 1, 0, %s)",
	), g.pointer(), g.pointer())
}
