package hosttest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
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
	cc := func(source string, options ...string) string {
		output := filepath.Join(dir, strings.TrimSuffix(filepath.Base(source), ".c"))
		run(t, nil, append([]string{"cc", "-Wall", "-Wextra", "-Werror", "-pthread", "-o", output, source}, options...)...)
		return output
	}
	example, calls := cc("../../examples/layer/host.c", "-lOpenCL"), cc("testdata/calls.c", "-lOpenCL")
	parts, compilers := cc("testdata/parts.c", "-lOpenCL"), cc("testdata/compilers.c", "-lOpenCL")
	loaders, mask := cc("testdata/loaders.c"), cc("testdata/mask.c", "-shared", "-fPIC")

	module := func(variable, source string, options oclcc.Options) {
		path := filepath.Join(dir, variable+".spv")
		cltest.Check(t, os.WriteFile(path, cltest.Must(oclcc.Compile(t.Context(), []byte(source), options))(t).Module, 0o600))
		t.Setenv(variable, path)
	}
	module("MODULE", "kernel void j(void) {} kernel void k(global int *out) { *out = 77; }", oclcc.Options{Std: "CL1.2", Workarounds: "none"})
	const piped = "kernel void w(write_only pipe int p) { write_pipe(p, &(int){21}); } kernel void r(read_only pipe int p, global int *out) { read_pipe(p, out); }"
	module("PIPES", piped, oclcc.Options{})
	module("NARROW_PIPES", piped, oclcc.Options{AddressBits: 32})
	t.Setenv("OCLCC_FALLBACK", "0")
	t.Setenv("OPENCL_LAYERS", layer)

	for _, form := range []string{"auto", "software", "source"} {
		t.Run("example/"+form, func(t *testing.T) {
			if out := run(t, []string{"OCLCC_FORM=" + form}, example); !strings.HasPrefix(out, "256 of 256") {
				t.Error(out)
			}
		})
	}
	// A process takes several groups, since some drivers take a second to start their compilers.
	for _, c := range []struct{ host, groups, form, mask string }{
		{host: calls, groups: "build link threads barriers"},
		{host: calls, groups: "kernels pipes", form: "software"},
		{host: calls, groups: "sub-groups", form: "source"},
		{host: calls, groups: "process"},
		{host: parts, groups: "deferred shared uniform devices module extensions callback"},
		{host: parts, groups: "native-pipes", form: "software"},
		{host: parts, groups: "deferred", form: "source"},
		{host: compilers, groups: "options objects fallback mixed-link"},
		{host: compilers, groups: "fork"},
		{host: compilers, groups: "late-failure", mask: "refuses-modules"},
		{host: compilers, groups: "own-pipes", mask: "no-modules"},
		{host: compilers, groups: "extensions-only", mask: "opencl-2.0"},
		{host: loaders, groups: "tables"},
		{host: loaders, groups: "reopen", form: "source"},
	} {
		t.Run(c.groups, func(t *testing.T) {
			env := []string{"OCLCC_FORM=" + c.form, "OCLCC_LOG=" + filepath.Join(t.TempDir(), "log")}
			if c.mask != "" {
				// The last layer is the nearest to the host.
				env = append(env, "MASK="+c.mask, "OPENCL_LAYERS="+mask+":"+layer, "OCLCC_CACHE=off")
			}
			groups := strings.Fields(c.groups)
			out := run(t, env, append([]string{c.host}, groups...)...)
			for _, group := range groups {
				if !strings.Contains(out, group+" passed\n") {
					t.Fatal(out)
				}
			}
		})
	}
}
