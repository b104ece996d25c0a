package conformance

import (
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

// A workaround makes the global id from the group's and the local one, which must hold in any range.
func TestWorkedOutIDs(t *testing.T) {
	const source = `kernel void k(global int *out, int none) {
		for (int i = 0; i < none; i++) out[0]++;
		for (int i = 0; i < none; i++) for (int j = 0; j < none; j++) out[j] += i;
		out[get_global_linear_id()] = get_global_id(1) * 100 + get_global_id(0);
	}`
	ctx := cltest.Context(t)
	if ctx.Form() == cl.Source {
		t.Skip("the device takes no modules")
	}
	module := cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Baseline: !ctx.Device().GenericAddressSpace}))(t).Module
	if !strings.Contains(string(module), "pocl-stale-ids") {
		t.Fatal("the module does not have the workaround")
	}
	kernel, queue := cltest.Own(cltest.Own(ctx.NewProgramFromIL(module, ""))(t).Kernel("k"))(t), cltest.Queue(t, ctx)
	for _, size := range [][2]int{{4, 2}, {12, 4}, {11, 5}} {
		width, height := size[0], size[1]
		if width%4 != 0 && !ctx.Device().NonUniformWorkGroups {
			continue
		}
		want := make([]int32, width*height)
		out := cltest.Own(cl.NewBufferFrom(ctx, want))(t)
		for i := range want {
			want[i] = int32((i/width+3)*100 + i%width + 7)
		}
		cltest.Check(t, queue.Run(kernel, cl.Global(width, height).Local(4, 2).Offset(7, 3), cl.Args{out, int32(0)}))
		if got := cltest.Must(out.ReadAll(queue))(t); !slices.Equal(got, want) {
			t.Errorf("%d by %d: got %v, want %v", width, height, got, want)
		}
	}
}
