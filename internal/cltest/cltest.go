// Package cltest gives tests a device and a SPIR-V validator.
//
// A test that needs one and cannot have it is skipped, or fails if
// OCLCC_TEST_STRICT=1. The device is [cl.DefaultDevice], so OCL_ICD_VENDORS and
// OCLCC_DEVICE select it, and the validator is spirv-val on the PATH.
package cltest

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/oclcc/oclcc/cl"
)

// Missing skips the test because this machine lacks something that it should
// have, or fails it under OCLCC_TEST_STRICT=1.
func Missing(t testing.TB, reason error) {
	t.Helper()
	if strict() {
		t.Fatalf("OCLCC_TEST_STRICT is set: %v", reason)
	}
	t.Skip(reason)
}

// Device returns the device under test.
func Device(t testing.TB) *cl.Device {
	t.Helper()
	// The test cache knows only the variables that Go reads, and these are the
	// loader's. Unread, a pass on one driver would stand for every other.
	for _, name := range []string{"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_LAYERS", cl.LoaderVariable} {
		os.Getenv(name)
	}
	d, err := cl.DefaultDevice()
	if errors.Is(err, cl.ErrNoLoader) || errors.Is(err, cl.ErrNoDevice) || errors.Is(err, cl.ErrUnsupported) {
		Missing(t, err)
	}
	Check(t, err)
	return d
}

// Main is the TestMain of a package whose examples need a device. Examples
// cannot skip themselves, so without one it leaves them out.
func Main(m *testing.M) {
	flag.Parse()
	if _, err := cl.DefaultDevice(); err != nil && !strict() {
		_ = flag.Set("test.skip", "^Example")
	}
	m.Run()
}

func strict() bool { return os.Getenv("OCLCC_TEST_STRICT") == "1" }

// Context returns a new context, which is closed when the test ends. If the
// device cannot take the form that is asked for, the test is skipped, even when
// strict: devices differ by design.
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

// Queue returns a new queue, which is closed when the test ends.
func Queue(t testing.TB, ctx *cl.Context, options ...cl.QueueOption) *cl.Queue {
	t.Helper()
	return Own(ctx.NewQueue(options...))(t)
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
func Own[T interface{ Close() error }](object T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Check(t, err)
		t.Cleanup(func() { _ = object.Close() })
		return object
	}
}

// Validate fails the test unless spirv-val, given the arguments, accepts the module.
func Validate(t testing.TB, module []byte, args ...string) {
	t.Helper()
	path, err := exec.LookPath("spirv-val")
	if err != nil {
		Missing(t, err)
	}
	cmd := exec.CommandContext(t.Context(), path, append(slices.Clip(args), "-")...)
	cmd.Stdin = bytes.NewReader(module)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("spirv-val: %v\n%s", err, output)
	}
}
