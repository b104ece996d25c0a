package pipebuf_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/pipebuf"
)

// A probe drives one pipe with the kernels of testdata/faults.cl.
type probe struct {
	*testing.T
	rig        *rig
	packetSize int
	pipe       *cl.Pipe[cl.Untyped]
}

func (p *probe) create(capacity int, options ...cl.PipeOption) {
	p.pipe = cltest.Own(cl.NewUntypedPipe(p.rig.ctx, p.packetSize, capacity, options...))(p)
}

// put makes a reservation of each size, all at once, and says which succeeded.
func (p *probe) put(step, first uint32, sizes ...uint32) []int32 {
	buffer := cltest.Own(cl.NewBufferFrom(p.rig.ctx, sizes))(p)
	return call[int32](p, p.rig, "put", cl.Global(len(sizes)).Local(1), len(sizes), p.pipe, buffer, step, first)
}

// take gives every step'th of the next n packets, or nil if they cannot be reserved.
func (p *probe) take(step, n uint32) []uint32 {
	values := cltest.Own(cl.NewBuffer[uint32](p.rig.ctx, int((n-1)/step+1)))(p)
	if call[int32](p, p.rig, "take", cl.Global(1), 1, p.pipe, n, step, values)[0] == 0 {
		return nil
	}
	return cltest.Must(values.ReadAll(p.rig.queue))(p)
}

func (p *probe) expect(kernel string, want ...int32) {
	p.Helper()
	equal(p, kernel, call[int32](p, p.rig, kernel, cl.Global(1), len(want), p.pipe), want)
}

// needs skips the test on a device whose buffers cannot hold that many packets.
func (p *probe) needs(capacity int) {
	if size := cltest.Must(pipebuf.Size(p.packetSize, capacity))(p); size > p.rig.ctx.Device().Limits.BufferSize {
		p.Skipf("the device has no buffer of %d bytes", size)
	}
}

