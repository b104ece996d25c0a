package rewrite_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/internal/target"
)

// portableText compiles source to OpenCL C 1.2, and checks that it is that.
func portableText(t *testing.T, source string, options oclcc.Options) string {
	t.Helper()
	options.Emit = oclcc.EmitOpenCLC
	program, err := oclcc.Compile(t.Context(), []byte(source), options)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, source)
	}
	options.Std, options.Warnings = "CL1.2", []string{"error=incompatible-pointer-types", "error=discarded-qualifiers"}
	if _, err := oclcc.Check(t.Context(), nil, options, oclcc.Input{Name: "portable.cl", Source: program.Module}); err != nil {
		t.Fatalf("%v\nin the form of:\n%s", err, source)
	}
	return string(program.Module)
}

func TestPortableRefusals(t *testing.T) {
	for _, c := range []struct {
		source, want string
		options      oclcc.Options
	}{
		{source: "kernel void k(void) {\nstatic global int n;\nn++; }", want: "'n' cannot move to constant memory because it is written"},
		{source: "void f(const int *p) {}\nconst int t[2] = {1};\nkernel void k(void) { f(t); }", want: "its address is taken"},
		{source: "kernel void k(void) { queue_t q = 0;\nenqueue_kernel(q, 0, ndrange_1D(1), ^{}); }", want: "'enqueue_kernel' cannot be expressed"},
		{source: "kernel void k(\nqueue_t q) {}", want: "only the host can enqueue"},
		{source: "kernel void k(\nread_write image2d_t i) {}", want: "read_write image"},
		{source: "kernel void k(global long *p) {\n*p = clock_read_device(); }", want: "no clock"},
		{source: "kernel void k(void) { int i, *p = &i;\natomic_inc(p); }", want: "private memory"},
		{
			source: "int f(void) { return get_sub_group_size(); }\n__attribute__((intel_reqd_sub_group_size(8))) kernel void k(void) { f(); }",
			want:   "requires sub-groups of 8",
		},
		{
			source: "kernel void k(global int *g, local int *l, int c) { int *p = g;\nif (c) p = l;\n*p = 1; }",
			want:   "only with 64-bit addresses", options: oclcc.Options{AddressBits: 32},
		},
		{source: "int f(int x) {\nreturn work_group_reduce_add(x); }", want: "needs local memory", options: oclcc.Options{Library: true}},
	} {
		c.options.Emit = oclcc.EmitOpenCLC
		_, err := oclcc.Compile(t.Context(), []byte(c.source), c.options)
		failure, ok := errors.AsType[*oclcc.Error](err)
		if !ok || !strings.HasPrefix(failure.Error(), oclcc.SourceName+":2:") || !strings.Contains(failure.Diagnostics[0].Message, c.want) {
			t.Errorf("%s\ngives %v\nwant %q on line 2", c.source, err, c.want)
		}
	}
}

func TestPointersAreTaggedOnlyWhereNeeded(t *testing.T) {
	const head = "typedef struct { int *a, *b; } Two;\nint *same(int *p) { return p; }\nkernel void k(global int *g, local int *l, int c) {\n"
	for body, wantTags := range map[string]bool{
		"*same(g) = *same(l) + *same(&c);":                                    false,
		"Two t = {g, l}; *t.a = *t.b;":                                        false,
		"int *p = 0, *q = c ? p : l; *q = 1;":                                 false,
		"int *list[2] = {l, l + 1}, **p = list; *p[c] = 1;":                   false,
		"int *p = l; void (^b)(void) = ^{ *p = 1; }; b();":                    false,
		"int *p = g; *(int *)((size_t)p + 4) = 1;":                            false,
		"int *p = g, *q = l; for (; c; c--) { *p = 1; p = q; }":               true,
		"int *p, *q, *r = g; for (; c; c--) { *r = 1; r = q; q = p; p = l; }": true,
		"Two t = {g}; int **p = &t.a; *p = l; *t.a = 1;":                      true,
		"union { int *a; size_t n; } u = {l}; u.n = 8; *u.a = 1;":             true,
	} {
		if text := portableText(t, head+body+"}", oclcc.Options{}); strings.Contains(text, "oclcc_is_local") != wantTags {
			t.Errorf("%s\nwant tags: %v, in:\n%s", body, wantTags, text)
		}
	}
}

