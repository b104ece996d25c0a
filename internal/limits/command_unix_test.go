//go:build unix

package limits

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
)

// commands is the folder of the built commands.
var commands string

func TestMain(m *testing.M) {
	var err error
	if commands, err = os.MkdirTemp("", "oclcc-limits"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(commands)
	if output, err := exec.Command("go", "build", "-ldflags=-s", "-o", commands, "../../cmd/...").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	m.Run()
}

// caps kill a command past 1 GiB of data or 5 s of processor time, which unlike the clock's does not depend on the machine's load.
const caps = "ulimit -d 1048576; ulimit -t 5; "

// workspace is a folder in which commands run.
type workspace struct {
	testing.TB
	dir string
}

func newWorkspace(t testing.TB) workspace { return workspace{t, t.TempDir()} }

func (w workspace) write(name, text string) {
	w.Helper()
	cltest.Check(w, os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o666))
}

func (w workspace) read(name string) string {
	w.Helper()
	return string(cltest.Must(os.ReadFile(filepath.Join(w.dir, name)))(w))
}

// command prepares a command line, which the shell runs after setUp.
func (w workspace) command(setUp, line string) *exec.Cmd {
	cmd := exec.CommandContext(w.Context(), "sh", "-c", setUp+`exec "$0"/`+line, commands)
	cmd.Dir, cmd.Stderr = w.dir, new(bytes.Buffer)
	return cmd
}

func (w workspace) succeed(setUp, line string) *os.ProcessState {
	w.Helper()
	cmd := w.command(setUp, line)
	if err := cmd.Run(); err != nil {
		w.Fatalf("%s: %v\n%.1000s", line, err, cmd.Stderr)
	}
	return cmd.ProcessState
}

// refuse checks that a command ends with status 1, and a message of the compiler's own that has the given part.
func (w workspace) refuse(setUp, line, part string) {
	w.Helper()
	cmd := w.command(setUp, line)
	err := cmd.Run()
	if message := fmt.Sprint(cmd.Stderr); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(message, part) || strings.Contains(message, "goroutine") {
		w.Errorf("%s: %v, want status 1 and %q in\n%.1000s", line, err, part, message)
	}
}
