package cltest

import (
	"context"
	"errors"
	"io"
	"os"
	"testing"
	"time"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/sim"
)

// Device returns the device under test. If one is asked for and is not there, the test fails.
func Device(t testing.TB) *cl.Device {
	t.Helper()
	// The test cache knows only the variables that Go reads. Unread, a pass on one driver would stand for every other.
	for _, name := range [...]string{"OCL_ICD_FILENAMES", "OPENCL_LAYERS", cl.LoaderVariable} {
		os.Getenv(name)
	}
	selector, vendors := os.Getenv(cl.DeviceVariable), os.Getenv("OCL_ICD_VENDORS")
	if selector == "" && vendors == "" {
		return Must(cl.FindDevice("sim"))(t)
	}
	d := Must(cl.DefaultDevice())(t)
	if selector == "" && d.IsSimulator() {
		t.Fatalf("OCL_ICD_VENDORS=%s gives no device; set %s=sim to test on the simulator", vendors, cl.DeviceVariable)
	}
	return d
}

// Context returns a new context on [Device], which is closed when the test ends. If the device cannot take the form
// that an option asks for, the test is skipped.
func Context(t testing.TB, options ...cl.ContextOption) *cl.Context {
	t.Helper()
	ctx, err := cl.NewContext(Device(t), options...)
	if errors.Is(err, cl.ErrUnsupported) {
		t.Skip(err)
	}
	return Own(ctx, err)(t)
}

// EachForm runs a subtest, with a new context, in each form that the device takes.
func EachForm(t *testing.T, test func(t *testing.T, ctx *cl.Context)) {
	t.Helper()
	for _, form := range [...]cl.Form{cl.Native, cl.Software, cl.Baseline, cl.Source} {
		if Device(t).Check(form) == nil {
			t.Run(form.String(), func(t *testing.T) { test(t, Context(t, cl.WithForm(form))) })
		}
	}
}

// Queue returns a new queue, which is closed when the test ends. The test then fails if the simulator finds a fault
// in a kernel that it never waited for.
func Queue(t testing.TB, ctx *cl.Context, options ...cl.QueueOption) *cl.Queue {
	t.Helper()
	q := Own(ctx.NewQueue(options...))(t)
	if ctx.Device().IsSimulator() {
		t.Cleanup(func() {
			if fault := unseenFault(q); fault != nil {
				t.Errorf("a kernel that the test did not wait for went wrong:\n%v", fault)
			}
		})
	}
	return q
}

func unseenFault(q *cl.Queue) *sim.Fault {
	// The queue may be held up for good, by an event that the test has left open.
	const patience = 10 * time.Second
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	last, err := q.Marker()
	if err == nil {
		defer last.Close()
		err = last.WaitContext(ctx)
	}
	fault, _ := errors.AsType[*sim.Fault](err)
	return fault
}

// Check ends the test if err is not nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must unwraps a call's results, as in Must(buffer.ReadAll(q))(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Check(t, err)
		return value
	}
}

// Own is [Must] for an object to close when the test ends.
func Own[T io.Closer](object T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Check(t, err)
		t.Cleanup(func() { _ = object.Close() })
		return object
	}
}
