package builtins_test

import (
	"cmp"
	"os"
	"slices"
	"structs"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
)

const packets, groupSize = 256, 32

// reading is the struct of testdata/kernels/reading.h.
type reading struct {
	_      structs.HostLayout
	Sensor int8
	_      [3]byte
	Value  int32
	Flags  int16
	_      [2]byte
}

func TestFloatKernels(t *testing.T) {
	sent := make([]float32, packets)
	for i := range sent {
		sent[i] = float32(i) + 0.5
	}
	got := transfer(t, "float.cl", sent)
	if slices.Sort(got); !slices.Equal(got, sent) {
		t.Errorf("received %v", got)
	}
}

func TestStructKernels(t *testing.T) {
	sent := make([]reading, packets)
	for i := range sent {
		sent[i] = reading{Sensor: int8(i), Value: int32(i), Flags: int16(-3 * i)}
	}
	for _, name := range []string{"two-argument", "work-item", "work-group", "sub-group"} {
		t.Run(name, func(t *testing.T) {
			got := transfer(t, "struct-"+name+".cl", sent)
			for i, r := range got {
				if name == "work-group" && int(r.Value)%groupSize != i%groupSize {
					t.Fatalf("packet %d arrived at %d, out of its place in the group", r.Value, i)
				}
			}
			if slices.SortFunc(got, func(a, b reading) int { return cmp.Compare(a.Value, b.Value) }); !slices.Equal(got, sent) {
				t.Errorf("received %v", got)
			}
		})
	}
}

// transfer validates a file's native module, and then sends packets from its producer to its consumer
// through the kind of pipe that the device suits.
func transfer[T any](t *testing.T, name string, sent []T) []T {
	compile := func(options oclcc.Options) []byte {
		return cltest.Must(oclcc.CompileFS(t.Context(), os.DirFS("../testdata/kernels"), options, name))(t).Module
	}
	bundle := cl.Bundle{
		Native:   compile(oclcc.Options{}),
		Software: compile(oclcc.Options{Pipes: oclcc.PipesSoftware}),
		Source:   string(compile(oclcc.Options{Emit: oclcc.EmitOpenCLC})),
	}
	t.Run("valid", func(t *testing.T) { testenv.Validate(t, bundle.Native, "--target-env", "opencl2.0") })

	context := cltest.Context(t)
	queue := cltest.Queue(t, context)
	program := cltest.Own(context.Load(bundle))(t)
	pipe := cltest.Own(cl.NewPipe[T](context, len(sent)))(t)
	in := cltest.Own(cl.NewBufferFrom(context, sent))(t)
	out := cltest.Own(cl.NewBufferFrom(context, make([]T, len(sent))))(t)
	size := cl.Global(len(sent)).Local(groupSize)
	cltest.Check(t, queue.Run(cltest.Own(program.Kernel("producer"))(t), size, cl.Args{in, pipe}))
	cltest.Check(t, queue.Run(cltest.Own(program.Kernel("consumer"))(t), size, cl.Args{pipe, out}))
	return cltest.Must(out.ReadAll(queue))(t)
}
