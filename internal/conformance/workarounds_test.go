package conformance

import (
	"flag"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/internal/testenv"
)

var ocloc = flag.String("ocloc", "", "the command for a version of Intel's GPU compiler that the workarounds name")

// TestWorkaroundsAreNeeded runs each workaround's kernels on its driver, as a host would load their plain module: once
// as it is, and once with that workaround off. A driver that is mended makes it fail.
func TestWorkaroundsAreNeeded(t *testing.T) {
	driver := quirks.DriverOf(&testenv.Driver(t).Description)
	for _, w := range quirks.Table() {
		shownOn := w.Drivers
		if shownOn == quirks.LLVM {
			shownOn = quirks.PoCL
		}
		if w.OnlySlow || shownOn&driver == 0 {
			continue
		}
		t.Run(w.Name, func(t *testing.T) {
			// The stores that settle unset values can hide another fault by chance.
			others := "-llvm-unset-values,"
			if output, err := runAlone(t, &w, others+"+"+w.Name); err != nil {
				t.Fatalf("with the workaround: %v\n%s", err, output)
			}
			if _, err := runAlone(t, &w, others+"-"+w.Name); err == nil {
				t.Errorf("%s is right without the workaround", w.Kernel())
			}
		})
	}
}

// runAlone uses another process, since a driver's fault can be a crash.
func runAlone(t *testing.T, w *quirks.Workaround, list string) ([]byte, error) {
	t.Helper()
	// This keeps the dynamic loader in front, if the test was started through one.
	line, err := os.ReadFile("/proc/self/cmdline")
	if err != nil {
		t.Skip(err)
	}
	words := strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00")
	kernels := "-folder=" + cltest.Must(filepath.Abs(*folder))(t)
	command := append(words[:len(words)-len(os.Args)+1], "-plain", kernels, "-test.run=^TestRun$/^workarounds$/^"+path.Base(w.Kernel())+"$/^spirv")
	child := exec.CommandContext(t.Context(), command[0], command[1:]...)
	child.Env = append(os.Environ(), quirks.Variable+"="+list)
	child.Dir = t.TempDir() // PoCL leaves a file behind when it aborts
	return child.CombinedOutput()
}

func TestGPUWorkaroundsAreNeeded(t *testing.T) {
	if *ocloc == "" {
		t.Skip("the test needs -ocloc")
	}
	builds := func(w *quirks.Workaround, list string) bool {
		folder, command := t.TempDir(), strings.Fields(*ocloc)
		program := cltest.Must(oclcc.CompileFS(t.Context(), os.DirFS("../.."), oclcc.Options{Workarounds: list}, w.Kernel()))(t)
		cltest.Check(t, os.WriteFile(filepath.Join(folder, "module.spv"), program.Module, 0o600))
		child := exec.CommandContext(t.Context(), command[0], slices.Concat(command[1:], strings.Fields("compile -spirv_input -file module.spv -device skl"))...)
		child.Dir = folder
		return child.Run() == nil
	}
	for _, w := range quirks.Table() {
		if w.Drivers == quirks.IntelGPU && (!builds(&w, "") || builds(&w, "-"+w.Name)) {
			t.Errorf("%s must build with %s, and only with it", w.Kernel(), w.Name)
		}
	}
}
