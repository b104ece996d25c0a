package loader

import (
	"sync"
	"sync/atomic"

	"github.com/ebitengine/purego"

	"github.com/oclcc/oclcc/internal/driver"
)

// watches holds what to do when events end or objects are freed, by number, since the driver may not
// be given a Go pointer to keep.
var (
	watches    sync.Map
	watchCount atomic.Uintptr
)

// These are made once because callbacks are never freed.
var (
	eventCallback = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(_, _, number uintptr) uintptr { return endWatch(number) })
	})
	destructorCallback = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(_, number uintptr) uintptr { return endWatch(number) })
	})
)

// startWatch passes set a number for the driver's callback, which will run finish. It reports whether set succeeded.
func startWatch(finish func(), set func(number uintptr) error) bool {
	number := watchCount.Add(1)
	watches.Store(number, finish)
	if set(number) != nil {
		watches.Delete(number)
		return false
	}
	return true
}

func endWatch(number uintptr) uintptr {
	if finish, ok := watches.LoadAndDelete(number); ok {
		go finish.(func())() // this is the driver's thread, from which calling it back is not safe
	}
	return 0
}

// Notify follows the event to its end without occupying a thread.
func (e *event) Notify(f func()) {
	e.mu.Lock()
	ended, first := e.ended, len(e.listeners) == 0
	if !ended {
		e.listeners = append(e.listeners, f)
	}
	e.mu.Unlock()
	if ended {
		f()
	} else if first {
		e.watch()
	}
}

func (e *event) watch() {
	e.retain()
	if !startWatch(e.finish, func(number uintptr) error {
		return clSetEventCallback.call(e.id, uintptr(driver.Complete), eventCallback(), number)
	}) {
		go func() {
			_ = outcome(e.id)
			e.finish()
		}()
	}
}

func (e *event) finish() {
	flushPrintf()
	e.mu.Lock()
	listeners := e.listeners
	e.ended, e.listeners = true, nil
	e.mu.Unlock()
	e.Release()
	for _, f := range listeners {
		f()
	}
}
