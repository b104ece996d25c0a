package cl_test

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/internal/testenv"
)

// inChild reports whether this is the process in which to run the test. If not,
// it runs one with the given setting, since a process looks for drivers once,
// and expects it to print something.
func inChild(t *testing.T, setting, prints string) bool {
	t.Helper()
	if os.Getenv("CL_TEST_CHILD") != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "CL_TEST_CHILD=1", setting)
	if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), prints) {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}

func TestNoLoaderSaysWhatToInstall(t *testing.T) {
	if strconv.IntSize == 64 && inChild(t, cl.LoaderVariable+"=no-such-library", "PASS") {
		fails(t, errOf(cl.NewContext(nil)), cl.ErrNoLoader, "install", "no-such-library")
	}
}

func TestNoDeviceSaysWhatToInstall(t *testing.T) {
	if runtime.GOOS != "linux" || os.Getenv("OCL_ICD_FILENAMES") != "" {
		t.Skip("this loader's drivers cannot be hidden")
	}
	if inChild(t, "OCL_ICD_VENDORS="+t.TempDir(), "PASS") {
		driver.Simulator = nil // as in a program that does not import it
		_, err := cl.Devices()
		if !errors.Is(err, cl.ErrNoLoader) {
			fails(t, err, cl.ErrNoDevice, "install", "PoCL")
		}
		fails(t, errOf(cl.FindDevice("sim")), cl.ErrNoDevice, "imports")
	}
}

func TestNoDriverPicksTheSimulator(t *testing.T) {
	if runtime.GOOS != "linux" || os.Getenv("OCL_ICD_FILENAMES") != "" {
		t.Skip("this loader's drivers cannot be hidden")
	}
	t.Setenv(cl.DeviceVariable, "")
	if inChild(t, "OCL_ICD_VENDORS="+t.TempDir(), "PASS") {
		if d := cltest.Must(cl.DefaultDevice())(t); !d.IsSimulator() {
			t.Errorf("the default device is %s", d)
		}
	}
}

func TestKernelOutputIsNotLostAtExit(t *testing.T) {
	if inChild(t, "LC_ALL=C", "unfinished line 7") {
		ctx := cltest.Context(t)
		program := cltest.Own(ctx.NewProgramFromSource(`kernel void k(int n) { printf("unfinished line %d", n); }`, ""))(t)
		cltest.Check(t, cltest.Queue(t, ctx).Run(cltest.Own(program.Kernel("k"))(t), cl.Global(1), cl.Args{7}))
	}
}

func TestSelectors(t *testing.T) {
	d := testenv.Driver(t)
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
