package machine_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/sim/internal/machine"
)

// TestClang runs another compiler's module, with its imported atomics and its vectors of three stored as four.
func TestClang(t *testing.T) {
	const source = `typedef struct { char tag; int count; } item;
		item count(global int *at, item x) { x.count = atomic_inc(at) + atomic_min((global uint *)at + 1, -1); return x; }
		kernel void k(global int *a, global int3 *b) {
			item x;
			x.tag = 2;
			b[get_global_id(0)] = (int3)(count(a + 4, x).count, x.tag, a[2]);
		}`
	for _, level := range []string{"-O0", "-O2"} {
		clang := exec.CommandContext(t.Context(), "clang-22", "--target=spirv64", level, "-c", "-x", "cl", "-o", "-", "-")
		clang.Stdin = strings.NewReader(source)
		module, err := clang.Output()
		if err != nil {
			t.Skip("no clang 22 with the SPIR-V back end:", err)
		}
		program, err := machine.Load(module, nil)
		if err != nil {
			t.Fatal(err)
		}
		a, b := argument(machine.Parameter{}), argument(machine.Parameter{Name: "fresh"})
		err = program.Kernels[0].Run(t.Context(), machine.Launch{Dimensions: 1, Global: [3]uint64{2}, Arguments: []machine.Argument{a, b}})
		if got := b.Buffer.Bytes(); err != nil || got[0] != 9 || got[16] != 10 || got[20] != 2 || got[24] != 2 {
			t.Errorf("%s: got %v and %v", level, err, got[:32])
		}
	}
}
