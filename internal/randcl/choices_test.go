package randcl

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/testenv"
)

var (
	choices  = flag.Uint64("choices", 50, "the number of kernels of choices to check")
	byDriver = flag.Bool("driver", false, "give the kernels of choices to the driver's own compiler")
)

func TestChoices(t *testing.T) {
	ctx, d := cltest.Context(t), cltest.Device(t)
	build := func(t *testing.T, source string) (*cl.Program, error) {
		switch {
		case *byDriver:
			return ctx.NewProgramFromSource(source, "-w")
		case device.Choose(&d.Description) == device.Source:
			return ctx.NewProgramFromSource(string(compile(t, source, oclcc.EmitOpenCLC)), "-w")
		}
		module := compile(t, source, oclcc.EmitSPIRV)
		testenv.Validate(t, module)
		return ctx.NewProgramFromIL(module, "")
	}
	for from, end := *first, *first+*choices; from < end; from += batchSize {
		t.Run(fmt.Sprint(from), func(t *testing.T) {
			var kernels []Choices
			var names []string
			var source string
			for seed := from; seed < min(from+batchSize, end); seed++ {
				k := NewChoices(seed)
				kernels, names, source = append(kernels, k), append(names, k.Name), source+k.Source
			}
			for i, got := range results(t, ctx, cltest.Own(build(t, source))(t), names) {
				want := startingData()
				if kernels[i].Run(want); !slices.Equal(got, want) {
					t.Errorf("%s gives\n%x\nnot\n%x\n%s", names[i], got, want, kernels[i].Source)
				}
			}
		})
	}
}
