package randcl

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/testenv"
)

var (
	first   = flag.Uint64("first", 0, "the seed of the first kernel")
	kernels = flag.Uint64("kernels", 8, "the number of kernels to compare")
)

const (
	batchSize = 25
	workItems = 2 * GroupSize

	unoptimized = "-cl-opt-disable"
)

func batch(from, to uint64, avoid Avoid) (names []string, source string) {
	var text strings.Builder
	for seed := from; seed < to; seed++ {
		name, source := Kernel(seed, avoid)
		names = append(names, name)
		text.WriteString(source)
	}
	return names, text.String()
}

func compile(t *testing.T, source string, emit oclcc.Emit) []byte {
	t.Helper()
	return cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Std: "CL2.0", Emit: emit}))(t).Module
}

func TestKernelsGiveValidModules(t *testing.T) {
	_, source := batch(*first, *first+max(*kernels, 100), Avoid{})
	testenv.Validate(t, compile(t, Folded+source, oclcc.EmitSPIRV))
}

func TestAgreesWithDriver(t *testing.T) {
	ctx, d := cltest.Context(t), cltest.Device(t)
	avoid := Avoid{TwoWayLoops: d.IsPoCL()} // they crash its compiler
	for from, end := *first, *first+*kernels; from < end; from += batchSize {
		t.Run(fmt.Sprint(from), func(t *testing.T) {
			names, source := batch(from, min(from+batchSize, end), avoid)
			fromSource := func(text, options string) [][]uint64 {
				return results(t, ctx, cltest.Own(ctx.NewProgramFromSource(text, "-w "+options))(t), names)
			}
			fromModule := func(prelude string) [][]uint64 {
				return results(t, ctx, cltest.Own(ctx.NewProgramFromIL(compile(t, prelude+source, oclcc.EmitSPIRV), ""))(t), names)
			}
			portable := func(prelude string) string { return string(compile(t, prelude+source, oclcc.EmitOpenCLC)) }

			// A driver is an oracle only with its optimiser off. The form that it would really be given is optimised.
			plain := fromSource(portable(Folded), unoptimized)
			if device.Choose(&d.Description) == device.Source {
				compare(t, names, "portable source", fromSource(portable(Folded), ""), plain)
				compare(t, names, "portable source with run-time operands", fromSource(portable(RunTime), ""), plain)
				return
			}
			want := fromSource(Folded+source, "-cl-std=CL3.0 "+unoptimized)
			compare(t, names, "portable source", plain, want)
			compare(t, names, "SPIR-V", fromModule(Folded), want)
			compare(t, names, "SPIR-V with run-time operands", fromModule(RunTime), want)
		})
	}
}

func compare(t *testing.T, names []string, form string, got, want [][]uint64) {
	t.Helper()
	for i, name := range names {
		if !slices.Equal(got[i], want[i]) {
			t.Errorf("%s as %s gives\n%x\nbut without the optimiser the driver gives\n%x", name, form, got[i], want[i])
		}
	}
}

func startingData() []uint64 {
	random := rand.New(rand.NewPCG(1, 2))
	data := make([]uint64, workItems*Words)
	for i := range data {
		data[i] = random.Uint64()
	}
	return data
}

// results runs each kernel on the same data, and gives what each leaves there.
func results(t *testing.T, ctx *cl.Context, program *cl.Program, names []string) [][]uint64 {
	t.Helper()
	data, queue := startingData(), cltest.Queue(t, ctx)
	var all [][]uint64
	for _, name := range names {
		buffer := cltest.Own(cl.NewBufferFrom(ctx, data))(t)
		cltest.Check(t, queue.Run(cltest.Own(program.Kernel(name))(t), cl.Global(workItems).Local(GroupSize), cl.Args{buffer, uint64(0)}))
		all = append(all, cltest.Must(buffer.ReadAll(queue))(t))
	}
	return all
}
