package cl

import (
	"sync"
	"sync/atomic"

	"github.com/ebitengine/purego"
)

// A watch follows an event to its end without occupying a thread.
type watch struct {
	event *Event
	then  func()
	done  chan struct{}
}

// watches holds the unfinished watches by number, since the driver may not be
// given a Go pointer to keep.
var (
	watches    sync.Map
	watchCount atomic.Uintptr
)

// eventCallback is made once because callbacks are never freed.
var eventCallback = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(_, _, number uintptr) uintptr {
		if w, ok := watches.LoadAndDelete(number); ok {
			// This is the driver's thread, from which calling it back is not safe.
			go w.(*watch).finish()
		}
		return 0
	})
})

// afterwards returns a channel that is closed when the event has completed or
// failed. The first call for an event may pass a function to run before that.
// The caller must be a user of the event, or its only owner.
func (e *Event) afterwards(then func()) <-chan struct{} {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.watch != nil {
		return e.watch.done
	}
	w := &watch{event: e, then: then, done: make(chan struct{})}
	e.watch = w
	e.retain()
	number := watchCount.Add(1)
	watches.Store(number, w)
	if clSetEventCallback.call(e.id, uintptr(Complete), eventCallback(), number) != nil {
		watches.Delete(number)
		go func() {
			_ = outcome(e.id)
			w.finish()
		}()
	}
	return w.done
}

func (w *watch) finish() {
	if w.then != nil {
		w.then()
		w.then = nil
	}
	w.event.release()
	flushPrintf()
	close(w.done)
}
