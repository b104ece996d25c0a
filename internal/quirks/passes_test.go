package quirks_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/spirv"
)

const prelude = `
	int gid(void) { return get_global_id(0); }
	int next(int i) { return i + 1; }
	void advance(int *i) { ++*i; }
	int pick(int c, int x, int y) { return c ? x : y; }
	float scaled(float x, float by) { return x * by; }
	#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
	#define EACH for (int i = 0; i < n; i++)
	#pragma OPENCL EXTENSION cl_khr_fp16 : enable
	kernel void k(global int *g, global float *f, int n, read_only pipe int from, write_only pipe int to) {
		int id = get_global_id(0);
`

// A rewriting has the body of a kernel, and what a pass must make of the module's text. With no want it must do nothing.
type rewriting struct{ body, want string }

const (
	hiddenStart     = `(?s)OpShiftRightLogical.*OpIAdd.*OpPhi`
	unsteadyTest    = `(?s)OpPhi.*OpShiftRightLogical.*OpLogicalNotEqual`
	neverVolatile   = `OpStore .* Volatile`
	tiedValue       = `(?s)OpLoad.* u_max `
	divergentDetour = `OpIEqual .*\n\s*OpBranchConditional`
	poclOpening     = `(?s)OpStore [^\n]* Volatile(.*OpControlBarrier){2}`
	hiddenTest      = `OpLogicalNotEqual .*\n\s*OpBranchConditional`
	veiled          = `OpBitwiseAnd.*\n.*OpIEqual.*\n.*OpSelect`
	inStruct        = `(?s)OpTypeStruct.*OpVariable \S+ Function\n[^\n]*OpInBoundsAccessChain`
)

