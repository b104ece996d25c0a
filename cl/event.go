package cl

import (
	"context"
	"fmt"
	"sync"
	"time"
	"unsafe"
)

// An Event stands for the completion of a command. Closing one is optional, but
// saves memory in a program that enqueues many.
type Event struct {
	object
	// A command's event has a queue, and a user event a gate.
	queue *Queue
	gate  *gate

	mu    sync.Mutex
	watch *watch
}

// Status is how far a command has come.
type Status int32

// The stages of a command, from last to first.
const (
	Complete Status = iota
	Running
	Submitted
	Queued
)

func (s Status) String() string {
	if s < Complete || s > Queued {
		return "failed"
	}
	return [...]string{"complete", "running", "submitted", "queued"}[s]
}

const (
	eventStatus = 0x11D3

	profilingQueued = 0x1280 // followed by submitted, started and ended
)

func releaseEvent(id uintptr) { clReleaseEvent.release(id) }

func newEvent(q *Queue, id uintptr) *Event {
	e := &Event{queue: q}
	e.initEvent(q.ctx, "event", id, releaseEvent)
	return e
}

// Status returns the command's stage. A command that failed is [Complete], with
// an error.
func (e *Event) Status() (status Status, err error) {
	err = e.base().with(func(id uintptr) (err error) {
		status, err = statusOf(id)
		return err
	})
	return status, err
}

func statusOf(event uintptr) (Status, error) {
	status, err := query[Status](clGetEventInfo, event, eventStatus)
	if status < Complete {
		return Complete, fmt.Errorf("the command failed: %w", Code(status))
	}
	return status, err
}

// Wait blocks until the command is complete, and returns its error.
func (e *Event) Wait() error { return e.base().with(outcome) }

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

// WaitContext is [Event.Wait] until ctx ends. The command runs on regardless:
// OpenCL cannot cancel one.
func (e *Event) WaitContext(ctx context.Context) error {
	select {
	case <-e.Done():
		return e.Wait()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Done returns a channel that is closed once [Event.Wait] would not block.
func (e *Event) Done() <-chan struct{} {
	if e.base().acquire() != nil {
		closed := make(chan struct{})
		close(closed)
		return closed
	}
	defer e.release()
	done := e.afterwards(nil)
	// Nothing else need start the command. A failure here shows in Wait.
	_ = e.flush()
	return done
}

// flush submits the event's command. Closing a queue has already done that.
func (e *Event) flush() error {
	if e.queue == nil || e.queue.acquire() != nil {
		return nil
	}
	defer e.queue.release()
	return clFlush.call(e.queue.id)
}

// Wait blocks until all the events are complete, and returns the first error.
func Wait(events ...*Event) error {
	var first error
	for _, e := range events {
		if err := e.Wait(); first == nil {
			first = err
		}
	}
	return first
}

// A Profile holds the times of a command, on the device's clock.
type Profile struct{ Queued, Submitted, Started, Ended time.Duration }

// Duration returns how long the command ran.
func (p Profile) Duration() time.Duration { return p.Ended - p.Started }

// Profile waits for the command and returns its times. Its queue must have been
// made with [Profiling].
func (e *Event) Profile() (p Profile, err error) {
	if err := e.Wait(); err != nil {
		return p, err
	}
	err = e.with(func(id uintptr) (err error) {
		for i, t := range []*time.Duration{&p.Queued, &p.Submitted, &p.Started, &p.Ended} {
			if *t, err = query[time.Duration](clGetEventProfilingInfo, id, profilingQueued+uintptr(i)); err != nil {
				break
			}
		}
		return err
	})
	return p, err
}

// Close releases the event. Its command still runs.
func (e *Event) Close() error { return e.base().close() }
