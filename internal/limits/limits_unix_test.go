//go:build unix

package limits

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/preprocess"
	"github.com/oclcc/oclcc/lower"
	"github.com/oclcc/oclcc/parser"
	"github.com/oclcc/oclcc/sema"
	"github.com/oclcc/oclcc/spirv"
)

func nest(n int, before, middle, after string) string {
	return strings.Repeat(before, n) + middle + strings.Repeat(after, n)
}

// directives is each for lines that start with $ in place of #.
func directives(n int, format string) string { return strings.ReplaceAll(each(n, format), "$", "#") }

func doubling(n int, first string) string {
	return "#define A0 " + first + "\n" + directives(n, "$define A@ A# A#\n")
}

func TestPastEachLimit(t *testing.T) {
	const deep, long = 100 * parser.MaxNesting, parser.MaxChain + 1
	for _, c := range []struct {
		name, source string
		limit        int64
	}{
		{"brackets", kernel("x = " + nest(deep, "(", "x", ")") + ";"), parser.MaxNesting},
		{"braces", kernel(nest(deep, "{", "", "}")), parser.MaxNesting},
		{"initialiser braces", kernel("int a[] = " + nest(deep, "{", "1", "}") + ";"), parser.MaxNesting},
		{"statements", kernel(nest(deep, "while (x) ", ";", "")), parser.MaxNesting},
		{"prefix operators", kernel("x = " + nest(deep, "!(int)", "x;", "")), parser.MaxNesting},
		{"pointers", kernel("int " + nest(deep, "*", "p;", "")), parser.MaxNesting},
		{"dimensions", kernel("int " + nest(deep, "", "a", "[1]") + ";"), parser.MaxNesting},
		{"structs", nest(deep, "struct {", "int a;", "} a;"), parser.MaxNesting},
		{"sum", kernel(nest(long, "x + ", "x;", "")), parser.MaxChain},
		{"assignments", kernel(nest(long, "x = ", "x;", "")), parser.MaxChain},
		{"else-if", kernel(nest(long, "if (x) return; else ", ";", "")), parser.MaxChain},
		{"object", kernel("int a[1L << 40];"), sema.MaxObjectSize},
		{"doubling struct", "struct s0 { char a; };" + each(40, "struct s@ { struct s# a, b; };"), sema.MaxObjectSize},
		{"case range", kernel("switch (x) { case 0 ... 1 << 30:; }"), sema.MaxCaseRange},
		{"many case ranges", kernel("switch (x) {" + each(10_000, "case 1000 * # ... 1000 * # + 999:;") + "}"), sema.MaxCaseRange},
		{"typedefs", "typedef int t0;" + each(sema.MaxTypeDepth+1, "typedef t# t@[1];"), sema.MaxTypeDepth},
		{"designator range", "constant char t[] = {[0 ... 2000000000] = 1};", sema.MaxInitializers},
		{"initialiser", "constant char t[] = {" + strings.Repeat("1,", sema.MaxInitializers+1) + "};", sema.MaxInitializers},
		{"tokens", kernel(strings.Repeat("{}", sema.MaxTokens)), sema.MaxTokens},
		{"wide vectors", "typedef int v __attribute__((ext_vector_type(64)));" + kernel("v a;"+strings.Repeat("a++;", 100_000)), sema.MaxTokens},
		{"strings", `constant char s[] = "` + strings.Repeat("a", sema.MaxStringBytes+1) + `";`, sema.MaxStringBytes},
		{"names", directives(preprocess.MaxNames, "$undef a#\n") + "b", preprocess.MaxNames},
		{"definition", "#define F(a) " + strings.Repeat(",", preprocess.MaxExpansionTokens+1), preprocess.MaxExpansionTokens},
		{"definitions", directives(20, "$define F#(a) "+strings.Repeat(",", 1<<20)+"\n"), preprocess.MaxTotalExpansionTokens},
		{"argument", "#define F(a)\nF(" + strings.Repeat(";", preprocess.MaxExpansionTokens+1) + ")", preprocess.MaxExpansionTokens},
		{"pragma", "#pragma " + strings.Repeat(";", preprocess.MaxExpansionTokens+1), preprocess.MaxExpansionTokens},
		{"includes itself", "#include \"k.cl\"\n#include \"k.cl\"\n", preprocess.MaxIncludeDepth},
		{"doubling includes", "#if __INCLUDE_LEVEL__ < 40\n#include \"k.cl\"\n#include \"k.cl\"\n#endif\n", preprocess.MaxInclusions},
		{"endless include", "#include \"/dev/zero\"\n", preprocess.MaxInputBytes >> 20},
		{"doubling macro", doubling(40, ";") + "A40", preprocess.MaxExpansionTokens},
		{"many large macros", doubling(19, "") + strings.Repeat("A19 ", 1000), preprocess.MaxTotalExpansionTokens},
		{"macro arguments", "#define F(a) a\n" + nest(preprocess.MaxNesting+10, "F(", "", ")"), preprocess.MaxNesting},
		{"#if", "#if " + nest(deep, "(", "1", ")") + "\n#endif\n", preprocess.MaxNesting},
		{"loops", kernel(strings.Repeat("while (x--);", lower.MaxBlocks/2)), lower.MaxBlocks},
		{"kernel name", "kernel void " + strings.Repeat("k", spirv.MaxString+1) + "() {}", spirv.MaxString},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t)
			w.write("k.cl", c.source)
			w.refuse(caps, "oclcc k.cl", fmt.Sprint("limit of ", c.limit))
			if _, err := os.Stat(filepath.Join(w.dir, "k.spv")); err == nil {
				t.Error("there is an output")
			}
		})
	}
}