func equal[T comparable](t testing.TB, what string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s: got %.400s, want %.400s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func sequence(first, n uint32) []uint32 {
	values := make([]uint32, n)
	for i := range values {
		values[i] = first + uint32(i)
	}
	return values
}

// faults are mistakes that pipe implementations have made.
var faults = []struct {
	name string
	test func(*probe)
}{
	{"an empty pipe cannot be read", func(p *probe) {
		p.create(2)
		p.expect("read_one", -1, 99)
		equal(p, "a reservation", p.take(1, 1), nil)
		p.expect("write_one", 0)
		p.expect("read_one", 0, 7)
		p.expect("read_one", -1, 99)
	}},
	{"a reservation can exceed 65535 packets", func(p *probe) {
		p.create(140_001, cl.StartAfter(100_000))
		p.put(1, 0, 70_000)
		p.put(1, 70_000, 70_001)
		equal(p, "packets", p.take(1, 140_001), sequence(0, 140_001))
	}},
	{"a failed work-group reservation is invalid and takes nothing", func(p *probe) {
		p.create(20)
		group := cl.Global(16).Local(16)
		equal(p, "the first", call[int32](p, p.rig, "put_by_group", group, 16, p.pipe), slices.Repeat([]int32{1}, 16))
		equal(p, "the second", call[int32](p, p.rig, "put_by_group", group, 16, p.pipe), make([]int32, 16))
		p.put(1, 16, 4)
		equal(p, "packets", p.take(1, 20), sequence(0, 20))
	}},
	{"requests that cannot fit do not fail those that can", func(p *probe) {
		p.create(2000)
		equal(p, "success", p.put(1, 0, slices.Repeat([]uint32{2001, 1, 2048, 1 << 20}, 2000)...), slices.Repeat([]int32{0, 1, 0, 0}, 2000))
	}},
	{"absurd sizes fail", func(p *probe) {
		p.create(4)
		equal(p, "success", p.put(1, 0, 0, 1<<31-1, 1<<31, math.MaxUint32, 4), []int32{0, 0, 0, 0, 1})
	}},
	{"only a commit shows packets, and the reserved forms give 0", func(p *probe) {
		p.create(4)
		p.expect("write_past_end", 0, -1, 0, 1)
		p.expect("read_past_end", -1, 99, 0)
	}},
	{"an index equal to the reservation's size is refused", func(p *probe) {
		p.create(2)
		p.put(1, 8, 1)
		p.expect("write_past_end", 0, -1, 1, 2)
		equal(p, "packets", p.take(1, 2), []uint32{8, 5})
	}},
	{"the count leaves out failed attempts", func(p *probe) {
		p.create(7)
		p.put(1, 0, slices.Repeat([]uint32{2}, 1000)...)
		p.expect("query", 6, 7)
		p.expect("write_one", 0)
		p.expect("write_one", -1)
		p.take(1, 8)
		p.expect("query", 7, 7)
	}},
	{"offsets go to the end of a buffer of over 2 GiB", func(p *probe) {
		const step = 1 << 26
		p.needs(8*step + 1)
		capacity := uint32(min((p.rig.ctx.Device().Limits.BufferSize-pipebuf.HeaderSize)/4, 17*step))
		p.create(int(capacity))
		p.put(step, 1, capacity)
		equal(p, "packets", p.take(step, capacity), sequence(1, (capacity-1)/step+1))
	}},
}

func TestFaults(t *testing.T) {
	eachSoftwareForm(t, "faults.cl", func(t *testing.T, d *rig) {
		for _, fault := range faults {
			t.Run(fault.name, func(t *testing.T) { fault.test(&probe{T: t, rig: d, packetSize: 4}) })
		}
	})
}

// TestLaps sends its counters around several times, with rings on both sides of the length at which they are rounded up.
func TestLaps(t *testing.T) {
	testenv.Driver(t) // it leaves most packets unwritten
	d := newRig(t, cl.Auto, "faults.cl", "T=uchar")
	for _, capacity := range []int{1_000_000_007, math.MaxUint32 / 3, math.MaxUint32/3 + 1, pipebuf.MaxCapacity} {
		t.Run(strconv.Itoa(capacity), func(t *testing.T) {
			p := &probe{T: t, rig: d, packetSize: 1}
			p.needs(capacity)
			p.create(capacity)
			// Three reservations fill the pipe, and each is marked at both ends.
			n := uint32(capacity/3 - 5)
			for i := range uint32(40) {
				equal(p, "success", p.put(n-1, 2*i, n), []int32{1})
				if i >= 2 {
					equal(p, "marks", p.take(n-1, n), sequence(2*(i-2), 2))
				}
			}
		})
	}
}

// TestSubGroupsReserveTogether has sub-groups diverge, and some of them find the pipe full.
func TestSubGroupsReserveTogether(t *testing.T) {
	for _, form := range []cl.Form{cl.Auto, cl.Native, cl.Source} {
		t.Run(form.String(), func(t *testing.T) {
			const items = 1024
			capacity := 300
			if form == cl.Native {
				capacity = items // Intel's own pipes lose packets when more are written than fit.
			}
			d := newRig(t, form, "subgroups.cl")
			pipe := cltest.Own(cl.NewPipe[uint32](d.ctx, capacity))(t)
			sizes := call[uint32](t, d, "put_by_sub_group", cl.Global(64, items/64).Local(16, 4), items, pipe)
			writers := len(slices.DeleteFunc(sizes, func(n uint32) bool { return n == 0 }))
			if writers < 256 || writers > min(capacity, items/2) {
				t.Fatalf("%d of %d work-items wrote to a pipe of %d", writers, items, capacity)
			}
			got := call[uint32](t, d, "drain", cl.Global(1), items, pipe, uint32(items))
			var want []uint32
			for len(want) < writers {
				size := max(got[len(want)]>>16, 1)
				want = append(want, sequence(size<<16, size)...)
			}
			equal(t, "packets", got, append(want, make([]uint32, items-writers)...))
		})
	}
}
