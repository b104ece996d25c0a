package main

import (
	"debug/elf"
	"errors"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
)

// These tests use oclcc from outside, as docs/generate.md says to.

func checkout(t *testing.T) string {
	t.Helper()
	return cltest.Must(filepath.Abs("../.."))(t)
}

// firstBlock returns the first code block of a language in a Markdown text.
func firstBlock(t *testing.T, markdown, language string) string {
	t.Helper()
	_, rest, _ := strings.Cut(markdown, "\n```"+language+"\n")
	block, _, found := strings.Cut(rest, "```\n")
	if !found {
		t.Fatalf("the page has no %s block", language)
	}
	return block
}

func needLinux(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the test is written for Linux")
	}
}

func needSPIRV(t *testing.T) {
	t.Helper()
	if len(testenv.Driver(t).SPIRV) == 0 {
		t.Skip("the device takes no SPIR-V")
	}
}

// inNewModule makes the go command work from the module cache alone, in a folder that holds the given files.
func inNewModule(t *testing.T, namesAndTexts ...string) {
	t.Helper()
	needLinux(t)
	modules := strings.TrimSpace(external(t, "go", "env", "GOMODCACHE"))
	for name, value := range map[string]string{
		"CLONE": checkout(t), "GOWORK": "off", "GOSUMDB": "off", "GOPROXY": "file://" + modules + "/cache/download", checkVariable: "",
	} {
		t.Setenv(name, value)
	}
	inFolder(t, namesAndTexts...)
}

func TestTutorialInANewModule(t *testing.T) {
	page := contents(t, filepath.Join(checkout(t), "docs/generate.md"))
	// The module cache lacks what the dependencies' own tests import.
	commands := strings.Replace(firstBlock(t, page, "sh"), "go mod tidy", "go mod tidy -e", 1)
	if n := strings.Count(commands, "\n"); n > 5 {
		t.Errorf("the tutorial takes %d commands", n)
	}
	_, onTests, _ := strings.Cut(page, "## Testing kernels")
	inNewModule(t, "squares.cl", firstBlock(t, page, "c"), "main.go", firstBlock(t, page, "go"), "main_test.go", firstBlock(t, onTests, "go"))
	want := firstBlock(t, page, "text")
	if got := external(t, "sh", "-ec", commands); !strings.HasSuffix(got, want) {
		t.Errorf("got:\n%swant at the end:\n%s", got, want)
	}
	external(t, "go", "test")

	putFile(t, "squares.cl", strings.Replace(contents(t, "squares.cl"), "n * n", "n * n * n", 1))
	if got, err := exec.CommandContext(t.Context(), "go", "test", ".").CombinedOutput(); err == nil || !strings.Contains(string(got), "squares.cl has changed") {
		t.Errorf("after an edit to the kernel, go test gave %v:\n%s", err, got)
	}
	if got := external(t, "go", "run", "."); !strings.HasSuffix(got, want) {
		t.Errorf("a program that is no test looked at its sources:\n%s", got)
	}

	putFile(t, "main.go", strings.Replace(contents(t, "main.go"), `_ "github.com/oclcc/oclcc/sim"`, "", 1))
	if linked := external(t, "go", "list", "-deps", "."); strings.Contains(linked, "oclcc/sema") || !strings.Contains(linked, "oclcc/cl\n") {
		t.Errorf("without the simulator, the program links:\n%s", linked)
	}
	putFile(t, "plain.go", "package main\n\n//go:generate go tool oclcc --workarounds=none squares.cl\n")
	external(t, "go", "generate")
	if contents(t, "squares.spv") != contents(t, "squares_cl.spv") {
		t.Error("oclcc and oclcc gen give different modules")
	}
}

func TestReleaseArchive(t *testing.T) {
	needLinux(t)
	needSPIRV(t)
	root, target := checkout(t), "linux/"+runtime.GOARCH
	inFolder(t, "pipes.cl", `
		kernel void produce(write_only pipe int out) { int n = 6 * 7; write_pipe(out, &n); }
		kernel void consume(read_only pipe int in, global int *got) { read_pipe(in, got); }`)
	t.Setenv("OCLCC_DIST", ".")
	t.Setenv("GOFLAGS", "-trimpath=false") // which would compile the standard library again
	messages := external(t, filepath.Join(root, "scripts/release"), "v1.2.3", target)
	name := "oclcc-v1.2.3-linux-" + runtime.GOARCH
	wantFiles(t, "SHA256SUMS "+name+".tar.gz pipes.cl")
	external(t, "sha256sum", "--check", "SHA256SUMS")
	external(t, "tar", "-xzf", name+".tar.gz")

	if notices := contents(t, name+"/THIRD_PARTY_LICENSES"); !strings.Contains(notices, "urfave/cli") || !strings.Contains(notices, "The Go Authors") {
		t.Errorf("the notices are:\n%s", notices)
	}
	if got := external(t, name+"/oclcc", "--version"); got != "oclcc v1.2.3\n" {
		t.Errorf("the version is %s", got)
	}
	external(t, name+"/oclcc", "--pipes=software", "pipes.cl")
	if got := external(t, name+"/oclrun", "run", "pipes.spv", "produce[1](p) consume[1](p, got)"); !strings.Contains(got, "got = [42]\n") {
		t.Errorf("oclrun printed:\n%s", got)
	}
	if strings.Contains(messages, "has no liboclcc_layer.so") {
		testenv.Missing(t, errors.New(messages))
	}
	layer := cltest.Own(elf.Open(name + "/liboclcc_layer.so"))(t)
	if !slices.ContainsFunc(cltest.Must(layer.DynamicSymbols())(t), func(s elf.Symbol) bool { return s.Name == "clInitLayer" }) {
		t.Error("the layer does not export clInitLayer")
	}
}

func TestMakeExample(t *testing.T) {
	needLinux(t)
	needSPIRV(t)
	example := filepath.Join(checkout(t), "examples/make")
	putCommandOnPath(t)
	inFolder(t, "probe.c", "#include <CL/cl.h>\nint main(void) { return 0; }")
	if err := exec.CommandContext(t.Context(), "cc", "probe.c", "-lOpenCL").Run(); err != nil {
		testenv.Missing(t, err)
	}
	for _, name := range []string{"Makefile", "host.c", "saxpy.cl", "saxpy.h"} {
		putFile(t, name, contents(t, filepath.Join(example, name)))
	}
	if got, want := external(t, "make", "--silent", "run"), "100 102 104 106 108 110 112 114\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if plan := external(t, "make", "--dry-run", "--what-if=saxpy.h"); !strings.Contains(plan, "-o saxpy.spv") {
		t.Errorf("after a change to the header, make would run:\n%s", plan)
	}
}
