package rewrite_test

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/testenv"
)

//go:embed testdata/pipes.cl
var pipeKernels string

func compilePipes(t *testing.T, source, options string) (*oclcc.Program, error) {
	t.Helper()
	return oclcc.Compile(t.Context(), []byte(source), cltest.Must(oclcc.ParseOptions(options))(t))
}

func TestPipeKernelsRun(t *testing.T) {
	for _, form := range []cl.Form{cl.Software, cl.Source} {
		t.Run(form.String(), func(t *testing.T) {
			ctx := cltest.Context(t, cl.WithForm(form))
			q := cltest.Queue(t, ctx)
			program := cltest.Own(ctx.Load(cl.Bundle{
				Software: cltest.Must(compilePipes(t, pipeKernels, "--pipes=software"))(t).Module,
				Source:   string(cltest.Must(compilePipes(t, pipeKernels, "--emit=opencl-c"))(t).Module),
			}))(t)
			for _, c := range []struct {
				sender, receiver string
				packetSize       int
			}{
				{"ids", "ints", 4}, {"helpers", "ints", 4}, {"spaces", "ints", 4},
				{"pair", "pair", 8}, {"frozen", "frozen", 4}, {"odd", "odd", 5},
			} {
				pipe := cltest.Own(cl.NewUntypedPipe(ctx, c.packetSize, 9, cl.StartAfter(7)))(t)
				out := cltest.Own(cl.NewBufferFrom(ctx, make([]int32, 8)))(t)
				for _, name := range []string{"send_" + c.sender, "receive_" + c.receiver} {
					cltest.Check(t, q.Run(cltest.Own(program.Kernel(name))(t), cl.Global(8).Local(8), cl.Args{pipe, out}))
				}
				if got := cltest.Must(out.ReadAll(q))(t); !slices.Equal(got, []int32{1, 2, 3, 4, 5, 6, 7, 8}) {
					t.Errorf("send_%s: received %v, want 1 to 8", c.sender, got)
				}
			}
		})
	}
}

const subGroupPipeKernel = `kernel void k(write_only pipe int w, read_only pipe float4 r) {
  sub_group_commit_write_pipe(w, sub_group_reserve_write_pipe(w, 2));
  sub_group_commit_read_pipe(r, sub_group_reserve_read_pipe(r, 2));
}`

func TestPipeModulesAreValid(t *testing.T) {
	sources := []string{
		pipeKernels,
		subGroupPipeKernel,
		`global reserve_id_t *global kept;
		typedef struct node { global struct node *next; reserve_id_t id; } node;
		kernel void k(global ulong *out) {
		  reserve_id_t none = CLK_NULL_RESERVE_ID, *p = &none;
		  *kept = ((global node *)out)->next->id = *to_private(p);
		}`,
		`kernel void k(read_only pipe int p, global int *out) {
		  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ read_pipe(p, out); });
		}`,
	}
	for i, source := range sources {
		for _, options := range []string{"--pipes=native", "--pipes=software", "--pipes=software -m32"} {
			t.Run(fmt.Sprint(i, options), func(t *testing.T) {
				text := string(cltest.Must(compilePipes(t, source, options+" --emit=text"))(t).Module)
				if native := strings.Contains(text, "OpCapability Pipes"); native != (options == "--pipes=native") {
					t.Errorf("needs the Pipes capability: %v", native)
				}
				testenv.Validate(t, cltest.Must(compilePipes(t, source, options))(t).Module)
			})
		}
	}
}

func TestSubGroupPipeInstructionsNeedAKnownDevice(t *testing.T) {
	known := &device.Description{
		OpenCL: device.Version{Major: 3}, SPIRV: []device.Version{{Major: 1, Minor: 2}}, AddressBits: 64,
		Extensions: []string{"cl_khr_subgroups"}, Pipes: true, SubGroups: true, GenericAddressSpace: true,
	}
	for _, d := range []*device.Description{nil, known} {
		p := cltest.Must(oclcc.Compile(t.Context(), []byte(subGroupPipeKernel), oclcc.Options{Device: d, Emit: oclcc.EmitText}))(t)
		if got := strings.Contains(string(p.Module), "OpGroupReserveWritePipePackets"); got != (d != nil) {
			t.Errorf("with the device %v, the module has the instruction: %v", d, got)
		}
	}
}

func TestWorkGroupReservationsNeedAKernel(t *testing.T) {
	const helper = "void help(write_only pipe int p) {\n  work_group_reserve_write_pipe(p, 1);\n}\n"
	for _, c := range []struct{ source, options, want string }{
		{helper, "-c", ":2:3: error: a work-group reservation on a software pipe needs local memory, which a kernel in another module"},
		{"static " + helper + "kernel void k(write_only pipe int p) { help(p); }", "-c", ""},
		{"int next(read_only pipe int p);\nvoid relay(read_only pipe int r, write_only pipe int w) { int x = next(r); write_pipe(w, &x); }", "-c", ""},
		{helper + "kernel void k(write_only pipe int p) { ^{ help(p); }(); }", "", ""},
		{helper + "kernel void k(write_only pipe int p) {\nenqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ help(p); }); }", "",
			":5:58: error: a work-group reservation on a software pipe needs local memory, which an enqueued block"},
	} {
		p, err := compilePipes(t, c.source, "--pipes=software "+c.options)
		switch {
		case c.want == "":
			cltest.Check(t, err)
			testenv.Validate(t, p.Module)
		case err == nil || !strings.Contains(err.Error(), c.want):
			t.Errorf("%s\ngot %v\nwant %s", c.source, err, c.want)
		}
	}
}
