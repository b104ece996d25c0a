package loader

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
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
	// queue is nil for a user event.
	queue *queue
	// watches counts those that are unfinished, and is one less once the event is released.
	watches atomic.Int32

	mu        sync.Mutex
	ended     bool
	listeners []func()
}

func newEvent(q *queue, id uintptr) *event { return &event{handle: handle{id}, queue: q} }

func (c *context) NewUserEvent() (driver.UserEvent, error) {
	id, err := clCreateUserEvent.create(c.id)
	if err != nil {
		return nil, err
	}
	return newEvent(nil, id), nil
}

func (e *event) End(status driver.Code) {
	_ = clSetUserEventStatus.call(e.id, uintptr(status))
}

func (e *event) Status() (driver.Status, error) { return statusOf(e.id) }

func statusOf(event uintptr) (driver.Status, error) {
	status, err := query[driver.Status](clGetEventInfo, event, eventStatus)
	if status < driver.Complete {
		return driver.Complete, fmt.Errorf("the command failed: %w", driver.Code(status))
	}
	return status, err
}

func (e *event) Wait() error { return outcome(e.id) }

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

func (e *event) Flush() error {
	if e.queue == nil {
		return nil
	}
	return e.queue.Flush()
}

func (e *event) Cancel(error) error {
	return fmt.Errorf("an OpenCL driver cannot cancel a command: %w", errors.ErrUnsupported)
}

func (e *event) Profile() (p driver.Profile, err error) {
	for i, t := range []*time.Duration{&p.Queued, &p.Submitted, &p.Started, &p.Ended} {
		if *t, err = query[time.Duration](clGetEventProfilingInfo, e.id, profilingQueued+uintptr(i)); err != nil {
			break
		}
	}
	return p, err
}

func (e *event) Release() {
	if e.watches.Add(-1) < 0 {
		clReleaseEvent.release(e.id)
	}
}
