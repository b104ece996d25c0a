package cl

import (
	"runtime"
	"testing"
	"time"
)

type onRelease func()

func (f onRelease) Release() { f() }

func TestReleaseWaitsForUsers(t *testing.T) {
	var o object
	releases := 0
	o.init(nil, "thing", onRelease(func() { releases++ }), nil)
	_ = o.acquire()
	if _ = o.close(); releases != 0 {
		t.Error("an object was released under its user")
	}
	o.release()
	if _ = o.close(); releases != 1 {
		t.Errorf("an object was released %d times", releases)
	}
}

func TestDroppedObjectIsFreed(t *testing.T) {
	freed := make(chan uintptr, 1)
	new(Queue).initCollected(nil, "queue", onRelease(func() { freed <- 7 }), nil)
	runtime.GC()
	select {
	case <-freed:
	case <-time.After(time.Minute):
		t.Fatal("the handle was never freed")
	}
}
