package jit_test

import (
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

// From plain source PoCL loads x again after the barrier, and Intel's runtime gives all work-items one y.
func TestSourceIsRightWhereNoModuleSuits(t *testing.T) {
	const items, source = 32, `
		kernel void k(global float *data) {
			size_t id = get_global_id(0);
			float x = data[id], y = -x;
			data[id] = 0;
			barrier(CLK_GLOBAL_MEM_FENCE);
			data[id] = x;
			data[32 + id] = y;
		}`
	ctx := cltest.Context(t)
	unsuited := compile(t, source, oclcc.Options{AddressBits: 32})
	p := cltest.Own(ctx.Load(cl.Bundle{Native: unsuited, Software: unsuited, Source: string(compile(t, source, oclcc.Options{Emit: oclcc.EmitOpenCLC}))}))(t)
	if p.Form() != cl.Source {
		t.Skip("the device takes a 32-bit module")
	}
	data := make([]float32, 2*items)
	for i := range data {
		data[i] = float32(i)
	}
	q, buffer := cltest.Queue(t, ctx), cltest.Own(cl.NewBufferFrom(ctx, data))(t)
	cltest.Check(t, q.Run(kernel(t, p, "k"), cl.Global(items).Local(items), cl.Args{buffer}))
	got := cltest.Must(buffer.ReadAll(q))(t)
	for i := range items {
		if got[i] != data[i] || got[items+i] != -data[i] {
			t.Fatalf("got %v", got)
		}
	}
}
