package cltest_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

func TestTheSimulatorUnlessADeviceIsAskedFor(t *testing.T) {
	first := cltest.Must(cl.Devices())(t)[0]
	t.Setenv("OCL_ICD_VENDORS", "")
	t.Setenv(cl.DeviceVariable, "")
	if d := cltest.Device(t); !d.IsSimulator() {
		t.Errorf("by default the device is %s", d)
	}
	t.Setenv(cl.DeviceVariable, "0")
	if d := cltest.Device(t); d != first {
		t.Errorf("the device is %s, want %s", d, first)
	}
}

func TestEachFormHasAContextThatClosesItself(t *testing.T) {
	t.Setenv(cl.DeviceVariable, "sim")
	var forms []cl.Form
	var last *cl.Context
	cltest.EachForm(t, func(_ *testing.T, ctx *cl.Context) { forms, last = append(forms, ctx.Form()), ctx })
	if want := []cl.Form{cl.Native, cl.Software, cl.Baseline, cl.Source}; !slices.Equal(forms, want) {
		t.Fatalf("ran in %v, want %v", forms, want)
	}
	if _, err := last.NewQueue(); !errors.Is(err, cl.ErrClosed) {
		t.Errorf("after its test, the context gives %v", err)
	}
}

// A recorder keeps the errors that would fail a test.
type recorder struct {
	testing.TB
	errors string
}

func (r *recorder) Errorf(format string, args ...any) { r.errors += fmt.Sprintf(format, args...) }

func TestAFaultThatNobodyWaitedFor(t *testing.T) {
	t.Setenv(cl.DeviceVariable, "sim")
	ctx := cltest.Context(t)
	program := cltest.Own(ctx.NewProgramFromSource("kernel void k(global int *out) { out[1] = 0; }", ""))(t)
	k, out := cltest.Own(program.Kernel("k"))(t), cltest.Own(cl.NewBuffer[int32](ctx, 1))(t)
	for _, waits := range []bool{false, true} {
		var r recorder
		t.Run(fmt.Sprint("waits=", waits), func(t *testing.T) {
			r.TB = t
			launched := cltest.Must(cltest.Queue(&r, ctx).Launch(k, cl.Global(1), cl.Args{out}))(t)
			if waits && launched.Wait() == nil {
				t.Error("the wait gave no fault")
			}
		})
		if strings.Contains(r.errors, "out of bounds") == waits {
			t.Errorf("waits=%v: the test's errors are %q", waits, r.errors)
		}
	}
}
