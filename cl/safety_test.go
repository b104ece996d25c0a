package cl_test

import (
	"bytes"
	"runtime/pprof"
	"sync"
	"testing"
	"time"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/jit"
)

const copySource = "kernel void copy(global int *to, global int *from) { *to = *from; }"

func TestReadOnlyBufferIsRefusedWhereItIsWritten(t *testing.T) {
	cltest.EachForm(t, func(t *testing.T, ctx *cl.Context) {
		r := &rig{t, ctx, cltest.Queue(t, ctx), cltest.Own(jit.Build(ctx, "copy.cl", []byte(copySource), oclcc.Options{}))(t).Program}
		fixed, open := cltest.Own(cl.NewBufferFrom(ctx, []int32{1}, cl.ReadOnly))(t), buffer[int32](r, 2)
		view := cltest.Own(open.Sub(0, 1, cl.ReadOnly))(t)
		for _, b := range []*cl.Buffer[int32]{fixed, cltest.Own(fixed.Sub(0, 1))(t), view, cltest.Own(view.Sub(0, 1))(t)} {
			fails(t, r.q.Run(r.kernel("copy"), cl.Global(1), cl.Args{b, open}), cl.ErrInvalidArgValue, "(to)", "ReadOnly")
		}
		fails(t, errOf(view.Sub(0, 1, cl.ReadWrite)), cl.ErrInvalidValue)
		r.ok(r.q.Run(r.kernel("copy"), cl.Global(1), cl.Args{open, fixed}))
		holds(r, open, 1)
	})
}

func TestDamagedModuleIsRefused(t *testing.T) {
	module := bytes.Clone(cltest.Must(oclcc.Compile(t.Context(), []byte(copySource), oclcc.Options{}))(t).Module)
	module[len(module)-12]++
	fails(t, errOf(cltest.Context(t).NewProgramFromIL(module, "")), cl.ErrInvalidValue, "damaged")
}

func TestWaitersHoldNoThreads(t *testing.T) {
	r := newRig(t)
	gate, b := r.gate(), buffer(r, make([]int32, 1<<20)...)
	threads := pprof.Lookup("threadcreate")
	before, k := threads.Count(), r.kernel("add")
	var waiters sync.WaitGroup
	for range 500 {
		e := r.event(r.q.Launch(k, cl.Global(64), cl.Args{b, 1}, gate.Event))
		waiters.Go(func() {
			if err := e.Wait(); err != nil {
				t.Error(err)
			}
		})
	}
	r.ok(gate.Complete())
	waiters.Wait()
	if made := threads.Count() - before; made > 100 {
		t.Errorf("500 waiters made %d threads", made)
	}
	equal(t, cltest.Must(b.ReadAll(r.q))(t)[:1], 500)
}

func TestClosingAUserEventEndsTheCallsThatWaitForIt(t *testing.T) {
	r := newRig(t)
	gate, b := r.gate(), buffer[int32](r, 1)
	time.AfterFunc(time.Millisecond, func() { _ = gate.Close() })
	if b.Write(r.q, 0, []int32{2}, gate.Event) == nil {
		t.Error("a write ran after a closed event")
	}
	holds(r, b, 1)
}

func TestFailureSpreadsOnlyToWhatIsAlreadyQueued(t *testing.T) {
	r := newRig(t)
	gate, b := r.gate(), buffer[int32](r, 1)
	r.event(b.Fill(r.q, 0, 1, 2, gate.Event))
	behind := r.event(b.Fill(r.q, 0, 1, 3))
	r.ok(gate.Fail())
	r.ok(r.q.Run(r.kernel("add"), cl.Global(1), cl.Args{b, 10}))
	fails(t, behind.Wait(), cl.ErrExecStatusErrorForEventsInWaitList)
	holds(r, b, 11)
}

func TestMapBehindAUserEvent(t *testing.T) {
	r := newRig(t)
	b := buffer[int32](r, 1, 2, 3)
	for _, end := range []func(*cl.UserEvent) error{(*cl.UserEvent).Fail, (*cl.UserEvent).Complete} {
		gate := r.gate()
		m, e, err := b.EnqueueMap(r.q, cl.ReadWrite, 1, 2, gate.Event)
		r.event(e, err)
		data := m.Data()
		if r.ok(end(gate)); e.Wait() == nil {
			equal(t, data, 2, 3)
			data[1] = 4
		}
		r.ok(m.Close())
	}
	holds(r, b, 1, 2, 4)
}
