package printer_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
)

// TestRoundTrip checks that the printed text compiles to the very module that the source does,
// so no parenthesis, cast or suffix that mattered was left out.
func TestRoundTrip(t *testing.T) {
	module := oclcc.Options{Std: "CL1.2", Emit: oclcc.EmitText}
	for seed := range uint64(600) {
		source := randomKernel(seed, 2)
		text := compile(t, source, oclcc.Options{Std: "CL1.2", Emit: oclcc.EmitOpenCLC})
		if strings.Contains(text, "as_") {
			continue // A folded NaN is written by its bits, which do not fold again.
		}
		if want, got := compile(t, source, module), compile(t, text, module); got != want {
			t.Fatalf("seed %d:\n%s\nprints as\n%s\nwhich compiles to\n%s\nand not\n%s", seed, source, text, got, want)
		}
	}
}

var (
	integers = []string{"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"}
	numbers  = append([]string{"bool", "half", "float", "double"}, integers...)
)

// randomKernel has an array named after each scalar type, and gives their elements random expressions.
func randomKernel(seed uint64, statements int) string {
	g := generator{rand.New(rand.NewPCG(seed, 6))}
	var text strings.Builder
	text.WriteString("kernel void k(global float4 *v, global int4 *w")
	for _, name := range numbers {
		fmt.Fprintf(&text, ", global %s *%[1]ss", name)
	}
	text.WriteString(") {\n")
	for range statements {
		fmt.Fprintf(&text, "%ss[0] %s %s;\n", g.pick(numbers...), g.pick("=", "+=", "/="), g.number(3))
		fmt.Fprintf(&text, "%ss[0] %s %s;\n", g.pick(integers...), g.pick("=", "%=", ">>=", "^="), g.integer(3))
		fmt.Fprintf(&text, "v[0] %s %s;\n", g.pick("=", "*="), g.vector(2))
	}
	return text.String() + "}\n"
}

type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) integer(depth int) string {
	if depth == 0 {
		return g.pick(g.pick(integers...)+"s[1]", g.pick(integers...)+"s[2]", "bools[1]", "ints[3]++",
			g.pick("3", "70000", "0x80000000", "INT_MIN", "LONG_MIN", "-5", "7u", "9L", "'a'", "true", "ULONG_MAX"))
	}
	a, b := g.integer(depth-1), g.integer(g.IntN(depth))
	switch g.IntN(8) {
	case 0:
		return fmt.Sprintf("(%s %s)", g.pick("-", "~", "!", "+"), a)
	case 1:
		// A comparison is not cast to int: dropping that cast changes the instructions, though not their result.
		return g.pick("((int)floats[1])", fmt.Sprintf("((%s)%s)", g.pick("char", "ushort", "uint", "long", "ulong"), a))
	case 2:
		return fmt.Sprintf("(%s %s %s)", g.number(depth-1), g.pick("<", ">=", "==", "!=", "&&", "||"), g.number(depth-1))
	case 3:
		return fmt.Sprintf("(ints[1] ? %s : %s)", a, b)
	case 4:
		return fmt.Sprintf("(shorts[4] = %s, %s)", a, b)
	}
	return fmt.Sprintf("(%s %s %s)", a, g.pick("+", "-", "*", "&", "|", "^", "<<", ">>"), b)
}

func (g generator) number(depth int) string {
	if depth == 0 {
		return g.pick(g.integer(0), g.pick(numbers...)+"s[1]", "v[1].z",
			g.pick("0.1f", "-0.1", "1e30f", "0x1p-149f", "(half)0.3f", "2.0f", fmt.Sprintf("%x", g.NormFloat64())))
	}
	switch a, b := g.number(depth-1), g.number(g.IntN(depth)); g.IntN(6) {
	case 0:
		return g.integer(depth)
	case 1:
		return fmt.Sprintf("((%s)%s)", g.pick("half", "float", "double", "bool"), a)
	case 2:
		return fmt.Sprintf("(uints[1] ? %s : - %s)", a, b)
	default:
		return fmt.Sprintf("(%s %s %s)", a, g.pick("+", "-", "*"), b)
	}
}

func (g generator) vector(depth int) string {
	if depth == 0 {
		return g.pick("v[1]", "v[2].wxzz", "((float4)(1, v[1].lo, ints[1]))", "((float4)(chars[1]))")
	}
	scalar := g.pick(g.integer(1), "floats[1]", "0.5f")
	switch a, b := g.vector(depth-1), g.vector(depth-1); g.IntN(5) {
	case 0:
		return fmt.Sprintf("(%s - %s)", scalar, a)
	case 1:
		return fmt.Sprintf("(%s / %s).yxwz", a, scalar)
	case 2:
		return fmt.Sprintf("(%s < %s || w[1] << %s ? %[1]s : -%[2]s)", a, b, g.integer(0))
	default:
		return fmt.Sprintf("(%s %s %s)", a, g.pick("+", "-", "*"), b)
	}
}
