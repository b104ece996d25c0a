package sim_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/sim"
)

const source = `kernel void add(global int *data) { data[get_global_id(0)]++; }
kernel void race(global int *data) { *data = get_global_id(0); }
kernel void spin(global volatile int *data) { while (*data >= 0) {} }`

type rig struct {
	*testing.T
	program *cl.Program
	q       *cl.Queue
	data    *cl.Buffer[int32]
}

func newRig(t *testing.T, order cl.QueueOption, options ...cl.ContextOption) *rig {
	t.Helper()
	ctx := cltest.Own(cl.NewContext(cltest.Must(cl.FindDevice("sim"))(t), options...))(t)
	return &rig{t, cltest.Own(ctx.NewProgramFromSource(source, ""))(t), cltest.Queue(t, ctx, order), cltest.Own(cl.NewBufferFrom(ctx, []int32{0, 0}))(t)}
}

func (r *rig) launch(name string, items int) *cl.Event {
	r.Helper()
	return cltest.Own(r.q.Launch(cltest.Own(r.program.Kernel(name))(r), cl.Global(items), cl.Args{r.data}))(r)
}

func (r *rig) wantFault(err error, check sim.Check) {
	r.Helper()
	fault, ok := errors.AsType[*sim.Fault](err)
	if !ok || fault.Check != check {
		r.Fatalf("got %v, want a fault of the %v check", err, check)
	}
}

func TestFaultIsATypedErrorWithItsLine(t *testing.T) {
	r := newRig(t, 0)
	err := r.launch("add", 3).Wait()
	r.wantFault(err, sim.Bounds)
	fault, _ := errors.AsType[*sim.Fault](err)
	if a := fault.Access; fault.Kernel != "add" || fault.Item.Global[0] != 2 || a.Name != "data" || a.Index != 2 || a.Length != 2 {
		t.Errorf("got %+v and %+v", *fault, *a)
	}
	if !strings.HasPrefix(fault.Error(), "<source>:1:") {
		t.Errorf("the fault has no line:\n%v", fault)
	}
}

func TestFaultFailsItsQueueUntilItIsReported(t *testing.T) {
	r := newRig(t, 0)
	<-r.launch("add", 3).Done()
	_, err := r.data.ReadAll(r.q)
	r.wantFault(err, sim.Bounds)

	cltest.Check(t, r.data.Write(r.q, 0, []int32{1, 2}))
	r.launch("add", 2)
	if got := cltest.Must(r.data.ReadAll(r.q))(t); !slices.Equal(got, []int32{2, 3}) {
		t.Errorf("after the fault, got %v", got)
	}
}

func TestFinishReportsAFaultOnce(t *testing.T) {
	for _, order := range []cl.QueueOption{0, cl.OutOfOrder} {
		r := newRig(t, order)
		<-r.launch("race", 2).Done()
		r.wantFault(r.q.Finish(), sim.Race)
		cltest.Check(t, r.q.Finish())
	}
}

func TestChecksAreTurnedOffByName(t *testing.T) {
	r := newRig(t, 0, cl.WithoutChecks("race"))
	cltest.Check(t, r.launch("race", 2).Wait())
	r.wantFault(r.launch("add", 3).Wait(), sim.Bounds)

	t.Setenv(sim.UncheckedVariable, "race, bounds")
	r = newRig(t, 0)
	cltest.Check(t, cl.Wait(r.launch("race", 2), r.launch("add", 3)))

	t.Setenv(sim.UncheckedVariable, "races")
	if _, err := cl.NewContext(r.q.Context().Device()); !errors.Is(err, cl.ErrInvalidValue) || !strings.Contains(err.Error(), sim.UncheckedVariable) {
		t.Errorf("an unknown check gave %v", err)
	}
}

func TestEndlessKernelIsStopped(t *testing.T) {
	r := newRig(t, 0)
	e := r.launch("spin", 1)
	if cltest.Check(t, e.Cancel()); !errors.Is(e.Wait(), context.Canceled) {
		t.Errorf("a cancelled launch gave %v", e.Wait())
	}
	cltest.Check(t, r.launch("add", 2).Wait())

	t.Setenv(sim.TimeoutVariable, "10ms")
	if err := newRig(t, 0).launch("spin", 1).Wait(); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a launch past its time gave %v", err)
	}
}

// A small transfer runs as it is enqueued, but only if nothing is before it.
func TestSmallTransferKeepsItsPlace(t *testing.T) {
	r := newRig(t, 0)
	spin := r.launch("spin", 1)
	write := cltest.Own(r.data.EnqueueWrite(r.q, 0, []int32{-1, -1}))(t)
	if status := cltest.Must(write.Status())(t); status == cl.Complete {
		t.Error("a write overtook a kernel")
	}
	if cltest.Check(t, spin.Cancel()); !errors.Is(write.Wait(), context.Canceled) {
		t.Errorf("a write behind a cancelled kernel gave %v", write.Wait())
	}
}
