package lower_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/spirv"
)

// These tests look at the module. Those that run it are in package conformance.

func compile(t testing.TB, options, source string) (*oclcc.Program, error) {
	t.Helper()
	return oclcc.Compile(t.Context(), []byte(source), cltest.Must(oclcc.ParseOptions("--workarounds=none "+options))(t))
}

func module(t *testing.T, options, source string) *spirv.Module {
	t.Helper()
	data := cltest.Must(compile(t, options, source))(t).Module
	t.Run("valid", func(t *testing.T) { testenv.Validate(t, data) })
	return cltest.Must(spirv.Read(data))(t)
}

func count(m *spirv.Module, op spirv.Op) (n int) {
	for in := range m.Code.Instructions() {
		if in.Op() == op {
			n++
		}
	}
	return n
}

// repeat joins n copies of a format, which is given each copy's number.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return text.String()
}

func TestModuleText(t *testing.T) {
	const axpy = "kernel void k(global float *p) { p[0] = p[1] * p[2] + p[3] / p[4]; }"
	for _, c := range []struct{ name, options, source, want, unwanted string }{
		{"version of the source", "-cl-std=CL2.0", axpy, `OpSource OpenCL_C 200000`, `OpLine`},
		{"contraction", "", axpy, ` mad `, `ContractionOff|OpFMul|FPFastMathMode`},
		{"no contraction", "", "#pragma OPENCL FP_CONTRACT OFF\n" + axpy, `OpExecutionMode %k ContractionOff`, ` mad `},
		{"negation away from barriers", "", "kernel void k(global float *p) { *p = -*p; } kernel void j() { barrier(0); }", `OpFNegate`, `WorkDim`},
		{"helper with a barrier", "", "void wait(void) { barrier(0); } kernel void k() { wait(); }", `OpFunction %void Inline`, ``},
		{"finite math", "-cl-finite-math-only", axpy, `FPFastMathMode NotNaN\|NotInf\n`, ``},
		{"fast math", "-cl-fast-relaxed-math", axpy, `FPFastMathMode .*\|Fast`, ``},
		{"denormal operand", "-cl-denorms-are-zero", "kernel void k(global float *p) { p[0] += as_float(-1 << 31 | 9); p[1] = 0x1p-149f; }", `(?s)%f32 -0\n.*%f32 1e-45`, ``},
		{"32 bits", "-m32", "kernel void k(global int *p) { p[get_global_id(0)] = p > p + 1u; }", `Physical32`, `Int64`},
		{"lines", "-g", "kernel void k(global int *p) {\n\n*p = 1;\n}", `(?s)OpString "oclcc.line:\d+:3:\*p = 1;".*OpLine %\d+ 3 1\n *OpStore`, ``},
		{"restrict", "", "kernel void k(global int *restrict p) {}", `FuncParamAttr NoAlias`, ``},
		{"volatile", "", "kernel void k(volatile global int *p) { *p; }", `OpLoad .* Volatile`, ``},
		{"packed", "", "struct __attribute__((packed)) s { char c; int i; }; kernel void k(global struct s *p) { p->i = 1; }", `OpStore .* Aligned 1`, ``},
		{"lane of shared memory", "", "kernel void k(global int4 *p) { p->y = 1; }", `OpStore`, `OpLoad`},
		{"half as storage", "", "kernel void k(global half *p) { vstore_half(1.0f, 0, p); }", `Float16Buffer`, `Float16\n`},
		{"dead code", "", "kernel void k(global float *p) { if (sizeof *p == 8) *p *= 0.1; p[1] = 0 && *p > 0.2; if (1 || *p > 0.4) return; *p /= 0.3; }", `OpReturn`, `Float64`},
		{"conditions stay bools", "", "kernel void k(global int *p) { bool b = *p > 1; if (b && !(p[1] < 2)) *p = 0; }", `OpBranchConditional`, `OpSelect|Int8`},
		{"unroll", "", "kernel void k(global int *p) {\n#pragma unroll\nfor (int i = 0; i < 4; i++) p[i] = 0;\n#pragma nounroll\nwhile (*p) p++; }", `(?s)LoopMerge [^\n]* Unroll.*DontUnroll`, ``},
		{"unroll count", "", "kernel void k(global int *p) {\n#pragma unroll 4\nwhile (*p) p++; }", `(?s)Version: 1.4.*LoopMerge [^\n]* PartialCount 4`, ``},
		{"unroll count before 1.4", "--spirv-version=1.2", "kernel void k(global int *p) {\n#pragma unroll 4\nwhile (*p) p++; }", `LoopMerge .* Unroll`, `PartialCount`},
		{"halving loop", "", "kernel void k(global int *p) { for (uint i = 64; i; i /= 2) barrier(CLK_LOCAL_MEM_FENCE); }", `LoopMerge .* Unroll`, ``},
		{"small nest", "", "int f(int x) { return x; } kernel void k(global int *p) { for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) p[f(j)] = i; }", `(?s)Unroll.*Unroll`, ``},
		{"large or endless loops", "", "kernel void k(global int *p) { for (int i = 0; i < 99; i++) p[i] = 0; for (int i = 0; i < 8; i *= 2) p[i] = 0; }", ``, `LoopMerge`},
		{"small loop", "", "kernel void k(global int *p) { for (int i = 7; i >= 0; i--) p[i] = 0; }", `LoopMerge .* Unroll`, ``},
		{"long loop", "", "kernel void k(global int *p) { for (int i = 0; i < 1000; i++) p[i] = 0; }", `OpPhi`, `LoopMerge`},
		{"inline hints", "", "__attribute__((always_inline)) void a(void) {} __attribute__((noinline)) void b(void) {} kernel void k() { a(); b(); }", `(?s)void Inline.*void DontInline`, ``},
		{"execution modes", "", "kernel __attribute__((reqd_work_group_size(1, 2, 3), work_group_size_hint(4, 5, 6), vec_type_hint(float4))) void k() {}", `(?s)LocalSize 1 2 3.*LocalSizeHint 4 5 6.*VecTypeHint 262149`, ``},
		{"printf's format", "", `kernel void k() { printf("x"); }`, `OpDecorate %\d+ Constant`, ``},
		{"library", "-c", "extern constant int in; constant int out = 1; int g(int); static int s(void) { return in; } int f(void) { return g(s()); }", `(?s)"out" Export.*"f" Export.*"g" Import`, `"s" Export`},
		{"imports with lines", "-c -g", "int f(int);\nint g(int);\nint h(void) { return f(1) + g(2); }", `OpLine %\d+ 3 5`, `OpLine %\d+ [12] `},
		{"no kernel", "", "", `OpCapability Linkage`, ``},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := module(t, c.options, c.source).Text()
			if !regexp.MustCompile(c.want).Match(text) || c.unwanted != "" && regexp.MustCompile(c.unwanted).Match(text) {
				t.Errorf("want %q and not %q in:\n%s", c.want, c.unwanted, text)
			}
		})
	}
}

