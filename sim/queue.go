package sim

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/internal/driver/order"
)

type queue struct {
	collected
	order     *order.Queue
	profiling bool
}

func (s *session) NewQueue(flags driver.QueueFlags) (driver.Queue, error) {
	if flags&^(driver.OutOfOrder|driver.Profiling) != 0 {
		return nil, driver.Refuse(driver.ErrInvalidValue, "a queue has no properties %#x", uint64(flags))
	}
	return &queue{order: s.graph.NewQueue(flags), profiling: flags&driver.Profiling != 0}, nil
}

func (q *queue) Enqueue(c driver.Command, after []driver.Event) (driver.Event, error) {
	work, err := prepare(c)
	if err != nil {
		return nil, err
	}
	nodes := make([]*order.Node, len(after))
	for i, e := range after {
		nodes[i] = e.(*event).Node
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	e := &event{cancel: cancel, profiling: q.profiling}
	e.times.Queued = now()
	e.times.Submitted = e.times.Queued
	add := q.order.Add
	if work.isBrief {
		add = q.order.AddBrief
	}
	e.Node = add(c, len(nodes), nodes, func() error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		e.times.Started = now()
		e.started.Store(true)
		defer func() { e.times.Ended = now() }()
		return work.run(ctx)
	})
	return e, nil
}

func (q *queue) Run(c driver.Command, after []driver.Event) error {
	e, err := q.Enqueue(c, after)
	if err != nil {
		return err
	}
	return e.Wait()
}

// Flush has nothing to do, since commands start as soon as they may.
func (*queue) Flush() error { return nil }

func (q *queue) Finish() error { return driver.OfFinish(q.Run(&driver.Marker{}, nil)) }

type event struct {
	collected
	*order.Node
	// cancel is nil for a user event.
	cancel    context.CancelCauseFunc
	started   atomic.Bool
	profiling bool
	times     driver.Profile
}

func (s *session) NewUserEvent() (driver.UserEvent, error) {
	return &event{Node: s.graph.NewUserEvent()}, nil
}

func (e *event) End(status driver.Code) bool { return e.Node.End(driver.EndOfUserEvent(status)) }

func (e *event) Status() (driver.Status, error) {
	if ended, err := e.Outcome(); ended {
		return driver.Complete, err
	}
	if e.started.Load() {
		return driver.Running, nil
	}
	return driver.Submitted, nil
}

func (*event) Flush() error { return nil }

func (e *event) Cancel(cause error) error {
	if e.cancel == nil {
		return driver.Refuse(driver.ErrInvalidEvent, "a user event has no command to cancel")
	}
	e.cancel(cause)
	return nil
}

func (e *event) Profile() (driver.Profile, error) {
	if ended, err := e.Outcome(); !ended || err != nil || !e.profiling {
		return driver.Profile{}, driver.ErrProfilingInfoNotAvailable
	}
	return e.times, nil
}

// now reads the device's clock, which starts when it is first read.
func now() time.Duration { return time.Since(origin()) }

var origin = sync.OnceValue(time.Now)