var rewritings = map[string][]rewriting{
	"llvm-unset-values": {
		{"int x; if (n) x = 1; *g = x;", `(?s)OpConstantNull.*OpPhi`},
		{"int x; advance(&x); *g = x;", `OpVariable \S+ Function\n\s*OpStore`},
		{"int x; if (n) x = 1; advance(&x);", `OpVariable \S+ Function\n\s*OpStore`},
		{"int a[1000]; a[n] = 1; *g = a[0];", `(?s)OpShiftRightLogical.*OpStore.*OpStore.*OpStore`},
		{"int x = n, a[8] = {0}; advance(&x); *g = a[x];", ""},
	},
	"intel-gathered-indexes": {
		{"int at = get_global_id(1) * n + get_global_id(0) + 1; g[at] = 1;", `(?s)OpShiftRightLogical(.*OpIAdd %i32){3}`},
		{"*g = id;", ""},
	},
	"intel-vector-products": {
		{"float2 v = vload2(id, f); EACH v = v * v + 1; vstore2(v, id, f);", `(?s)(OpExtInst %f32 \S+ mad.*){2}`},
		{"float8 v = vload8(id, f); vstore8(v * v + 1, id, f);", `OpFMul.*\n.*OpFAdd`},
		{"float3 v = vload3(id, f); EACH v += dot(v, v); vstore3(v, id, f);", `(OpPhi %f32 .*\n.*){3}`},
		{"float3 v = vload3(n, f); f[id] = dot(v, v);", ""},
		{"vstore4(vload4(id, f) * 2, id, f);", ""},
	},
	"intel-mad-calls": {
		{"f[id] = f[id] * f[n] + 1;", `(?s)"spirv.llvm_fmuladd_f32" Export.*OpFunctionCall.* mad `},
		{"double3 v = f[id]; *f = mad(v, v, v).y;", `"spirv.llvm_fmuladd_v3f64" Export`},
		{"global half *h = (global half *)f; *h = h[1] * h[2] + h[3];", ""},
		{"BARRIER; f[id] = f[id] * f[n] + 1;", ""},
		{"f[id] = fma(f[id], f[n], 1);", ""},
	},
	"mesa-loop-invariants": {
		{"EACH g[id * n + i] = 1;", `(?s)OpIMul.*OpPhi`},
		{"EACH g[i * n] = id / n;", ""},
	},
	"pocl-loading-loops": {
		{"int sum = 0; EACH sum += g[i] * g[id + i]; *f = sum;", `(?s)(OpSLessThan.*){2}OpPhi`},
		{"EACH id = id * 3 + 1; *g = id;", ""},
		{"if (id) EACH id += g[i] * g[id + i]; *f = id;", ""},
	},
	"mesa-short-loops": {
		{"int sum = 0; EACH sum += g[i]; *f = sum;", `(?s)(OpSLessThan.*){2}OpPhi`},
		{"EACH BARRIER;", ""},
		{"EACH if (g[i]) break;", ""},
	},
	"mesa-inexact-algebra": {
		{"*f = scaled(*f, 0);", `ContractionOff`},
		{"*f = f[n];", ""},
	},
	"mesa-null-pointers": {
		{"private int *a[2] = {0}; *g = !a[n];", `(?s)OpLoad.*OpLogicalOr.*OpSelect.*OpConvertUToPtr`},
		{"local int x, *a[2]; a[n] = &x; *g = a[0] == &x;", `OpSelect.*\n.*OpConvertUToPtr.*\n.*OpStore`},
		{"local int x; *g = (size_t)&x;", `OpSelect.*\n.*OpConvertUToPtr.*\n.*OpConvertPtrToU`},
		{"private int *a[2] = {&n, &id}; *g = *a[n];", ""},
		{"int a[4]; for (private int *p = a; p && p < a + n; p++) *p = p - a; *g = a[id];", ""},
		{"global int *a[2] = {g}; *g = !a[n];", ""},
	},
	"mesa-optional-buffers": {
		{"if (g) *f = *g;", veiled},
		{"bool has(global int *); if (has(g)) *f = *g; } bool has(global int *p) { return p != 0;", `(?s)` + veiled + `.*OpFunctionCall`},
		{"if (g != g + n) *f = *g;", ""},
	},
	"loop-entries": {
		{"if (n & 1) goto in; while (--n > 0) { g[n] = 1; in: f[n] = 2; }", `OpPhi .*\n\s*OpSwitch`},
		{`switch (n & 1) { _Pragma("unroll 2") do { case 0: *g++ = 1; case 1: *g++ = 2; } while (--n); }`, `OpPhi .*\n\s*OpSwitch`},
		{"again: EACH { if (g[i]++) goto again; if (f[i]) goto out; } out:;", ""},
	},
	"mesa-flattened-arrays": {
		{"int a[2][2] = {n}; vstore4(vload4(0, (private int *)a[0]), 0, g);", veiled},
		{"local int a[2][2], *p = &a[0][0]; *g = p[3];", veiled},
		{"int a[2][2] = {n}; private int (*row)[2] = a; *g = a[n][id] + row[1][n];", ""},
		{"int a[4] = {n}; private int *p = a; *g = p[3];", ""},
	},
	"mesa-stale-loads": {
		{"int a[4]; private int *p = n ? a : a + 1; *g = *p;", veiled},
		{"int a[4]; for (private int *p = a; p < a + n; p++) *p = 1; *g = a[id];", veiled},
		{"private int *p[2] = {&n, &id}; *g = *p[n];", veiled},
		{"void fill(private int *, int); int a[4]; fill(a + 1, n); } void fill(private int *p, int n) { while (n--) *p++ = 0;", `(?s)` + veiled + `.*OpFunctionCall`},
		{"int a[4]; private int *p = a + n; *p = 1; *g = p < a + id;", ""},
		{"local int a[4], *p = n ? a : a + 1; *g = *p;", ""},
	},
	"mesa-packed-arguments": {
		{"} typedef struct __attribute__((packed)) { char c; int i; } P; kernel void p(global int *g, P p) { *g = p.i;", `OpBitcast`},
		{"} typedef struct { char c; int i; } P; kernel void p(global int *g, P p) { *g = p.i;", ""},
	},
	"pocl-event-signatures": {
		{"event_t same(event_t); event_t e = same(0); } event_t same(event_t e) { return e;", `OpTypeFunction %i64 %i64\n`},
		{"local int a[4]; event_t e = async_work_group_copy(a, g, 4, 0); wait_group_events(1, &e);", ""},
	},
	"pocl-shared-arguments": {
		{"} typedef struct { int i; } P; kernel void p(P p) { advance(&p.i);", `OpCopyMemorySized`},
		{"} typedef struct { int i; } P; kernel void p(global int *g, P p) { *g = (&p)->i;", ""},
	},
	"pocl-abs": {
		{"*g = abs(n);", `OpISub.*\n.*s_max`},
		{"*g = abs((uint)n);", ""},
	},
	"pocl-lost-addresses": {
		{"static int a, *list[2] = {&a}; *g = *list[n];", `OpAtomicCompareExchange`},
		{"static int a; constant struct { global int *p; } s = {&a}; *g = *s.p;", `(?s)OpConstantNull.*OpConvertUToPtr`},
		{"static int a, *p = &a; *g = *p;", ""},
		{`constant char *constant names[] = {"a", "b"}; *g = *names[n];`, ""},
	},
	"pocl-moved-accesses": {
		{"g[2 * id] = 1; g[2 * id + 1] = g[2 * id + n];", neverVolatile},
		{"int x = g[2 * gid()]; f[n] = 1; *f = x + g[2 * gid() + 1];", neverVolatile},
		{"for (int i = 0; i < 4; i++) g[4 * id + i] = g[4 * id + n];", neverVolatile},
		{"int a[2]; a[0] = id; a[n] = 1; a[1] = 2; g[id] = a[n];", neverVolatile},
		{"g[id] = 1; g[id + 1] = g[id + n];", ""},
		{"g[id * n] = 1; g[id * n + 1] = g[id * n + 2];", ""},
		{"int x = g[3 * id] + g[3 * id + 1]; f[3 * id] = x; f[3 * id + 1] = x; f[3 * id + 2] = x;", ""},
		{"local int a[64]; g[2 * id] = 1; g[2 * id + 1] = a[n];", ""},
	},
	"pocl-repeated-loads": {
		{"int x = g[id]; g[id] = 0; BARRIER; f[id] = x;", tiedValue},
		{"float x = f[id]; advance(g + id); EACH g[i] = x;", tiedValue},
		{"int a[2] = {n, id}, x = a[n]; a[n] = 0; BARRIER; g[id] = x;", tiedValue},
		{"int x = g[n]; BARRIER; g[id] = x;", `OpIAdd.*\n.*OpConvertUToPtr.*\n.*OpLoad`},
		{"int x = 0; g[id]++; EACH x += i * n; g[id] += x;", tiedValue},
		{"void add(global int *restrict); add(g + id); } void add(global int *restrict p) { ++*p; BARRIER; ++*p;", `(?s)OpLoad.*( u_max |OpConvertUToPtr)`},
		{"g[id]++; BARRIER; g[id]++;", ""},
		{"int x = g[id]; g[id] = 0; f[id] = x;", ""},
		{"int sum = 0; EACH sum += g[id + i]; f[id] = sum;", ""},
		{"local int a[64]; a[id] = g[id]; BARRIER; g[id] = a[n];", ""},
		{"g[id] = work_group_reduce_add(g[id]);", ""},
	},
	"pocl-loops-in-step": {
		{"if (n || g[id]) EACH f[id] += i;", divergentDetour},
		{"int on = n || g[id]; if (on) EACH f[id] += i;", divergentDetour},
		{"do EACH f[id] += i; while (--g[id]);", divergentDetour},
		{"void fill(global int *, int); if (n && g[id]) return; fill(g, n); } void fill(global int *g, int n) { EACH g[i] = 1;", divergentDetour},
		{"if (id >= n || g[id]) return; EACH f[id] += i;", ""},
		{"EACH EACH f[id] += i;", ""},
	},
	"pocl-conditional-barriers": {
		{"if (n & 1) EACH f[id] += i; g[id] = 1;", divergentDetour},
		{"switch (next(n)) { case 1: EACH f[id] += i; break; case 2: EACH g[id] += i; }", divergentDetour},
		{"void fill(global int *, int); if (n & 1) fill(g, n); f[id] = 1; } void fill(global int *g, int n) { EACH g[i] = 1;", divergentDetour},
		{"if (n & 1) BARRIER; g[id] = 1;", poclOpening},
		{"void meet(int); meet(n); } void meet(int n) { if (n) return; BARRIER;", poclOpening},
		{"EACH { BARRIER; if (g[i]) break; }", poclOpening},
		{strings.Repeat("EACH f[id] += i;", 6), poclOpening},
		{strings.Repeat("for (int i = n; i > 0; i--) BARRIER;", 6), poclOpening},
		{strings.Repeat("if (n > 0) do f[id]++; while (--n);", 6), poclOpening},
		{"void sum(global float *, int);" + strings.Repeat("sum(f, n);", 6) + "} void sum(global float *f, int n) { EACH *f += i;", poclOpening},
		{`_Pragma("unroll") for (int j = 0; j < 8; j++) EACH f[id] += i;`, poclOpening},
		{strings.Repeat("EACH f[id] += i;", 5), ""},
		{strings.Repeat("for (int i = 0; i < 99ul; i++) f[id] += i;", 9), ""},
		{"if (id >= n) return;" + strings.Repeat("EACH f[id] += i;", 9), ""},
		{"if (n) { BARRIER; if (id & 1) return; g[id]++; }", `OpMemoryBarrier`},
		{`_Pragma("unroll 4") EACH for (int j = 0; j < 99; j++) f[id] += j;`, divergentDetour},
		{`_Pragma("unroll") for (int i = 0; i < 4; i++) for (int j = 0; j < 99; j++) f[id] += j;`, ""},
		{"if (n == 1) return; EACH f[id] += i;", hiddenTest},
		{"for (int i = n; i; i--) { if (i == 1) g[id] = 1; BARRIER; }", hiddenTest},
		{"void last(global int *, int); while (n--) last(g, n); } void last(global int *g, int i) { if (i == 1) *g = 1; BARRIER;", hiddenTest},
		{"if (id >= n) return; EACH f[id] += i;", ""},
		{"for (int step = 128; step > 0; step >>= 1) { BARRIER; if (id < step) f[id] += f[id + step]; }", ""},
		{`_Pragma("unroll 2") EACH { BARRIER; f[id] += i; }`, ""},
		{"if (id & 1) EACH f[id] += i;", ""},
		{"EACH { BARRIER; if (id & 1) g[id] = i; EACH f[id] += i; }", ""},
	},
	"pocl-stale-ids": {
		{"EACH f[id] += i; EACH EACH g[id] += i;", `BuiltIn NumWorkgroups`},
		{"if (next(0)) EACH f[id] += i; EACH EACH g[id] += i;", `BuiltIn NumWorkgroups`},
		{"BARRIER; EACH EACH BARRIER; g[gid()] = 1;", `BuiltIn NumWorkgroups`},
		{"EACH EACH g[id] += i;", ""},
		{"EACH f[id] += i; EACH g[id] += i; EACH f[id] += i;", ""},
	},
	"igc-logical-not": {
		{"*g = !n;", `OpLogicalNotEqual`},
		{"if (!n) *g = 1;", ""},
	},
	"intel-printf-result": {
		{`*g = printf("text");`, `printf.*\n.*OpShiftRightArithmetic`},
		{"*g = abs(n);", ""},
	},
	"intel-half-shuffles": {
		{"global half4 *h = (global half4 *)f; *h = shuffle2(h[0], h[1], (ushort4)n);", `(OpBitcast.*\n.*){2}shuffle2.*\n.*OpBitcast`},
		{"vstore2(shuffle(vload2(0, f), (uint2)n), 0, f);", ""},
	},
	"intel-pipe-queries": {
		{"*g = get_pipe_num_packets(from) + get_pipe_num_packets(to);", `OpBitcast.*\n.*OpLoad.*\n.*OpGetNumPipePackets`},
		{"*g = get_pipe_num_packets(to) + get_pipe_max_packets(to);", ""},
	},
	"intel-float-atomics": {
		{"*f = atomic_xchg(f, 1.0f);", `OpAtomicExchange.*\n.*OpBitcast`},
		{"*g = atomic_xchg(g, 1);", ""},
	},
	"intel-generic-atomics": {
		{"atomic_int *p = (global atomic_int *)g; *g = atomic_fetch_add(p, 1);", `(?s)OpGenericCastToPtrExplicit(.*OpAtomicIAdd){2}.*OpPhi`},
		{"atomic_inc(g);", ""},
	},
	"intel-negation": {
		{"float x = -f[id]; BARRIER; f[id] = x;", `(?s)OpBitwiseOr.*OpBitwiseXor.*OpControlBarrier`},
		{"float x = scaled(f[id], -1); BARRIER; f[id] = x;", `(?s)OpBitwiseXor.*OpFMul`},
		{"BARRIER; for (int i = -1; i < 2; i++) f[id] *= i;", `(?s)OpConvertSToF.*OpBitwiseXor.*OpFMul`},
		{"BARRIER; f[id] -= f[id + 1] * f[id + 2];", `OpFMul.*\n.*OpFSub`},
		{"f[id] = -f[id];", ""},
		{"BARRIER; f[id] = -f[n];", ""},
		{"BARRIER; float p = 1; EACH p *= scaled(f[id] - f[i], 2); f[id] = p;", ""},
	},
	"intel-chosen-elements": {
		{"int a[4]; a[gid() > 1] = 1; *g = a[n];", inStruct},
		{"int a[4]; advance(id ? a : a + 1); *g = a[n];", inStruct},
		{"int a[4]; a[max(n, 0) > 1] = id; *g = a[n];", inStruct},
		{"int a[4]; if (id < n) EACH a[i] = id; g[id] = a[n];", ""},
	},
	"intel-chosen-lanes": {
		{"int3 v = 0; v[id] = n; *g = v.y;", `(?s)OpIEqual.*OpSelect`},
		{"int3 v = 0; v.y = id; *g = v[n];", ""},
	},
	"intel-cleared-arrays": {
		{"int a[4] = {0}; *g = a[n];", `OpVariable \S+ Function\n\s*OpLifetimeStart`},
		{"local int a[4]; advance(&n); *g = a[n];", ""},
	},
	"intel-inclusive-loops": {
		{"for (int i = 0; i <= n; i++) g[i] = 1;", hiddenStart},
		{"for (int i = 0; i <= n; i = next(i)) g[i] = 1;", hiddenStart},
		{"for (int2 p = 0; p.x <= n; p.x++) g[p.x] = 1;", hiddenStart},
		{"int i = 0; do g[i] = 1; while (i++ < n);", hiddenStart},
		{"for (int i = 0; i <= n; advance(&i)) g[i] = 1;", unsteadyTest},
		{"EACH g[i] = 1;", ""},
		{"for (int i = id - n; i <= id + n; i++) g[i] = 1;", ""},
		{"EACH if (g[i] <= n) break;", ""},
		{"for (int i = 0; i <= 99; i++) g[i] = 1;", ""},
		{"for (long i = 0; i < next(n); i++) g[i] = 1;", hiddenStart},
		{"int i = 0; do g[i] = 1; while (++i < n);", ""},
	},
	"intel-unswitching": {
		{"EACH if (gid() & 1) g[id] = i;", unsteadyTest},
		{"EACH if (id & 1 && i > 3) g[id] = i;", unsteadyTest},
		{"EACH g[id] = pick(id, i, 0);", `(?s)OpFunctionCall( %\S+){6}\n.*OpLogicalNotEqual`},
		{"EACH if (n & 1) g[id] = i;", ""},
		{"EACH g[id] = pick(g[id + i], i, 0);", ""},
		{"EACH { BARRIER; if (id) g[id] = i; }", ""},
		{"if (id < n) EACH g[id] = i;", ""},
	},
	"intel-twin-loops": {
		{"if (gid() & 1) EACH g[id] = i; else EACH f[id] = i;", `OpSwitch`},
		{"if (id & 1) { EACH g[id] = i; return; } EACH f[id] = i;", `OpSwitch`},
		{"switch (id) { case 1: EACH g[id] = i; break; default: EACH f[id] = i; }", `(?s)OpSwitch.*OpBitwiseAnd`},
		{"EACH { EACH if (g[id + i]) return; } EACH f[id] = i;", `OpBitwiseAnd.*\n.*OpBitwiseAnd.*\n.*OpIAdd.*\n.*OpSwitch`},
		{"if (n & 1) EACH g[id] = i; else EACH f[id] = i;", ""},
		{"if (id >= n) return; EACH g[id] = i;", ""},
	},
}

