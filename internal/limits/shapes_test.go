package limits

import (
	"fmt"
	"strings"
)

// each joins n copies of format, in which # is the copy's number and @ the next one's.
func each(n int, format string) string {
	var b strings.Builder
	for i := range n {
		for _, c := range []byte(format) {
			switch c {
			case '#':
				fmt.Fprint(&b, i)
			case '@':
				fmt.Fprint(&b, i+1)
			default:
				b.WriteByte(c)
			}
		}
	}
	return b.String()
}

func kernel(body string) string {
	return "kernel void k(global int *out, int x) {\n" + body + "\n*out = x;\n}\n"
}

// shapes are programs that can be made to any size. The large size is ten times the small one.
var shapes = []struct {
	name   string
	large  int
	source func(n int) string
}{
	{"huge function", 100_000, func(n int) string { return kernel(each(n, "int v# = out[#] * x; if (v# > 3) x += v#;\n")) }},
	{"functions", 100_000, func(n int) string {
		return each(n, "int f#(int x) { return x * 3 + #; }\n") + kernel(each(n, "x = f#(x);\n"))
	}},
	{"table", 1_000_000, func(n int) string { return "constant int t[] = {" + each(n, "#,") + "};" + kernel("x = t[x];") }},
	{"switch", 10_000, func(n int) string { return kernel("switch (x) {" + each(n, "case #: x = out[#]; break;\n") + "}") }},
	{"else-if", 20_000, func(n int) string { return kernel(each(n, "if (x == #) x = out[#]; else\n") + ";") }},
	{"sum", 30_000, func(n int) string { return kernel("x = x" + each(n, " + out[#]") + ";") }},
	{"logical and", 30_000, func(n int) string { return kernel("x = x" + each(n, " && out[#]") + ";") }},
	{"call chain", 100_000, func(n int) string {
		return "int f0(int x) { return x; }\n" + each(n, "int f@(int x) { return f#(x); }\n") + kernel(fmt.Sprintf("x = f%d(x);", n))
	}},
	{"kernels", 20_000, func(n int) string { return each(n, "kernel void k#(global int *out) { out[get_global_id(0)] = #; }\n") }},
	{"loops", 20_000, func(n int) string {
		return kernel(each(n, "for (int i = 0; i < x; i++) { if (out[i]) break; x += #; }\n"))
	}},
	{"labels", 20_000, func(n int) string {
		return kernel(each(n, "l#: if (x++ == #) goto l@; if (out[x]) goto l#;\n") + fmt.Sprintf("l%d:;", n))
	}},
	{"long-lived variables", 20_000, func(n int) string {
		return kernel(each(n, "int v# = out[#]; if (x > #) x--;\n") + each(n, "x += v#;\n"))
	}},
	{"long-lived in a loop", 20_000, func(n int) string {
		return kernel(each(n, "int v# = #;\n") + "while (x--) {" + each(n, "if (out[#]) v#++;\n") + "}" + each(n, "x += v#;\n"))
	}},
	{"private table", 100_000, func(n int) string { return kernel("int t[] = {" + each(n, "x,") + "}; x = t[x];") }},
	{"designators", 100_000, func(n int) string {
		return "constant int t[] = {" + each(n, fmt.Sprintf("[%d - #] = #,", n)) + "};" + kernel("x = t[x];")
	}},
	{"members", 10_000, func(n int) string {
		return "struct s {" + each(n, "int m#;") + "};" + kernel("global struct s *p = (global struct s *)out;"+each(n, "x += p->m#;\n"))
	}},
	{"types", 50_000, func(n int) string {
		return each(n, "typedef struct { int a; } s#; enum { E# };\n") + kernel(each(n, "{ s# v = {E#}; x += v.a; }\n"))
	}},
	{"typedef chain", 100_000, func(n int) string {
		return "typedef int t0;" + each(n, "typedef t# t@;\n") + kernel(fmt.Sprintf("x = (t%d)x;", n))
	}},
	{"macros", 100_000, func(n int) string {
		return strings.ReplaceAll(each(n, "$define M#(a) (a + #)\n"), "$", "#") + kernel(each(n, "x = M#(x);\n"))
	}},
	{"strings", 20_000, func(n int) string { return kernel(each(n, `printf("# %d", x);`+"\n")) }},
	{"blocks", 10_000, func(n int) string { return kernel(each(n, "x = ^{ return x + #; }();\n")) }},
	{"overloads", 2_000, func(n int) string {
		return each(n, "struct s# { int a; }; __attribute__((overloadable)) int f(struct s# s) { return s.a; }\n") + kernel(each(n, "x = f((struct s#){x});\n"))
	}},
	{"warnings", 100_000, func(n int) string { return kernel(each(n, "{ int u; x += u / 0; } ")) }},
}
