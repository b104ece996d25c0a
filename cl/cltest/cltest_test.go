package cltest_test

import (
	"errors"
	"slices"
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
