package jit_test

import (
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

func TestLoadTakesSPIRVWhereTheDeviceDoes(t *testing.T) {
	for name, body := range map[string]string{
		"generic pointer":       "*out = get(out) + 6;",
		"work-group function":   "*out = work_group_reduce_add(3) * 2;",
		"sub-group reservation": "reserve_id_t id = sub_group_reserve_write_pipe(p, 1); *out = 6 + write_pipe(p, id, 0, out); sub_group_commit_write_pipe(p, id);",
	} {
		t.Run(name, func(t *testing.T) {
			source := "int get(int *p) { return *p; } kernel void k(global int *out, write_only pipe int p) {" + body + "}"
			compile := func(o oclcc.Options) []byte {
				o.Workarounds = "none"
				return cltest.Must(oclcc.Compile(t.Context(), []byte(source), o))(t).Module
			}
			ctx := cltest.Context(t)
			program := cltest.Own(ctx.Load(cl.Bundle{
				Native: compile(oclcc.Options{}), Software: compile(oclcc.Options{Pipes: oclcc.PipesSoftware}),
				Baseline: compile(oclcc.Options{Baseline: true}), Source: string(compile(oclcc.Options{Emit: oclcc.EmitOpenCLC})),
			}))(t)
			if d := ctx.Device(); (program.Form() == cl.Source) != (len(d.SPIRV) == 0) {
				t.Errorf("%s is given the %s form", d.Name, program.Form())
			}
			queue, out := cltest.Queue(t, ctx), cltest.Own(cl.NewBufferFrom(ctx, []int32{0}))(t)
			args := cl.Args{out, cltest.Own(cl.NewPipe[int32](ctx, 4))(t)}
			cltest.Check(t, queue.Run(cltest.Own(program.Kernel("k"))(t), cl.Global(1), args))
			if got := cltest.Must(out.ReadAll(queue))(t); got[0] != 6 {
				t.Errorf("got %d, want 6", got[0])
			}
		})
	}
}