// A stored module, or another compiler's, may start a variable's lifetime anywhere.
func TestVariablesAreClearedWhenTheirLifetimesStart(t *testing.T) {
	module := plain(t, "kernel void k(global int *g) { int a[4]; a[1] = 1; *g = a[0]; }")
	for _, name := range []string{"intel-cleared-arrays", "llvm-unset-values"} {
		module = cltest.Must(quirks.Apply(module, cltest.Must(quirks.Set(0).Edit(name))(t)))(t)
	}
	if text := cltest.Must(spirv.Read(module))(t).Text(); !regexp.MustCompile(`OpLifetimeStart.*\n\s*OpStore`).Match(text) {
		t.Errorf("no store follows the start of the lifetime in\n%s", text)
	}
}

func TestPasses(t *testing.T) {
	for name, list := range rewritings {
		t.Run(name, func(t *testing.T) {
			for _, r := range list {
				r.check(t, name)
			}
		})
	}
}

func (r rewriting) check(t *testing.T, name string) {
	t.Helper()
	before := plain(t, prelude+r.body+" }")
	after := cltest.Must(quirks.Apply(before, cltest.Must(quirks.Set(0).Edit(name))(t)))(t)
	module := cltest.Must(spirv.Read(after))(t)
	switch text := module.Text(); {
	case r.want == "" && !bytes.Equal(before, after):
		t.Errorf("%s\nmust be left alone, but became\n%s", r.body, text)
	case r.want == "":
	case !regexp.MustCompile(r.want).Match(text) || !slices.Equal(quirks.Applied(module), []string{name}):
		t.Errorf("%s\nmust record the pass and match %s, but became\n%s", r.body, r.want, text)
	default:
		testenv.Validate(t, after)
	}
}
