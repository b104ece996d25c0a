package conformance

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
)

// TestRandomControlFlow runs each random body twice: on plain variables, which become SSA values, and on volatile
// ones, which stay in memory. Gotos and cases land anywhere, so most of the bodies are irreducible.
func TestRandomControlFlow(t *testing.T) {
	const bodies = 24
	var text, checks strings.Builder
	text.WriteString("// forms: spirv\n")
	for seed := range uint64(bodies) {
		g := flowWriter{random: rand.New(rand.NewPCG(seed, 1)), useGoto: seed%3 != 0}
		for range 4 {
			g.statement(4, false, nil)
		}
		for ; g.labels < flowLabels && g.useGoto; g.labels++ {
			fmt.Fprintf(&g, "l%d:;", g.labels)
		}
		for _, qualifier := range []string{"", "volatile"} {
			fmt.Fprintf(&text, "uint f%d%s(uint seed) { %[2]s uint fuel = 60, v0 = seed, v1 = seed * 7, v2 = 2, v3 = 3, v4 = 4;\n"+
				"%s\nreturn (((v0 * 31 + v1) * 31 + v2) * 31 + v3) * 31 + v4; }\n", seed, qualifier, g.String())
		}
		fmt.Fprintf(&checks, "report[f%d(i) == f%[1]dvolatile(i) ? 0 : __LINE__] = 1;\n", seed)
	}
	fmt.Fprintf(&text, "kernel void k(global int *report, int zero, int one) { for (int i = 0; i < 100 * one; i++) {\n%s} }\n", &checks)
	file{fstest.MapFS{"flow.cl": {Data: []byte(text.String())}}, "flow.cl", text.String()}.run(t)
}

const flowLabels = 3

type flowWriter struct {
	strings.Builder
	random  *rand.Rand
	useGoto bool
	labels  int
}

func (g *flowWriter) variable() string { return fmt.Sprint("v", g.random.IntN(5)) }

func (g *flowWriter) condition() string {
	test := fmt.Sprintf("%s & %d", g.variable(), 1<<g.random.IntN(3))
	switch g.random.IntN(8) {
	case 0:
		return fmt.Sprintf("(%s) && ++%s %% 3", test, g.variable())
	case 1:
		return fmt.Sprintf("(%s) || !(%s += 5) || (%s)", test, g.variable(), g.condition())
	case 2:
		return fmt.Sprint(g.random.IntN(2))
	}
	return test
}

// statement writes a few statements in braces. cases counts those of the innermost switch, if there is one.
func (g *flowWriter) statement(depth int, inLoop bool, cases *int) {
	const burn = "fuel && fuel--"
	write := func(format string, args ...any) { fmt.Fprintf(g, format, args...) }
	write("{")
	defer write("}")
	for range 1 + g.random.IntN(3) {
		switch choice := g.random.IntN(7 + 5*min(depth, 1)); {
		case choice == 0 && g.useGoto && g.labels < flowLabels:
			write("l%d:;", g.labels)
			g.labels++
		case choice == 1 && g.useGoto:
			write("if ((%s) && %s) goto l%d;", g.condition(), burn, g.random.IntN(flowLabels))
		case choice == 2 && (inLoop || cases != nil):
			write("if (%s) break;", g.condition())
		case choice == 3 && inLoop:
			write("if (%s) continue;", g.condition())
		case (choice == 4 || choice == 5) && cases != nil:
			write("case %d:;", *cases)
			*cases++
		case choice == 7 || choice == 8:
			write("if (%s)", g.condition())
			g.statement(depth-1, inLoop, cases)
			if choice == 8 {
				write("else")
				g.statement(depth-1, inLoop, cases)
			}
		case choice == 9:
			write("for (; (%s) && %s; %s++)", g.condition(), burn, g.variable())
			g.statement(depth-1, true, cases)
		case choice == 10:
			write("do")
			g.statement(depth-1, true, cases)
			write("while ((%s) && %s);", g.condition(), burn)
		case choice == 11:
			write("switch (%s %% 3)", g.variable())
			g.statement(depth-1, inLoop, new(int))
		default:
			write("{ uint t = (%s) ? %s : %s + 1; %s = t * 3 + %s; }", g.condition(), g.variable(), g.variable(), g.variable(), g.variable())
		}
	}
}
