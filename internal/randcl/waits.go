package randcl

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Waits gives a short kernel in which barriers and uniform loops lie behind uniform branches, beside divergent ones.
// Drivers for CPUs cut a kernel at each such place. It has the parameters of a [Kernel].
func Waits(seed uint64) (name, source string) {
	g := waiter{Rand: rand.New(rand.NewPCG(seed, 2)), name: fmt.Sprint("waits", seed)}
	g.hasBarriers = g.IntN(2) == 0
	at := spot{depth: 1 + g.IntN(3), isUniform: true, mayPart: !g.hasBarriers, jumps: []string{"return"}}
	var jumps strings.Builder
	for g.IntN(3) == 0 {
		fmt.Fprintln(&jumps, g.jump(at))
	}
	ending := spot{depth: 1, mayPart: true, jumps: at.jumps}
	body := jumps.String() + g.statements(1+g.IntN(3), at) + g.statements(g.IntN(3), ending) + g.oneOf(g.store(), "if (id & 2) "+g.store())
	return g.name, fmt.Sprintf(`%skernel void %s(global ulong *data, ulong zero) {
local uint shared[%d];
uint id = get_local_id(0), n = 3 + zero, group = get_group_id(0), i = 1, s = %s;
%s
}
`, &g.helpers, g.name, GroupSize, g.oneOf("id", "id", ownWord(0)), body)
}

type waiter struct {
	*rand.Rand
	name        string
	hasBarriers bool
	helpers     strings.Builder
}

// A spot describes where a statement will stand.
type spot struct {
	depth int
	// isUniform says that all work-items or none come here, and mayPart that a divergent jump would miss no barrier.
	isUniform, mayPart bool
	jumps              []string
	inHelper           bool
}

func (g *waiter) oneOf(texts ...string) string { return texts[g.IntN(len(texts))] }

func ownWord(word int) string { return fmt.Sprintf("data[get_global_id(0) * %d + %d]", Words, word) }

func (g *waiter) store() string { return ownWord(g.IntN(3)) + g.oneOf(" = s;", " = s;", " += s;") }

func (g *waiter) statements(count int, at spot) (text string) {
	for range count {
		text += g.statement(at) + "\n"
	}
	return text
}

func (g *waiter) block(at spot, jumps ...string) string {
	at.depth--
	at.jumps = slices.Concat(at.jumps, jumps)
	return "{\n" + g.statements(1+g.IntN(2), at) + "}"
}

func (g *waiter) statement(at spot) string {
	switch n := g.IntN(100); {
	case n < 22 && at.depth > 0:
		return g.loop(at)
	case n < 44 && at.depth > 0:
		return g.branch(at)
	case n < 48 && at.depth > 0:
		value, inside := g.value(at)
		return fmt.Sprintf("switch (%s %% 3) {\ncase 0: %s break;\ncase 1: %s%s\n}", value, g.block(inside, "break"), g.block(inside, "break"),
			g.oneOf("", " break;\ndefault: "+g.store()))
	case n < 53 && at.depth > 0 && !at.inHelper:
		return g.call(at)
	}
	return g.simpleStatement(at)
}

func (g *waiter) simpleStatement(at spot) string {
	update := fmt.Sprintf("s = s * %d + data[(i + id) %% %d * %d + %d];", 3+2*g.IntN(4), GroupSize, Words, sharedWord)
	switch n := g.IntN(100); {
	case n < 30 && g.hasBarriers && at.isUniform:
		const barrier = "barrier(CLK_LOCAL_MEM_FENCE);"
		return g.oneOf(barrier, fmt.Sprintf("shared[id] = s; %s s += shared[id ^ %d]; %[1]s", barrier, 1+g.IntN(7)))
	case n < 45:
		return fmt.Sprintf("for (uint i = 0; i < %s; i++) %s", g.oneOf("n", "group", "40"), update)
	case n < 53:
		return g.jump(at)
	case n < 70:
		return fmt.Sprintf("if (id & %d) %s", 1+g.IntN(3), g.oneOf(update, g.store()))
	case n < 80:
		return g.store()
	}
	return update
}

func (g *waiter) jump(at spot) string {
	test, inside := g.test(at)
	if !inside.isUniform && !at.mayPart {
		return g.store()
	}
	return fmt.Sprintf("if (%s) %s;", test, g.oneOf(at.jumps...))
}

// value gives a small number, and the spot behind a branch on it.
func (g *waiter) value(at spot) (string, spot) {
	if g.IntN(3) != 0 {
		return g.oneOf("n", "group", "group", "(uint)zero", "(group + 1)", "i"), at
	}
	at.isUniform = false
	return g.oneOf("(id & 3)", "(s >> 4 & 3)"), at
}

func (g *waiter) test(at spot) (string, spot) {
	value, inside := g.value(at)
	return value + g.oneOf("", " == 0", " == 1", " < 2", " & 1"), inside
}

func (g *waiter) branch(at spot) string {
	test, inside := g.test(at)
	text := fmt.Sprintf("if (%s) %s", test, g.block(inside))
	switch g.IntN(4) {
	case 0:
		return text + " else " + g.block(inside)
	case 1:
		inside.depth--
		return text + " else " + g.branch(inside)
	}
	return text
}

func (g *waiter) loop(at spot) string {
	bound, inside := g.value(at)
	if g.IntN(4) == 0 {
		bound, inside = g.oneOf("3", "20"), at
	}
	hint := g.oneOf("", "", "", "", `_Pragma("unroll") `, `_Pragma("unroll 2") `, `_Pragma("unroll 1") `)
	return strings.NewReplacer("HINT ", hint, "END", bound, "BODY", g.block(inside, "break", "continue")).Replace(g.oneOf(
		"HINT for (uint end = END, i = 0; i < end; i++) BODY",
		"HINT for (uint end = END, i = 0; i < end; i++) BODY",
		"HINT for (uint end = END, i = end; i > 0; i >>= 1) BODY",
		"HINT for (uint i = 4; i > 0; i >>= 1) BODY",
		"{ uint end = END, i = 0; if (end) HINT do BODY while (++i < end); }",
		"{ uint end = END, i = 0; HINT do BODY while (++i < end); }"))
}

func (g *waiter) call(at spot) string {
	at.jumps, at.inHelper = []string{"return s"}, true
	name := fmt.Sprint(g.name, "_", g.helpers.Len())
	fmt.Fprintf(&g.helpers, "static uint %s(global ulong *data, local uint *shared, ulong zero, uint id, uint n, uint group, uint i, uint s) {\n%s\nreturn s;\n}\n",
		name, g.block(at))
	return fmt.Sprintf("s = %s(data, shared, zero, id, n, group, i, s);", name)
}
