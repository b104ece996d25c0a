package hosttest

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/internal/testenv"
)

func TestHost(t *testing.T) {
	dir := t.TempDir()
	host, library := filepath.Join(dir, "host"), filepath.Join(dir, "liboclcc_sim.so")
	if out, err := exec.CommandContext(t.Context(), "cc", "-Wall", "-Wextra", "-Werror", "-o", host, "testdata/host.c", "-lOpenCL").CombinedOutput(); err != nil {
		testenv.Missing(t, errors.Join(errors.New("the host needs a C compiler, and OpenCL's headers and loader: "+string(out)), err))
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-buildmode=c-shared", "-o", library, "..")
	build.Env = append(os.Environ(), "CGO_ENABLED=1")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for group, want := range map[string]struct{ stdout, stderr string }{
		"pipes":     {},
		"memory":    {},
		"events":    {},
		"link":      {stdout: "before, kernel 42, after"},
		"fault":     {stderr: "<source>:2:"},
		"interrupt": {stdout: "interrupted"},
	} {
		t.Run(group, func(t *testing.T) {
			var stdout, stderr bytes.Buffer
			cmd := exec.CommandContext(t.Context(), host, group)
			cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "OCL_ICD_VENDORS="+library), &stdout, &stderr
			if err := cmd.Run(); err != nil || stdout.String() != want.stdout || !strings.HasPrefix(stderr.String(), want.stderr) {
				t.Errorf("%v\n%s\n%s", err, &stdout, &stderr)
			}
		})
	}
}
