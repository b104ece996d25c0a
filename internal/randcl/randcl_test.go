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
	"github.com/oclcc/oclcc/internal/cltest"
)

var (
	first   = flag.Uint64("first", 0, "the seed of the first kernel")
	kernels = flag.Uint64("kernels", 8, "the number of kernels to compare")
)

const (
	batchSize = 25
	workItems = 2 * GroupSize
)

// fromSource builds source without the driver's optimiser, whose faults only SPIR-V works round.
const fromSource = "-w -cl-opt-disable"

// forms are the ways in which oclcc compiles each kernel.
var forms = []struct {
	name, prelude string
	emit          oclcc.Emit
}{
	{"SPIR-V", Folded, oclcc.EmitSPIRV},
	{"SPIR-V with run-time operands", RunTime, oclcc.EmitSPIRV},
	{"portable source", Folded, oclcc.EmitOpenCLC},
}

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
	cltest.Validate(t, compile(t, Folded+source, oclcc.EmitSPIRV))
}

func TestAgreesWithDriver(t *testing.T) {
	ctx := cltest.Context(t)
	d := cltest.Device(t)
	if len(d.SPIRV) == 0 || !d.GenericAddressSpace {
		t.Skip("the device lacks SPIR-V or generic pointers")
	}
	avoid := Avoid{TwoWayLoops: d.IsPoCL()} // they crash its compiler
	for from, end := *first, *first+*kernels; from < end; from += batchSize {
		t.Run(fmt.Sprint(from), func(t *testing.T) {
			names, source := batch(from, min(from+batchSize, end), avoid)
			want := results(t, ctx, cltest.Own(ctx.NewProgramFromSource(Folded+source, fromSource+" -cl-std=CL3.0"))(t), names)
			for _, form := range forms {
				var program *cl.Program
				if module := compile(t, form.prelude+source, form.emit); form.emit == oclcc.EmitSPIRV {
					program = cltest.Own(ctx.NewProgramFromIL(module, ""))(t)
				} else {
					program = cltest.Own(ctx.NewProgramFromSource(string(module), fromSource))(t)
				}
				for i, got := range results(t, ctx, program, names) {
					if !slices.Equal(got, want[i]) {
						t.Errorf("%s as %s gives\n%x\nbut the driver's compiler gives\n%x", names[i], form.name, got, want[i])
					}
				}
			}
		})
	}
}

// results runs each kernel on the same data, and gives what each leaves there.
func results(t *testing.T, ctx *cl.Context, program *cl.Program, names []string) [][]uint64 {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	data := make([]uint64, workItems*Words)
	for i := range data {
		data[i] = random.Uint64()
	}
	queue := cltest.Queue(t, ctx)
	var all [][]uint64
	for _, name := range names {
		buffer := cltest.Own(cl.NewBufferFrom(ctx, data))(t)
		cltest.Check(t, queue.Run(cltest.Own(program.Kernel(name))(t), cl.Global(workItems).Local(GroupSize), cl.Args{buffer, uint64(0)}))
		all = append(all, cltest.Must(buffer.ReadAll(queue))(t))
	}
	return all
}
