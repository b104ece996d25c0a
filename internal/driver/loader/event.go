package loader

import (
	"errors"
	"fmt"
	"sync"
	"time"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

const (
	eventStatus     = 0x11D3
	profilingQueued = 0x1280 // followed by submitted, started and ended
)

type event struct {
	handle
	queue *queue

	mu        sync.Mutex
	ended     bool
	listeners []func()
}

func (e *event) Status() (driver.Status, error) { return statusOf(e.id) }

func statusOf(event uintptr) (driver.Status, error) {
	status, err := query[driver.Status](clGetEventInfo, event, eventStatus)
	if status < driver.Complete {
		return driver.Complete, fmt.Errorf("the command failed: %w", driver.Code(status))
	}
	return status, err
}

func (e *event) Wait() error {
	if d := e.queue.ctx.device; d.takeThread() {
		defer d.returnThread()
		return outcome(e.id)
	}
	if err := e.park(); err != nil {
		return err
	}
	_, err := e.Status()
	return err
}

// park waits for the event to end, and holds no thread.
func (e *event) park() error {
	if err := e.Flush(); err != nil {
		return err
	}
	done := make(chan struct{})
	e.Notify(func() { close(done) })
	<-done
	return nil
}

func outcome(event uintptr) error {
	err := clWaitForEvents.call(1, uintptr(unsafe.Pointer(&event)))
	flushPrintf()
	if err != nil {
		// The call only says that something failed.
		if _, failure := statusOf(event); failure != nil {
			return failure
		}
	}
	return err
}

func (e *event) Flush() error     { return e.queue.Flush() }
func (*event) Cancel(error) error { return cannotCancel() }

func cannotCancel() error {
	return fmt.Errorf("an OpenCL driver cannot cancel a command: %w", errors.ErrUnsupported)
}

func (e *event) Profile() (p driver.Profile, err error) {
	// Mesa would answer with zeros.
	if e.queue.flags&driver.Profiling == 0 {
		return p, driver.ErrProfilingInfoNotAvailable
	}
	for i, t := range []*time.Duration{&p.Queued, &p.Submitted, &p.Started, &p.Ended} {
		if *t, err = query[time.Duration](clGetEventProfilingInfo, e.id, profilingQueued+uintptr(i)); err != nil {
			break
		}
	}
	return p, err
}

func (e *event) Release() { e.releaseWith(clReleaseEvent) }
