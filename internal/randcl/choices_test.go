package randcl

import (
	"flag"
	"slices"
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
)

var choices = flag.Uint64("choices", 50, "the number of kernels of choices to check")

func TestChoices(t *testing.T) {
	ctx := cltest.Context(t)
	inBatches(t, *choices, func(t *testing.T, seeds []uint64) {
		var kernels []Choices
		var names []string
		source := ChoicesPrelude
		for _, seed := range seeds {
			k := NewChoices(seed)
			kernels, names, source = append(kernels, k), append(names, k.Name), source+k.Source
		}
		for i, got := range results(t, ctx, underTest(t, ctx, source), names) {
			want := startingData()
			if kernels[i].Run(want); !slices.Equal(got, want) {
				t.Errorf("%s gives\n%x\nnot\n%x\n%s", names[i], got, want, kernels[i].Source)
			}
		}
	})
}