func TestSourceFileTooLarge(t *testing.T) {
	w := newWorkspace(t)
	w.write("k.cl", "")
	cltest.Check(t, os.Truncate(filepath.Join(w.dir, "k.cl"), preprocess.MaxInputBytes+1))
	w.refuse(caps, "oclcc k.cl", fmt.Sprint("limit of ", preprocess.MaxInputBytes>>20))
}

// These are near a limit, or stand for far more than their text.
func TestWithinTheLimits(t *testing.T) {
	const deep, long = parser.MaxNesting/2 - 10, parser.MaxChain - 10
	for name, source := range map[string]string{
		"brackets":       kernel("x = " + nest(deep, "(x + ", "x", ")") + ";"),
		"statements":     kernel(nest(deep, "while (x--) {", "", "}")),
		"sum":            kernel("x = " + nest(long, "x + ", "x;", "")),
		"else-if":        kernel(nest(long, "if (x) return; else ", ";", "")),
		"members":        kernel("struct s { struct s *n; } *p = 0; p = p" + strings.Repeat("->n", long) + ";"),
		"sparse table":   "constant char t[40000][40000] = {[39999][39999] = 1};" + kernel("x = t[x][x];"),
		"padded string":  `constant char t[2000000000] = "a";` + kernel("x = t[x];"),
		"doubling union": "union u0 { int a; };" + each(60, "union u@ { union u# a, b; };") + "kernel void k(global union u60 *p, union u60 q) { *p = q; }",
		"doubling calls": "void f0(int *p) { *p = 1; }" + each(60, "void f@(int *p) { f#(p); f#(p); }") + kernel("f60(&x); f60(out);"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t)
			w.write("k.cl", source)
			for _, emit := range emits {
				w.succeed(caps, "oclcc -o out k.cl --emit="+emit)
			}
		})
	}
}

func TestGenericPointerPassedTooDeep(t *testing.T) {
	w := newWorkspace(t)
	w.write("k.cl", "int f0(int *p) { return *p; }"+each(20_000, "int f@(int *p) { return f#(p); }\n")+kernel("x = f20000(&x);"))
	w.refuse(caps, "oclcc k.cl --emit=opencl-c", "2000 deep")
}
