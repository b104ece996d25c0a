package jit_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/jit"
)

func build(t *testing.T, ctx *cl.Context, source string) *cl.Program {
	t.Helper()
	return cltest.Own(jit.Build(ctx, "test.cl", []byte(source), oclcc.Options{}))(t).Program
}

func kernel(t *testing.T, p *cl.Program, name string) *cl.Kernel {
	t.Helper()
	return cltest.Own(p.Kernel(name))(t)
}

func fails(t *testing.T, err, want error, phrase string) {
	t.Helper()
	if !errors.Is(err, want) || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got error %v, want %v with %q", err, want, phrase)
	}
}

func errOf[T any](_ T, err error) error { return err }

// results runs kernel k on one buffer of n integers.
func results(t *testing.T, ctx *cl.Context, p *cl.Program, r cl.Range, n int) []int32 {
	t.Helper()
	q, out := cltest.Queue(t, ctx), cltest.Own(cl.NewBufferFrom(ctx, make([]int32, n)))(t)
	cltest.Check(t, q.Run(kernel(t, p, "k"), r, cl.Args{out}))
	return cltest.Must(out.ReadAll(q))(t)
}

func TestMacrosComeFromTheDeviceAndTheHost(t *testing.T) {
	files := fstest.MapFS{
		"dir/k.cl": {Data: []byte(`#include "has.h"
			kernel void k(global int *out) { out[0] = __OPENCL_VERSION__; out[1] = HALF; out[2] = MINE; }`)},
		"dir/has.h": {Data: []byte("#warning included\n#ifdef cl_khr_fp16\n#define HALF 1\n#else\n#define HALF 0\n#endif\n")},
	}
	ctx := cltest.Context(t)
	p := cltest.Own(jit.BuildFS(ctx, files, "dir/k.cl", oclcc.Options{Defines: []string{"MINE=5"}, FastRelaxedMath: true}))(t)
	d := ctx.Device()
	want := []int32{int32(100*d.OpenCL.Major + 10*d.OpenCL.Minor), 0, 5}
	if d.HasExtension("cl_khr_fp16") {
		want[1] = 1
	}
	if got := results(t, ctx, p.Program, cl.Global(1), 3); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if len(p.Diagnostics) == 0 || !strings.Contains(p.Diagnostics[0].Message, "included") {
		t.Errorf("got warnings %v", p.Diagnostics)
	}
}

func TestCompileErrorHasItsPlace(t *testing.T) {
	_, err := jit.Build(cltest.Context(t), "bad.cl", []byte("kernel void k(void) {\n  x = 1;\n}"), oclcc.Options{})
	if err == nil || !strings.Contains(err.Error(), "bad.cl:2:3: error") {
		t.Errorf("got %v", err)
	}
}

func TestWorkGroupUniformity(t *testing.T) {
	const source = "kernel void k(global int *out) { out[get_global_id(0)] = get_local_size(0); }"
	ctx := cltest.Context(t)
	strict := cltest.Own(jit.Build(ctx, "k.cl", []byte(source), oclcc.Options{Std: "CL1.2"}))(t)
	err := cltest.Queue(t, ctx).Run(kernel(t, strict.Program, "k"), cl.Global(3).Local(2), nil)
	fails(t, err, cl.ErrInvalidWorkGroupSize, "does not divide")
	if ctx.Device().NonUniformWorkGroups && ctx.Form() != cl.Source {
		if got := results(t, ctx, build(t, ctx, source), cl.Global(3).Local(2), 3); !slices.Equal(got, []int32{2, 2, 1}) {
			t.Errorf("got sizes %v", got)
		}
	}
}

func TestDivisionByZeroSparesTheHost(t *testing.T) {
	ctx := cltest.Context(t)
	p := build(t, ctx, "kernel void k(global int *out) { out[1] = 7 / out[0] + 7 % out[0]; out[2] = 1; }")
	if got := results(t, ctx, p, cl.Global(1), 3); got[2] != 1 {
		t.Errorf("the kernel did not finish: %v", got)
	}
}

func TestSubGroupBarrierSpansOneSubGroup(t *testing.T) {
	ctx := cltest.Context(t)
	p := build(t, ctx, `kernel void k(global int *out) {
		int even = get_sub_group_id() % 2 == 0;
		out[get_global_id(0)] = !even;
		if (even) {
			sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
			out[get_global_id(0)] = 1;
		}
	}`)
	if got := results(t, ctx, p, cl.Global(64).Local(64), 64); slices.Contains(got, 0) {
		t.Errorf("some work-items never passed the barrier: %v", got)
	}
}

func TestBuildsEndWithTheirContext(t *testing.T) {
	c, source := cltest.Context(t), []byte("kernel void k(void) {}")
	ctx, cancel := context.WithCancel(t.Context())
	cltest.Own(jit.BuildContext(ctx, c, "k.cl", source, oclcc.Options{}))(t)
	cancel()
	fails(t, errOf(jit.BuildContext(ctx, c, "k.cl", source, oclcc.Options{})), context.Canceled, "")
	fails(t, errOf(jit.BuildFSContext(ctx, c, fstest.MapFS{"k.cl": {Data: source}}, "k.cl", oclcc.Options{})), context.Canceled, "")
}
