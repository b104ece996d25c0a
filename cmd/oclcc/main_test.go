package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
)

// asCommand makes the test binary stand in for oclcc, for Make and for shells.
const asCommand = "OCLCC_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

// putCommandOnPath lets other programs run oclcc.
func putCommandOnPath(t *testing.T) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.Symlink(self, filepath.Join(dir, "oclcc")); err != nil {
		t.Skip(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv(asCommand, "1")
}

const storeKernel = "kernel void store(global int *out) { *out = 1; }\n"

// inFolder moves to a new folder with the given names and texts, in turn.
func inFolder(t *testing.T, namesAndTexts ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for pair := range slices.Chunk(namesAndTexts, 2) {
		putFile(t, pair[0], pair[1])
	}
}

func putFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantFiles(t *testing.T, want string) {
	t.Helper()
	if got, _ := filepath.Glob("*"); strings.Join(got, " ") != want {
		t.Errorf("the folder has %q, want %s", got, want)
	}
}

// invoke runs a command line, with storeKernel on standard input.
func invoke(t *testing.T, line string) (status int, stdout, stderr string) {
	t.Helper()
	args, err := oclcc.SplitOptions("oclcc " + line)
	if err != nil {
		t.Fatal(err)
	}
	var out, messages bytes.Buffer
	status = run(t.Context(), args, strings.NewReader(storeKernel), &out, &messages)
	return status, out.String(), messages.String()
}

// succeed runs a command line that must print no message, and returns its output.
func succeed(t *testing.T, line string) string {
	t.Helper()
	status, stdout, stderr := invoke(t, line)
	if status != 0 || stderr != "" {
		t.Fatalf("oclcc %s: status %d\n%s", line, status, stderr)
	}
	return stdout
}

// refuse runs a command line that must fail with a message that holds want.
func refuse(t *testing.T, line, want string) {
	t.Helper()
	if status, stdout, stderr := invoke(t, line); status != 1 || stdout != "" || !strings.Contains(stderr, want) {
		t.Errorf("oclcc %s: status %d, output %q, and messages:\n%swant: %s", line, status, stdout, stderr, want)
	}
}
