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
	{"generic pointers", 20_000, func(n int) string {
		return kernel(each(n+1, "int *p# = 0;\n") + "while (x--) {" + each(n, "p# = p@;\n") + fmt.Sprintf("p%d = out; } *p0 = 1;", n))
	}},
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
	{"variables and gotos", 20_000, func(n int) string {
		return kernel(each(n, "int v# = 0;\n") + each(n, "v# = out[#]; if (v# == x) goto end;\n") + "end:" + each(n, "x += v#;\n"))
	}},
	{"variables and cases", 20_000, func(n int) string {
		return kernel(each(n, "int v# = 0;\n") + "switch (x) {" + each(n, "case #: v# = out[#]; break;\n") + "}" + each(n, "x += v#;\n"))
	}},
	{"variables and labels", 20_000, func(n int) string {
		return kernel(each(n, "int v# = out[#];\n") + each(n, "l#: if (out[x++]) goto l#;\n") + each(n, "x += v#;\n"))
	}},
	{"variables and breaks", 20_000, func(n int) string {
		return kernel(each(n, "int v# = 0;\n") + "while (x--) {" + each(n, "if (v#++) break; if (out[#]) continue;\n") + "}" + each(n, "x += v#;\n"))
	}},
	{"variables and else-if", 20_000, func(n int) string {
		return kernel(each(n, "int v# = 0;\n") + each(n, "if (out[#]) v# = x; else\n") + ";" + each(n, "x += v#;\n"))
	}},
	{"variables in deep loops", 20_000, func(n int) string {
		return kernel(each(n, "int v# = 0;\n") + each(n/25, "while (out[#]--) {") + each(n, "v#++;\n") + each(n/25, "}") + each(n, "x += v#;\n"))
	}},
	{"returns", 20_000, func(n int) string {
		return kernel(each(n, "if (out[get_global_id(0) + #]) return; barrier(CLK_GLOBAL_MEM_FENCE);\n"))
	}},
	{"dead branches", 20_000, func(n int) string {
		return kernel("goto end;" + each(n, "if (x == #) x = out[#]; else\n") + "end: x++;")
	}},
	{"constant branches", 20_000, func(n int) string {
		return kernel(each(n, "if (1) x = out[#]; else\n") + "end: x++; if (x < 0) goto end;")
	}},
	{"kernels and variables", 5_000, func(n int) string {
		return each(n, "kernel void k#(global int *out) { local int t; t = #; *out = t + sub_group_non_uniform_reduce_add(1); }\n")
	}},
	{"kernels and functions", 5_000, func(n int) string {
		return "#pragma OPENCL FP_CONTRACT OFF\nkernel void off(void) {}\n#pragma OPENCL FP_CONTRACT ON\nint f0(int x) { return x; }\n" +
			each(n, "int f@(int x) { return f#(x); }\n") + each(n, fmt.Sprintf("kernel void k#(global int *out) { *out = f%d(#); }\n", n))
	}},
	{"wide vectors", 10_000, func(n int) string {
		return "typedef int wide __attribute__((ext_vector_type(64)));" + kernel("wide w = x;"+each(n, "w += #;\n")+"x = w[x];")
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
