package cl_test

import (
	"context"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

func TestUserEventHoldsBackCommands(t *testing.T) {
	r := newRig(t)
	gate, b := r.gate(), buffer[int32](r, 1)
	e := r.event(r.q.Launch(r.kernel("add"), cl.Global(1), cl.Args{b, 1}, gate.Event))
	r.ok(r.q.Flush())
	if status := cltest.Must(e.Status())(t); status != cl.Queued && status != cl.Submitted {
		t.Errorf("a gated launch is %s", status)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	fails(t, e.WaitContext(cancelled), context.Canceled)

	r.ok(gate.Complete())
	fails(t, gate.Complete(), cl.ErrInvalidOperation)
	eventually(t, "the launch", e.Done())
	r.ok(e.WaitContext(t.Context()))
	if status := cltest.Must(e.Status())(t); status != cl.Complete {
		t.Errorf("a finished launch is %s", status)
	}
	holds(r, b, 2)
}

func TestFailureReachesWaitingCommands(t *testing.T) {
	for name, end := range map[string]func(*cl.UserEvent) error{"Fail": (*cl.UserEvent).Fail, "Close": (*cl.UserEvent).Close} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			gate, b := r.gate(), buffer[int32](r, 1)
			e := r.event(b.EnqueueWrite(r.q, 0, []int32{2}, gate.Event))
			done := e.Done()
			r.ok(end(gate))
			eventually(t, "the failure", done)
			if e.Wait() == nil {
				t.Error("a command ran after the event that it waited on had failed")
			}
			holds(newRig(t), b, 1)
		})
	}
}

func TestOutOfOrderQueueObeysWaitListsAndBarriers(t *testing.T) {
	if !cltest.Device(t).OutOfOrderQueues {
		t.Skip("the device has only in-order queues")
	}
	r := newRig(t, cl.OutOfOrder)
	gate, b, other := r.gate(), buffer[int32](r, 10), buffer[int32](r, 3)
	add := r.event(r.q.Launch(r.kernel("add"), cl.Global(1), cl.Args{b, 2}, gate.Event))
	r.event(r.q.Launch(r.kernel("divide"), cl.Global(1), cl.Args{b, 3}, add))
	r.event(r.q.Barrier())
	r.event(b.CopyTo(r.q, 0, 1, other, 0))
	all := r.event(r.q.Marker())
	r.ok(gate.Complete())
	r.ok(cl.Wait(add, all))
	r.ok(r.q.Finish())
	holds(r, other, 4)
}

func TestProfile(t *testing.T) {
	r := newRig(t, cl.Profiling)
	args := cl.Args{buffer(r, make([]int32, 1<<16)...), 1}
	p := cltest.Must(r.event(r.q.Launch(r.kernel("add"), cl.Global(1<<16), args)).Profile())(t)
	if p.Queued > p.Submitted || p.Submitted > p.Started || p.Duration() <= 0 {
		t.Errorf("times are out of order: %+v", p)
	}
	plain := cltest.Queue(t, r.ctx)
	fails(t, errOf(r.event(plain.Marker()).Profile()), cl.ErrProfilingInfoNotAvailable, "CL_PROFILING_INFO_NOT_AVAILABLE")
}

func TestWaitingOnAnEarlierFailureFails(t *testing.T) {
	r := newRig(t)
	gate, b := r.gate(), buffer[int32](r, 1)
	launch := r.event(r.q.Launch(r.kernel("add"), cl.Global(1), cl.Args{b, 1}, gate.Event))
	r.ok(gate.Fail())
	for _, failed := range []*cl.Event{gate.Event, launch} {
		eventually(t, "the failure", failed.Done())
		later := newRig(t)
		if later.q.Run(r.kernel("add"), cl.Global(1), cl.Args{b, 1}, failed) == nil {
			t.Error("a launch ran after a failed event")
		}
		if b.Write(newRig(t).q, 0, []int32{5}, failed) == nil {
			t.Error("a write ran after a failed event")
		}
	}
	holds(newRig(t), b, 1)
}

func TestCommandsOutliveWhatTheyUse(t *testing.T) {
	r := newRig(t)
	gate, b, k, got := r.gate(), buffer[int32](r, 1), r.kernel("add"), make([]int32, 1)
	launch := r.event(r.q.Launch(k, cl.Global(1), cl.Args{b, 1}, gate.Event))
	read := r.event(b.EnqueueRead(r.q, 0, got))
	for _, object := range []interface{ Close() error }{launch, k, b, r.q} {
		r.ok(object.Close())
	}
	r.ok(gate.Complete())
	r.ok(read.Wait())
	equal(t, got, 2)
}
