package hosttest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/internal/testenv"
)

func run(t *testing.T, env []string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Env = append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, out)
	}
	return string(out)
}

func TestHosts(t *testing.T) {
	testenv.Driver(t)
	probe := exec.CommandContext(t.Context(), "cc", "-E", "-x", "c", "-")
	probe.Stdin = strings.NewReader("#include <CL/cl_layer.h>")
	if err := probe.Run(); err != nil {
		testenv.Missing(t, errors.Join(errors.New("the layer needs a C compiler and the OpenCL headers"), err))
	}
	dir := t.TempDir()
	layer := filepath.Join(dir, "liboclcc_layer.so")
	run(t, []string{"CGO_ENABLED=1"}, "go", "build", "-buildmode=c-shared", "-o", layer, "..")
	compile := func(source string) string {
		host := filepath.Join(dir, strings.TrimSuffix(filepath.Base(source), ".c"))
		run(t, nil, "cc", "-Wall", "-Wextra", "-Werror", "-pthread", "-o", host, source, "-lOpenCL")
		return host
	}
	example, calls := compile("../../examples/layer/host.c"), compile("testdata/calls.c")

	for _, form := range []string{"auto", "software", "source"} {
		t.Run("example/"+form, func(t *testing.T) {
			if out := run(t, []string{"OPENCL_LAYERS=" + layer, "OCLCC_FORM=" + form}, example); !strings.HasPrefix(out, "256 of 256") {
				t.Error(out)
			}
		})
	}
	for name, form := range map[string]string{
		"build": "auto", "kernels": "software", "link": "auto", "pipes": "software", "sub-groups": "source", "threads": "auto", "process": "auto",
		"barriers": "auto",
	} {
		t.Run(name, func(t *testing.T) {
			if out := run(t, []string{"OPENCL_LAYERS=" + layer, "OCLCC_FORM=" + form}, calls, name); out != fmt.Sprintln(name, "passed") {
				t.Error(out)
			}
		})
	}
}
