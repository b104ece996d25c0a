package cl

import (
	"runtime"
	"slices"
	"testing"
	"time"
)

type onRelease func()

func (f onRelease) Release() { f() }

func fakeContext() *Context {
	c := new(Context)
	c.gates = &gates{shut: map[*gate][]*postponed{}}
	return c
}

func TestReleaseWaitsForUsersAndEarlierGates(t *testing.T) {
	ctx := fakeContext()
	var freed []uintptr
	var objects [3]object
	for i := range objects {
		objects[i].init(ctx, "thing", onRelease(func() { freed = append(freed, uintptr(i)) }), nil)
	}
	expect := func(want ...uintptr) {
		t.Helper()
		if !slices.Equal(freed, want) {
			t.Fatalf("freed %v, want %v", freed, want)
		}
	}
	_ = objects[0].acquire()
	_ = objects[0].close()
	expect()
	objects[0].release()
	expect(0)

	early, late := &gate{all: ctx.gates}, &gate{all: ctx.gates}
	early.await()
	_ = objects[1].close()
	late.await()
	_ = objects[2].close()
	expect(0)
	for i, g := range []*gate{early, late} {
		if due := g.open(); len(due) != 1 {
			t.Errorf("gate %d lets go of %v", i, due)
		}
	}
}

func TestDroppedObjectIsFreed(t *testing.T) {
	freed := make(chan uintptr, 1)
	new(Queue).initCollected(fakeContext(), "queue", onRelease(func() { freed <- 7 }), nil)
	runtime.GC()
	select {
	case <-freed:
	case <-time.After(time.Minute):
		t.Fatal("the handle was never freed")
	}
}
