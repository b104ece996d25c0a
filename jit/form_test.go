package jit_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/spirv"
)

// These test package cl's handling of compiled programs. They are here because
// they need the compiler.

const pipeSource = `
typedef struct { short id; float weight; } Item;
kernel void put(Item first, write_only pipe Item out) {
	first.id += get_global_id(0);
	write_pipe(out, &first);
}
kernel void take(read_only pipe Item in, global Item *out) { read_pipe(in, &out[get_global_id(0)]); }`

type item struct {
	ID     int16
	Weight float32
}

func compile(t *testing.T, source string, options oclcc.Options) []byte {
	t.Helper()
	return cltest.Must(oclcc.Compile(t.Context(), []byte(source), options))(t).Module
}

func pipeBundle(t *testing.T) cl.Bundle {
	t.Helper()
	return cl.Bundle{
		Native:   compile(t, pipeSource, oclcc.Options{Pipes: oclcc.PipesNative}),
		Software: compile(t, pipeSource, oclcc.Options{Pipes: oclcc.PipesSoftware}),
		Source:   string(compile(t, pipeSource, oclcc.Options{Emit: oclcc.EmitOpenCLC})),
	}
}

func checkPipeProgram(t *testing.T, ctx *cl.Context, p *cl.Program) {
	t.Helper()
	q, put := cltest.Queue(t, ctx), kernel(t, p, "put")
	pipe, out := cltest.Own(cl.NewPipe[item](ctx, 3))(t), cltest.Own(cl.NewBuffer[item](ctx, 3))(t)
	cltest.Check(t, q.Run(put, cl.Global(3), cl.Args{item{5, 0.5}, pipe}))
	cltest.Check(t, q.Run(kernel(t, p, "take"), cl.Global(3), cl.Args{pipe, out}))
	got := cltest.Must(out.ReadAll(q))(t)
	slices.SortFunc(got, func(a, b item) int { return int(a.ID - b.ID) })
	if !slices.Equal(got, []item{{5, 0.5}, {6, 0.5}, {7, 0.5}}) || pipe.Native() != (ctx.Form() == cl.Native) {
		t.Errorf("got %v through a pipe that is native: %v", got, pipe.Native())
	}
	for phrase, wrong := range map[string]any{
		"has 4 bytes":        cltest.Own(cl.NewPipe[float32](ctx, 3))(t),
		"has short at byte":  cltest.Own(cl.NewPipe[[2]float32](ctx, 3))(t),
		"packets of 8 bytes": cltest.Own(cl.NewUntypedPipe(ctx, 4, 3))(t),
		"write_only pipe":    out,
	} {
		fails(t, q.Run(put, cl.Global(1), cl.Args{item{}, wrong}), cl.ErrInvalidArgValue, phrase)
	}
}

func TestEveryFormRuns(t *testing.T) {
	bundle := pipeBundle(t)
	for _, form := range []cl.Form{cl.Native, cl.Software, cl.Source} {
		t.Run(form.String(), func(t *testing.T) {
			ctx := cltest.Context(t, cl.WithForm(form))
			for _, p := range []*cl.Program{cltest.Own(ctx.Load(bundle))(t), build(t, ctx, pipeSource)} {
				if p.Form() != form {
					t.Errorf("the program is in the %s form", p.Form())
				}
				checkPipeProgram(t, ctx, p)
			}
		})
	}
}

func TestDefaultFormAndItsOverride(t *testing.T) {
	t.Setenv(device.FormVariable, "")
	ctx := cltest.Context(t)
	p := cltest.Own(ctx.Load(pipeBundle(t)))(t)
	if want := device.Choose(&ctx.Device().Description); ctx.Form() != want || p.Form() != want {
		t.Errorf("got %s and %s, want %s", ctx.Form(), p.Form(), want)
	}
	checkPipeProgram(t, ctx, cltest.Own(ctx.NewProgramFromBinary(cltest.Must(p.Binary())(t), ""))(t))

	t.Setenv(device.FormVariable, "source")
	if form := cltest.Context(t).Form(); form != cl.Source {
		t.Errorf("the variable gave %s", form)
	}
	t.Setenv(device.FormVariable, "other")
	if _, err := cl.NewContext(nil); err == nil {
		t.Error("an unknown form was accepted")
	}
}

func TestKindsOfPipeDoNotMix(t *testing.T) {
	t.Setenv(device.FormVariable, "")
	bundle, adopting, software := pipeBundle(t), cltest.Context(t), cltest.Context(t, cl.WithForm(cl.Software))
	if !adopting.Device().Pipes {
		// PoCL would crash on this module.
		fails(t, errOf(adopting.NewProgramFromIL(bundle.Native, "")), cl.ErrUnsupported, "--pipes=software")
		return
	}
	native := cltest.Own(adopting.NewProgramFromIL(bundle.Native, ""))(t)
	checkPipeProgram(t, adopting, native)
	fails(t, errOf(adopting.NewProgramFromIL(bundle.Software, "")), cl.ErrPipeMode, "--pipes=native")
	fails(t, errOf(software.Load(cl.Bundle{Native: bundle.Native})), cl.ErrPipeMode, "--pipes=software")

	programs := map[*cl.Context]*cl.Program{adopting: native, software: cltest.Own(software.Load(bundle))(t)}
	for ctx, other := range map[*cl.Context]*cl.Context{adopting: software, software: adopting} {
		args := cl.Args{item{}, cltest.Own(cl.NewPipe[item](other, 1))(t)}
		fails(t, cltest.Queue(t, ctx).Run(kernel(t, programs[ctx], "put"), cl.Global(1), args), cl.ErrPipeMode, "(out)")
	}
}

func TestModulesAreCheckedBeforeTheDriver(t *testing.T) {
	ctx := cltest.Context(t, cl.WithForm(cl.Software))
	const source = "kernel void k(global int *out) { *out = 3; }"
	good := compile(t, source, oclcc.Options{})
	good[8] = 1 // another tool's number, without which a changed module counts as damaged
	future := slices.Clone(good)
	future[5] = 99 // the minor version
	fails(t, errOf(ctx.NewProgramFromIL(future, "")), cl.ErrUnsupported, "SPIR-V 1.99")
	fails(t, errOf(ctx.NewProgramFromIL(compile(t, source, oclcc.Options{AddressBits: 32}), "")), cl.ErrUnsupported, "32-bit")
	fails(t, errOf(ctx.NewProgramFromIL(good[:len(good)-4], "")), cl.ErrInvalidValue, "truncated")
	fails(t, errOf(ctx.NewProgramFromIL(nil, "")), spirv.ErrNotSPIRV, "magic")

	p := cltest.Own(ctx.Load(cl.Bundle{Software: future, Source: string(compile(t, source, oclcc.Options{Emit: oclcc.EmitOpenCLC}))}))(t)
	if got := results(t, ctx, p, cl.Global(1), 1); p.Form() != cl.Source || got[0] != 3 {
		t.Errorf("the fallback is in the %s form and gives %v", p.Form(), got)
	}

	foreign := cltest.Own(ctx.NewProgramFromIL(bytes.ReplaceAll(good, []byte("oclcc:"), []byte("other:")), ""))(t)
	if got := results(t, ctx, foreign, cl.Global(1), 1); got[0] != 3 {
		t.Errorf("a module with no description gives %v", got)
	}
	err := cltest.Queue(t, ctx).Run(kernel(t, foreign, "k"), cl.Global(1), cl.Args{int64(1)})
	fails(t, err, cl.ErrInvalidArgValue, "want global pointer")
}
