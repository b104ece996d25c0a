package randcl

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
)

var waits = flag.Uint64("waits", 25, "the number of kernels of waits to check")

func TestWaits(t *testing.T) {
	ctx := cltest.Context(t)
	inBatches(t, *waits, func(t *testing.T, seeds []uint64) {
		names, sources := make([]string, len(seeds)), make([]string, len(seeds))
		for i, seed := range seeds {
			names[i], sources[i] = Waits(seed)
		}
		source := strings.Join(sources, "")
		want := simulated(t, source, names)
		for i, got := range results(t, ctx, underTest(t, ctx, source), names) {
			if !slices.Equal(got, want[i]) {
				t.Errorf("%s gives\n%x\nbut the simulator gives\n%x\n%s", names[i], got, want[i], sources[i])
			}
		}
	})
}
