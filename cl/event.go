package cl

import (
	"context"
	"sync"
	"time"

	"github.com/oclcc/oclcc/internal/driver"
)

// An Event stands for the completion of a command. Closing one is optional, but
// saves memory in a program that enqueues many.
type Event struct {
	object
	isUser bool

	watch sync.Once
	done  chan struct{}
}

// Status is how far a command has come.
type Status int32

// The stages of a command, from last to first.
const (
	Complete  = Status(driver.Complete)
	Running   = Status(driver.Running)
	Submitted = Status(driver.Submitted)
	Queued    = Status(driver.Queued)
)

func (s Status) String() string {
	if s < Complete || s > Queued {
		return "failed"
	}
	return [...]string{"complete", "running", "submitted", "queued"}[s]
}

func newEvent(ctx *Context, impl driver.Event) *Event {
	e := new(Event)
	e.initCollected(ctx, "event", impl, nil)
	return e
}

// Status returns the command's stage. A command that failed is [Complete], with
// an error.
func (e *Event) Status() (status Status, err error) {
	err = with(e, func(impl driver.Event) error {
		stage, err := impl.Status()
		status = Status(stage)
		return err
	})
	return status, err
}

// Wait blocks until the command is complete, and returns its error.
func (e *Event) Wait() error { return with(e, driver.Event.Wait) }

// Cancel stops a kernel on the simulator, or keeps a command there from starting.
// Unless it has already ended, its wait returns [context.Canceled]. OpenCL's
// drivers cannot cancel a command, so for them Cancel returns [ErrUnsupported].
func (e *Event) Cancel() error {
	return with(e, func(impl driver.Event) error { return impl.Cancel(context.Canceled) })
}

// WaitContext is [Event.Wait] until ctx ends. The command runs on regardless;
// see [Event.Cancel].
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
	e.watch.Do(func() {
		impl, done := e.impl.(driver.Event), make(chan struct{})
		e.done = done
		impl.Notify(func() { close(done) })
		// Nothing else need start the command. A failure here shows in Wait.
		_ = impl.Flush()
	})
	return e.done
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
	err = with(e, func(impl driver.Event) error {
		times, err := impl.Profile()
		p = Profile(times)
		return err
	})
	return p, err
}

// Close releases the event. Its command still runs.
func (e *Event) Close() error {
	if e != nil && e.isUser {
		// A call that waits for the event would keep it from being released.
		_ = e.end(errUserFailure)
	}
	return e.base().close()
}
