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
	"github.com/oclcc/oclcc/internal/testenv"
)

var (
	first       = flag.Uint64("first", 0, "the seed of the first kernel")
	kernels     = flag.Uint64("kernels", 8, "the number of kernels to compare")
	byDriver    = flag.Bool("driver", false, "give the source to the driver's own compiler, to tell its faults from oclcc's")
	workarounds = flag.String("workarounds", "", "as the compiler's option; none leaves them to the load")
)

const (
	batchSize = 25
	workItems = 2 * GroupSize
)

// inBatches runs a subtest for each few of so many seeds, whose kernels share a program.
func inBatches(t *testing.T, count uint64, test func(t *testing.T, seeds []uint64)) {
	seeds := make([]uint64, count)
	for i := range seeds {
		seeds[i] = *first + uint64(i)
	}
	for batch := range slices.Chunk(seeds, batchSize) {
		t.Run(fmt.Sprint(batch[0]), func(t *testing.T) { test(t, batch) })
	}
}

// avoidedInSource gives what crashes the device's own compiler.
func avoidedInSource(d *cl.Device) Avoid { return Avoid{TwoWayLoops: d.IsPoCL()} }

func batch(seeds []uint64, avoid Avoid) (names []string, source string) {
	var text strings.Builder
	for _, seed := range seeds {
		name, source := Kernel(seed, avoid)
		names = append(names, name)
		text.WriteString(source)
	}
	return names, text.String()
}

func compile(t *testing.T, source string, options oclcc.Options) []byte {
	t.Helper()
	options.Std = "CL2.0"
	return cltest.Must(oclcc.Compile(t.Context(), []byte(source), options))(t).Module
}

// underTest builds a source in the form that the device takes.
func underTest(t *testing.T, ctx *cl.Context, source string) *cl.Program {
	t.Helper()
	switch d := ctx.Device(); {
	case *byDriver:
		return cltest.Own(ctx.NewProgramFromSource(source, "-w -cl-std=CL3.0"))(t)
	case ctx.Form() == cl.Source:
		return portable(t, ctx, source)
	default:
		module := compile(t, source, oclcc.Options{Baseline: !d.GenericAddressSpace, Workarounds: *workarounds})
		return cltest.Own(ctx.NewProgramFromIL(module, ""))(t)
	}
}

func portable(t *testing.T, ctx *cl.Context, source string) *cl.Program {
	t.Helper()
	return cltest.Own(ctx.NewProgramFromSource(string(compile(t, source, oclcc.Options{Emit: oclcc.EmitOpenCLC})), "-w"))(t)
}

// simulated gives the results of the plain module on the simulator, which owes nothing to a driver's compiler.
func simulated(t *testing.T, source string, names []string) [][]uint64 {
	t.Helper()
	ctx := cltest.Own(cl.NewContext(cltest.Must(cl.FindDevice("sim"))(t)))(t)
	module := compile(t, Folded+source, oclcc.Options{Debug: true, Workarounds: "none"})
	return results(t, ctx, cltest.Own(ctx.NewProgramFromIL(module, ""))(t), names)
}

func TestKernelsGiveValidModules(t *testing.T) {
	inBatches(t, max(*kernels, 100), func(t *testing.T, seeds []uint64) {
		_, source := batch(seeds, Avoid{})
		for _, seed := range seeds {
			_, waiting := Waits(seed)
			source += NewChoices(seed).Source + waiting
		}
		testenv.Validate(t, compile(t, ChoicesPrelude+Folded+source, oclcc.Options{}))
	})
}

func TestAgreesWithSimulator(t *testing.T) {
	ctx := cltest.Context(t)
	var avoid Avoid
	if *byDriver || ctx.Form() == cl.Source {
		avoid = avoidedInSource(ctx.Device())
	}
	inBatches(t, *kernels, func(t *testing.T, seeds []uint64) {
		names, source := batch(seeds, avoid)
		want := simulated(t, source, names)
		compare(t, names, "with constants", results(t, ctx, underTest(t, ctx, Folded+source), names), want)
		compare(t, names, "with run-time operands", results(t, ctx, underTest(t, ctx, RunTime+source), names), want)
		if ctx.Device().IsSimulator() {
			compare(t, names, "as portable source", results(t, ctx, portable(t, ctx, Folded+source), names), want)
		}
	})
}

// The simulator runs what oclcc's front end made of the source, so only another compiler can show that to be wrong.
func TestSimulatorAgreesWithUnoptimisedSource(t *testing.T) {
	if !testenv.Driver(t).GenericAddressSpace {
		t.Skip("the kernels have generic pointers")
	}
	ctx := cltest.Context(t)
	inBatches(t, *kernels, func(t *testing.T, seeds []uint64) {
		names, source := batch(seeds, avoidedInSource(ctx.Device()))
		program := cltest.Own(ctx.NewProgramFromSource(Folded+source, "-w -cl-std=CL3.0 -cl-opt-disable"))(t)
		compare(t, names, "from source", results(t, ctx, program, names), simulated(t, source, names))
	})
}

func compare(t *testing.T, names []string, form string, got, want [][]uint64) {
	t.Helper()
	for i, name := range names {
		if !slices.Equal(got[i], want[i]) {
			t.Errorf("%s %s gives\n%x\nbut the simulator gives\n%x", name, form, got[i], want[i])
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
	cltest.Check(t, program.BuildAll())
	var all [][]uint64
	for _, name := range names {
		buffer := cltest.Own(cl.NewBufferFrom(ctx, data))(t)
		cltest.Check(t, queue.Run(cltest.Own(program.Kernel(name))(t), cl.Global(workItems).Local(GroupSize), cl.Args{buffer, uint64(0)}))
		all = append(all, cltest.Must(buffer.ReadAll(queue))(t))
	}
	return all
}
