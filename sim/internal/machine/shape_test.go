package machine_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/machine"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

// Small groups of a kernel that cannot tell run as larger ones. Each work-item must still run once, and a fault must
// name it by the groups that were asked for.
func TestSmallGroups(t *testing.T) {
	k := load(t, `kernel void k(global int *counts) { counts[get_global_linear_id()]++; }`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		l, items := machine.Launch{Dimensions: 1 + random.IntN(3)}, 1
		want := fault.WorkItem{Dimensions: l.Dimensions}
		for d := range l.Dimensions {
			l.Offset[d], l.Global[d], l.Local[d] = random.Uint64N(9), 1+random.Uint64N(40), 1+random.Uint64N(4)
			last := l.Global[d] - 1
			want.Global[d], want.Group[d], want.Local[d] = l.Offset[d]+last, last/l.Local[d], last%l.Local[d]
			items *= int(l.Global[d])
		}
		counts := memory.Wrap(memory.Allocate(4 * items))
		l.Arguments = []machine.Argument{{Buffer: counts}}
		if err := k.Run(t.Context(), l); err != nil || !bytes.Equal(counts.Bytes(), bytes.Repeat([]byte{1, 0, 0, 0}, items)) {
			t.Fatalf("%v in groups of %v: got %v and %v", l.Global, l.Local, err, counts.Bytes())
		}
		l.Arguments[0].Buffer = counts.Slice(0, 4*items-1)
		if f, ok := errors.AsType[*fault.Fault](k.Run(t.Context(), l)); !ok || f.Item != want {
			t.Fatalf("%v in groups of %v: got %v, want a fault of %#v", l.Global, l.Local, f, want)
		}
	}
}

func TestKernelsThatCanTellKeepTheirGroups(t *testing.T) {
	for _, last := range []string{
		"get_local_id(0) + 99", "get_group_id(0) + 97", "get_local_size(0) + 98", "get_enqueued_local_size(0) + 98",
		"get_num_groups(0) + 96", "get_local_linear_id() + 99", "get_sub_group_size() + 98", "work_group_reduce_add(1) + 98",
		"sub_group_non_uniform_reduce_add(1) + 98",
	} {
		k, l := testCase{"kernel void k(global int *a) { int i = get_global_id(0); a[i] = " + last + "; }", 8, 2}.prepare(t)
		if err := k.Run(t.Context(), l); err != nil || binary.LittleEndian.Uint32(l.Arguments[0].Buffer.Bytes()[28:]) != 100 {
			t.Errorf("%s: got %v and %v", last, err, l.Arguments[0].Buffer.Bytes()[:32])
		}
	}
}
