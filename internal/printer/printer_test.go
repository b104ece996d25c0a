package printer_test

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/descriptor"
)

func compile(t testing.TB, source string, options oclcc.Options) string {
	t.Helper()
	program, err := oclcc.Compile(t.Context(), []byte(source), options)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, source)
	}
	return string(program.Module)
}

func portable(t testing.TB, source string) string {
	t.Helper()
	return compile(t, source, oclcc.Options{Emit: oclcc.EmitOpenCLC})
}

func TestStatements(t *testing.T) {
	const head = "kernel void k(char c, int i, uint u, long l, float f, double d, float4 v, int3 w, global int *p) {\n"
	for source, want := range map[string]string{
		"i = ((i + 1)) * (2 * i);":                 "i = (i + 1) * (2 * i);",
		"i = (i * 2) + (i / 3) - (i - 1);":         "i = i * 2 + i / 3 - (i - 1);",
		"i = i & 1 | i << 2 + i;":                  "i = (i & 1) | (i << (2 + i));",
		"c = c + c;":                               "c = c + c;",
		"l = i + 1L;":                              "l = i + 1L;",
		"l = (long)i * i;":                         "l = (long)i * i;",
		"u = 1u - i;":                              "u = 1u - i;",
		"u ^= 3735928559;":                         "u ^= 3735928559L;",
		"u = 0xdeadbeef;":                          "u = 0xdeadbeefu;",
		"i = INT_MIN;":                             "i = (-2147483647 - 1);",
		"i = -(-i) - -i;":                          "i = - -i - -i;",
		"f = 1.0f / 3;":                            "f = 0.33333334f;",
		"d = 0.1f;":                                "d = 0.10000000149011612;",
		"f = -0.0f;":                               "f = -0.0f;",
		"d = -HUGE_VAL;":                           "d = (double)-INFINITY;",
		"f = NAN;":                                 "f = as_float(0x7fc00000u);",
		"v = v.s3210 * i + 2;":                     "v = v.wzyx * i + 2.0f;",
		"w.xy = w.hi + w.zyx.hi;":                  "w.xy = w.hi + w.xx;",
		"((global int4 *)p)->z += 1;":              "((global int *)(global int4 *)p)[2] += 1;",
		"u = min(u, 3u);":                          "u = min(u, 3u);",
		"p[c] = sizeof(w);":                        "p[(int)c] = 16;",
		"barrier(1 + 2);":                          "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);",
		`printf("\x01" "2?" "?)\n%f", f);`:         `printf("\0012?\?)\n%f", f);`,
		"int dot = 1, M_x = 2; i = dot++ + M_x++;": "i = dot_++ + u_M_x++;",
		"{ int u = i; { int i = u; *p = i; } }":    "int i_2 = u_2;",
		"__attribute__((opencl_unroll_hint(4))) for(;;);": "#pragma unroll 4",
		"if (i) i++; else if (u) u++;":                    "} else if (u) {",
	} {
		if text := portable(t, head+source+"\n}"); !strings.Contains(text, "\t"+want+"\n") {
			t.Errorf("%s\nwant the line %s in:\n%s", source, want, text)
		}
	}
}

func TestPragmas(t *testing.T) {
	for source, want := range map[string]string{
		"kernel void k(global half *h, global float *f) { *f = vload_half(0, h + 1) + (float)0.5; }": "",
		`kernel void k(float f) { printf("%f", f); }`:                                                "",
		"double unused(void) { return 1; } kernel void k(global half *h) { h[0] = h[1]; }":           "cl_khr_fp16",
		"kernel void k(global float *f) { *f *= 0.1; }":                                              "cl_khr_fp64",
		"kernel void k(global atomic_long *a) { atomic_fetch_or(a, 1); }":                            "cl_khr_int64_extended_atomics",
		"kernel void k(local int *a) { atom_inc(a); }":                                               "cl_khr_local_int32_base_atomics",
		"kernel void k(write_only image3d_t a) {}":                                                   "cl_khr_3d_image_writes",
		"#pragma OPENCL FP_CONTRACT OFF\nkernel void k(global float *f) { *f = *f * *f + 1; }":       "FP_CONTRACT OFF",
	} {
		var got []string
		for line := range strings.Lines(portable(t, source)) {
			if pragma, ok := strings.CutPrefix(strings.TrimSpace(line), "#pragma OPENCL "); ok {
				got = append(got, strings.TrimSuffix(strings.TrimPrefix(pragma, "EXTENSION "), " : enable"))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\nhas the pragmas %q, want %q", source, got, want)
		}
	}
}

func TestRecordsThatAreOnlyPointedToAreDefined(t *testing.T) {
	const source = `struct C { int n; }; struct B { global struct C *c; }; struct A { global struct B *b; };
		kernel void k(global struct A *a) { a->b->c->n = 1; }`
	compile(t, portable(t, source), oclcc.Options{Std: "CL1.2"})
}

func TestDenormalOperandsAreFlushedOnRequest(t *testing.T) {
	const source = "kernel void k(global float2 *v) { *v = *v * -1e-40f + 1e-37f; v->x -= as_float(1); v->y = 1e-40f; }"
	text := compile(t, source, oclcc.Options{Emit: oclcc.EmitOpenCLC, DenormsAreZero: true})
	for _, want := range []string{"*v * -0.0f + 1e-37f;", "-= 0.0f;", "= 1e-40f;"} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
	if text := portable(t, source); strings.Contains(text, "0.0f") {
		t.Errorf("flushed without the option:\n%s", text)
	}
}

func TestHeader(t *testing.T) {
	const source = "__attribute__((reqd_work_group_size(8, 1, 1))) kernel void k(write_only pipe int p) { int x = 1; write_pipe(p, &x); }"
	text := compile(t, source, oclcc.Options{Emit: oclcc.EmitOpenCLC, FP32CorrectlyRoundedDivideSqrt: true, AddressBits: 32})
	if first, _, _ := strings.Cut(text, "\n"); !strings.HasSuffix(first, "Build with -cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt") {
		t.Errorf("the first line is %q", first)
	}
	described, err := descriptor.DecodeSource(text)
	if err != nil {
		t.Fatal(err)
	}
	if k := described.Kernel("k"); k == nil || k.Args[0].Kind != descriptor.Pipe || k.ReqdWorkGroupSize[0] != 8 {
		t.Errorf("the text describes %+v", described)
	}
	compile(t, text, oclcc.Options{Std: "CL1.2", AddressBits: 32})
	if _, err := oclcc.Compile(t.Context(), []byte(text), oclcc.Options{Std: "CL1.2"}); err == nil {
		t.Error("text for 32-bit addresses builds with 64-bit ones")
	}
}

func BenchmarkPortable(b *testing.B) {
	source := randomKernel(1, 2000)
	b.ReportAllocs()
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		portable(b, source)
	}
}
