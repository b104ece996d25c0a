package cl_test

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/internal/cltest"
)

// inChild reports whether this is the process in which to run the test. If not,
// it runs one with the given setting, since a process looks for drivers once.
func inChild(t *testing.T, setting string) bool {
	t.Helper()
	if os.Getenv("CL_TEST_CHILD") != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "CL_TEST_CHILD=1", "OCL_ICD_FILENAMES=", setting)
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}

func TestNoLoaderSaysWhatToInstall(t *testing.T) {
	if strconv.IntSize == 64 && inChild(t, cl.LoaderVariable+"=no-such-library") {
		fails(t, errOf(cl.NewContext(nil)), cl.ErrNoLoader, "install", "no-such-library")
	}
}

func TestNoDeviceSaysWhatToInstall(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("drivers can be hidden only on Linux")
	}
	if os.Getenv("CL_TEST_CHILD") == "" {
		cltest.Device(t)
	}
	if inChild(t, "OCL_ICD_VENDORS="+t.TempDir()) {
		fails(t, errOf(cl.NewContext(nil)), cl.ErrNoDevice, "install", "PoCL")
	}
}

func TestSelectors(t *testing.T) {
	d := cltest.Device(t)
	if got := cltest.Must(cl.FindDevice(strconv.Itoa(d.Index)))(t); got != d {
		t.Errorf("index %d gave %s", d.Index, got)
	}
	if got := cltest.Must(cl.FindDevice(strings.ToUpper(d.Name)))(t); got.Name != d.Name {
		t.Errorf("name %s gave %s", d.Name, got)
	}
	if got := cltest.Must(cl.FindDevice(string(d.Type)))(t); got.Type != d.Type {
		t.Errorf("type %s gave %s", d.Type, got)
	}
	t.Setenv(cl.DeviceVariable, "no such device")
	fails(t, errOf(cl.DefaultDevice()), cl.ErrNoDevice, cl.DeviceVariable, d.Name)
}
