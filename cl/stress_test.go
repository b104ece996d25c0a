package cl_test

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

func recoversNilDereference() (recovered bool) {
	defer func() { _, recovered = recover().(runtime.Error) }()
	var p *int
	runtime.KeepAlive(*p)
	return false
}

// residentBytes counts the driver's memory as well as Go's. It is 0 without /proc.
func residentBytes() int {
	runtime.GC()
	debug.FreeOSMemory()
	trimCHeap()
	statm, _ := os.ReadFile("/proc/self/statm")
	var total, resident int
	_, _ = fmt.Sscan(string(statm), &total, &resident)
	return resident * os.Getpagesize()
}

// Each goroutine launches one shared kernel with its own buffer and addend, so
// a mixed pair of arguments shows in the sums.
func TestManyLaunchesFromManyGoroutines(t *testing.T) {
	const goroutines, rounds, each = 64, 10, 157 // 100,480 launches
	r := newRig(t)
	k := r.kernel("add")
	var queues [goroutines]*cl.Queue
	var sums [goroutines]*cl.Buffer[int32]
	for g := range goroutines {
		queues[g], sums[g] = cltest.Queue(t, r.ctx), buffer[int32](r, 0)
	}
	work := func(g, round int) error {
		for i := range each {
			e, err := queues[g].Launch(k, cl.Global(1), cl.Args{sums[g], g + 1})
			if err != nil {
				return err
			}
			// Half of the events are left to the collector.
			if i%2 == 0 {
				_ = e.Close()
			}
			if i == g && g%8 == 0 {
				runtime.GC()
			}
			if i == g && !recoversNilDereference() {
				return fmt.Errorf("goroutine %d recovered nothing", g)
			}
		}
		got, err := sums[g].ReadAll(queues[g])
		if want := int32((round + 1) * each * (g + 1)); err == nil && got[0] != want {
			return fmt.Errorf("goroutine %d has sum %d, want %d", g, got[0], want)
		}
		return err
	}
	var resident []int
	for round := range rounds {
		var group sync.WaitGroup
		for g := range goroutines {
			group.Go(func() {
				if err := work(g, round); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		resident = append(resident, residentBytes()>>20)
	}
	t.Logf("resident MiB after each round: %v", resident)
	if growth := resident[rounds-1] - resident[rounds/2-1]; growth > 10 {
		t.Errorf("memory grew by %d MiB in the last 50,000 launches", growth)
	}
}

func TestKernelDividingByZeroSparesTheHost(t *testing.T) {
	r := newRig(t)
	b := buffer[int32](r, 1, -1<<31)
	r.ok(r.q.Run(r.kernel("divide"), cl.Global(2), cl.Args{b, 0}))
	r.ok(b.Write(r.q, 0, []int32{6, -1 << 31}))
	r.ok(r.q.Run(r.kernel("divide"), cl.Global(2), cl.Args{b, -1}))
	equal(t, cltest.Must(b.ReadAll(r.q))(t)[:1], -6)
	if !recoversNilDereference() {
		t.Error("a nil dereference was not recovered")
	}
}
