// Package testenv gives this project's tests what a machine may lack: a real driver, and tools such as spirv-val.
//
// A test that cannot have a tool is skipped, or fails if OCLCC_TEST_STRICT=1.
package testenv

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

// Missing skips the test because this machine lacks something that it should
// have, or fails it under OCLCC_TEST_STRICT=1.
func Missing(t testing.TB, reason error) {
	t.Helper()
	if os.Getenv("OCLCC_TEST_STRICT") == "1" {
		t.Fatalf("OCLCC_TEST_STRICT is set: %v", reason)
	}
	t.Skip(reason)
}

// Driver returns the device under test, and skips the test if that is the simulator. It does so even when strict,
// since the simulator has a run of its own.
func Driver(t testing.TB) *cl.Device {
	t.Helper()
	d := cltest.Device(t)
	if d.IsSimulator() {
		t.Skip("the test needs a real driver")
	}
	return d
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
