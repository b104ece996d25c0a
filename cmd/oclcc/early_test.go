package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestEarlyStartPrecedesTheFramework(t *testing.T) {
	putCommandOnPath(t)
	t.Setenv("GODEBUG", "inittrace=1")
	trace, err := exec.CommandContext(t.Context(), "oclcc", "--version").CombinedOutput()
	before, _, found := strings.Cut(string(trace), "/internal/early ")
	if err != nil || !found || strings.Contains(before, "blackfriday") {
		t.Errorf("%v; the initialisers ran in this order:\n%s", err, trace)
	}
}

// The other tests call run, which a process that starts early never reaches.
func TestEarlyStartChangesNoResult(t *testing.T) {
	putCommandOnPath(t)
	slow := strings.Repeat("static int f(int);\n", 20000) + storeKernel
	for _, line := range []string{
		"a.cl", "-o out.spv slow.cl", "a.cl slow.cl", "-E a.cl", "bad.cl", "missing.cl", "a.cl --diagnostics=json --nonsense",
		"a.cl --help", "a.cl --version", "a.cl --generate-bash-completion", "gen --package p a.cl", "gne a.cl",
	} {
		type outcome struct {
			status                int
			stdout, stderr, files string
		}
		observe := func(command func() (int, string, string)) (o outcome) {
			inFolder(t, "a.cl", storeKernel, "slow.cl", slow, "bad.cl", "kernel void k() { x; }")
			o.status, o.stdout, o.stderr = command()
			names, _ := filepath.Glob("*")
			for _, name := range names {
				o.files += name + contents(t, name)
			}
			return o
		}
		want := observe(func() (int, string, string) { return invoke(t, line) })
		got := observe(func() (int, string, string) {
			var stdout, stderr strings.Builder
			process := exec.CommandContext(t.Context(), "oclcc", strings.Fields(line)...)
			process.Stdout, process.Stderr = &stdout, &stderr
			_ = process.Run() // the status tells
			return process.ProcessState.ExitCode(), stdout.String(), stderr.String()
		})
		if got != want {
			t.Errorf("oclcc %s: status %d, want %d; same files: %t\n%s%s", line, got.status, want.status, got.files == want.files, got.stdout, got.stderr)
		}
	}
}