// Each level permutes its pointers in three ways, so thousands of combinations of spaces reach the last.
func TestCopiesOfAFunctionAreBounded(t *testing.T) {
	const depth, params = 24, "(int *a, int *b, int *c, int *d, int *e, int *f, int *g, int *h)"
	source := "void f0" + params + " { *a = *h; }\n"
	for i := range depth {
		source += fmt.Sprintf("void f%d%s { f%d(b, c, d, e, f, g, h, a); f%[3]d(b, a, c, d, e, f, g, h); f%[3]d(a, a, c, d, e, f, g, h); }\n", i+1, params, i)
	}
	source += fmt.Sprintf("kernel void k(global int *g, local int *l, int p) { f%d(g, l, &p, g, l, &p, g, l); }", depth)
	if copies := strings.Count(portableText(t, source, oclcc.Options{}), "static void f"); copies > 33*(depth+1) {
		t.Errorf("%d functions became %d", depth+1, copies)
	}
}

func TestDeepCallsAreRefused(t *testing.T) {
	var source strings.Builder
	source.WriteString("int f0(int *p) { return *p; }\n")
	for i := range 2500 {
		fmt.Fprintf(&source, "int f%d(int *p) { return f%d(p); }\n", i+1, i)
	}
	source.WriteString("kernel void k(local int *l) { f2500(l); }")
	_, err := oclcc.Compile(t.Context(), []byte(source.String()), oclcc.Options{Emit: oclcc.EmitOpenCLC})
	if err == nil || !strings.Contains(err.Error(), ":2002:") || !strings.Contains(err.Error(), "too deep") {
		t.Errorf("got %v", err)
	}
}

func TestNoConstantDataHolds3Vectors(t *testing.T) {
	text := portableText(t, `constant float3 axes[2] = {(float3)(1, 2, 3)};
		kernel void k(global float3 *v, int i) { float3 own[2] = {(float3)(4, 5, 6)}; *v = axes[i] + own[i]; }`, oclcc.Options{})
	for _, want := range []string{"float4 axes[2] = {(float4)(1.0f, 2.0f, 3.0f, 0.0f)};", "{convert_float3((float3)(4.0f, 5.0f, 6.0f))};"} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func TestLibraryKeepsItsExports(t *testing.T) {
	text := portableText(t, "int other(int *p);\nint get(int *p) { return *p + other(p); }\nkernel void k(local int *l) { *l = get(l); }", oclcc.Options{Library: true})
	for _, want := range []string{"\nint other(global int *p);", "\nint get(global int *p)\n", "\nstatic int get_local(local int *p)\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

// TestEveryLaterBuiltinHasAForm finds the calls that each builtin takes among some likely ones.
func TestEveryLaterBuiltinHasAForm(t *testing.T) {
	calls := []string{
		"", "x", "x, x", "x, 1", "x, x, x", "x, 1, 1", "x, x, 1", "x, x, 1, 1", "x, x, &x", "x, &i", "&x", "g", "g, x", "g, &x, 1", "g, 1, 1",
		"a", "a, x", "a, &x, x", "a, 0", "a, x, 0, 1", "a, &x, x, 0, 0", "flag", "flag, 0", "(uint4)(1)", "(uint4)(1), 1",
		"(char4)(1), (uchar4)(1), 1", "(global uint *)g, 1", "(global uchar *)g, 1", "(global ushort *)g, 1", "(global ulong *)g, 1",
	}
	cl12, strict := target.New(target.CL12), oclcc.Options{Warnings: []string{"error=incompatible-pointer-types"}}
	for name := range builtins.Names() {
		f := builtins.Lookup(name)
		switch f.Family {
		case builtins.Piping, builtins.Enqueue, builtins.Clock, builtins.Imaging:
			continue
		}
		if f.Available(cl12) && f.Family != builtins.GNU && f.Family != builtins.Group {
			continue
		}
		found := false
		for _, scalar := range []string{"int", "uint", "uchar", "ushort", "long", "ulong", "half", "double"} {
			atomic := strings.NewReplacer("uchar", "int", "ushort", "float").Replace(scalar)
			for _, args := range calls {
				source := fmt.Sprintf("kernel void k(global %s *g, local atomic_%s *a, global atomic_flag *flag) { %[1]s x = 1; int i; %[3]s(%[4]s); }", scalar, atomic, name, args)
				if _, err := oclcc.Check(t.Context(), nil, strict, oclcc.Input{Name: "k.cl", Source: []byte(source)}); err != nil {
					continue
				}
				if text := portableText(t, source, oclcc.Options{}); strings.Contains(text, "\t"+name+"(") || strings.Contains(text, " "+name+"(") {
					t.Errorf("%s(%s) is still there for %s", name, args, scalar)
				}
				found = true
				break
			}
		}
		if !found {
			t.Errorf("no call of %s was tried", name)
		}
	}
}