func TestNeedsOnlyWhatItUses(t *testing.T) {
	m := module(t, "", "kernel void k(global int *p) { *p += 1; }")
	if want := []spirv.Capability{spirv.CapabilityAddresses, spirv.CapabilityKernel}; m.Version != spirv.Version1_0 ||
		!slices.Equal(m.Capabilities, want) || len(m.Extensions) > 0 {
		t.Errorf("SPIR-V %v with %v and %v", m.Version, m.Capabilities, m.Extensions)
	}
}

func TestOnlyNeededPhis(t *testing.T) {
	m := module(t, "", `kernel void k(global int *p, int n) {
		int scale = 1, sum = 0;
		scale += n;
		for (int i = 0; i < n; i++)
			for (int j = 0; j < n; j++) { int t; if (p[j]) p[i] = scale; t = j; sum += t; }
		*p = sum + scale;
	}`)
	// i, j, and sum in each loop.
	if phis, variables := count(m, spirv.OpPhi), count(m, spirv.OpVariable); phis != 4 || variables != 0 {
		t.Errorf("%d phis and %d variables in:\n%s", phis, variables, m.Text())
	}
}

func TestAddressesAreNotRepeated(t *testing.T) {
	for body, want := range map[string]int{
		"p[0] = 1;":                             0,
		"p[1] = p[1] + p[2] * p[2];":            2,
		"p[n] = p[n] + 1;":                      1,
		"p[n] = 1; n++; p[n] = 2;":              2,
		"if (n) p[1] = 1; p[1] += 2;":           2,
		"p[1] = 1; p = p + 3; p[1] = p[1] + 2;": 3,
	} {
		m := module(t, "--workarounds=none", "kernel void k(global int *p, int n) {"+body+"}")
		if got := count(m, spirv.OpInBoundsPtrAccessChain); got != want {
			t.Errorf("%s has %d access chains, want %d", body, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ options, source, want string }{
		{"--spirv-version=1.2", "kernel void k(global int *p) {\n*p = sub_group_elect(); }", `:2:\d+: error: sub_group_elect needs SPIR-V 1.3`},
		{"--spirv-version=1.0", "kernel __attribute__((intel_reqd_sub_group_size(8))) void k() {}", `sub-group size needs SPIR-V 1.1`},
		{"", "constant struct s { constant struct s *p; } ring = { &ring }; kernel void k(global int *p) { *p = !ring.p; }", `'ring' leads back to its own address`},
		{"-Werror", "kernel void k(" + repeat(255, "int a#, ") + "int last) {}", `more than 255 parameters`},
	} {
		if _, err := compile(t, c.options, c.source); err == nil || !regexp.MustCompile(c.want).MatchString(err.Error()) {
			t.Errorf("want %q, got %.300v", c.want, err)
		}
	}
}

// TestPastOneInstruction covers what is too long for the one instruction that would usually hold it.
func TestPastOneInstruction(t *testing.T) {
	for name, source := range map[string]string{
		"table":  "constant int t[] = {" + repeat(70000, "7,") + "}; kernel void k(global int *p) { *p = t[*p]; }",
		"unions": "constant union { char c; short s; } t[] = {" + repeat(9000, "{1}, {.s = 2},") + "}; kernel void k(global int *p) { *p = t[*p].s; }",
		"string": `kernel void k(global int *p) { *p = "` + strings.Repeat("a", 70000) + `"[*p]; }`,
		"struct": "struct s {" + repeat(17000, "int m#;") + "}; kernel void k(global struct s *p) { p->m16999 = 1; }",
	} {
		t.Run(name, func(t *testing.T) {
			if m := module(t, "", source); count(m, spirv.OpStore) != 1 {
				t.Error("the store is missing")
			}
		})
	}
	// spirv-val is too slow on so many blocks.
	data := cltest.Must(compile(t, "", "kernel void k(global int *p) { switch (*p) {"+repeat(17000, "case #:")+"*p = 0; } }"))(t).Module
	if n := count(cltest.Must(spirv.Read(data))(t), spirv.OpSwitch); n != 2 {
		t.Errorf("17000 cases are in %d switches", n)
	}
}

func TestMorePathsMeetThanAPhiCanHold(t *testing.T) {
	data := cltest.Must(compile(t, "", "kernel void k(global int *p) { int n = 0; switch (*p) {"+repeat(33000, "case #: n = #; break;")+"} *p = n; }"))(t).Module
	if phis := count(cltest.Must(spirv.Read(data))(t), spirv.OpPhi); phis != 0 {
		t.Errorf("%d phis", phis)
	}
}

func TestLongTablesShareTheirRepeats(t *testing.T) {
	const distinct = 3000
	for _, typ := range []string{"uint", "long", "float", "double"} {
		m := module(t, "", "constant "+typ+" t[] = {"+strings.Repeat(repeat(distinct, "#,"), 3)+"}; kernel void k(global int *p) { *p = t[*p]; }")
		if n := count(m, spirv.OpConstant); n < distinct || n > distinct+5 {
			t.Errorf("%s: %d constants for %d values", typ, n, distinct)
		}
	}
}
