package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/oclcc/oclcc/cl/cltest"
)

const pipeKernel = `typedef struct { int id; float3 at; } packet;
__attribute__((reqd_work_group_size(8, 1, 1)))
kernel void send(write_only pipe packet out, global const double *in) { packet p = {*in}; write_pipe(out, &p); }
`

const allFiles = "k_cl.baseline.spv k_cl.debug.spv k_cl.go k_cl.portable.cl k_cl.software.spv k_cl.spv"

func inPackage(t *testing.T, namesAndTexts ...string) {
	t.Helper()
	inFolder(t, namesAndTexts...)
	t.Setenv("GOPACKAGE", "blur")
	t.Setenv(checkVariable, "")
}

func TestGenLeavesUnchangedFilesAlone(t *testing.T) {
	inPackage(t, "k.cl", pipeKernel)
	succeed(t, "gen k.cl")
	wantFiles(t, "k.cl "+allFiles)
	putFile(t, "k_cl.portable.cl", strings.ReplaceAll(contents(t, "k_cl.portable.cl"), "\n", "\r\n"))
	outputs, past := cltest.Must(filepath.Glob("k_cl.*"))(t), time.Unix(1e9, 0)
	for _, name := range outputs {
		cltest.Check(t, os.Chtimes(name, past, past))
	}
	putFile(t, "k.cl", strings.Replace(pipeKernel, "\n", "\n// A new comment.\n", 1))
	succeed(t, "gen k.cl")
	for _, name := range outputs {
		if written := !cltest.Must(os.Stat(name))(t).ModTime().Equal(past); written != (name == "k_cl.go" || name == "k_cl.debug.spv") {
			t.Errorf("%s was written: %v", name, written)
		}
	}
}

func TestGenCheck(t *testing.T) {
	inPackage(t, "k.cl", "#include \"k.h\"\n"+storeKernel, "k.h", pipeKernel)
	refuse(t, "gen --check k.cl", "'k_cl.go' is missing or out of date")
	wantFiles(t, "k.cl k.h")
	succeed(t, "gen k.cl")
	t.Setenv("GOPACKAGE", "")
	succeed(t, "gen --check k.cl")

	before := contents(t, "k_cl.go")
	putFile(t, "k.h", "")
	t.Setenv(checkVariable, "1")
	refuse(t, "gen k.cl", "'k_cl.software.spv' is left over")
	wantFiles(t, "k.cl k.h "+allFiles)
	if contents(t, "k_cl.go") != before {
		t.Error("--check wrote the Go file")
	}
}

func TestGenRemovesOnlyItsOwnFiles(t *testing.T) {
	inPackage(t, "k.cl", pipeKernel)
	succeed(t, "gen k.cl")
	putFile(t, "k.cl", "mistake")
	refuse(t, "gen k.cl", "k.cl:1:")
	wantFiles(t, "k.cl "+allFiles)

	putFile(t, "k.cl", "global int total;\nkernel void add(void) { total++; }")
	cltest.Check(t, os.Remove("k_cl.go"))
	if status, _, stderr := invoke(t, "gen k.cl"); status != 0 || !strings.Contains(stderr, "note: the source form is left out") {
		t.Errorf("status %d\n%s", status, stderr)
	}
	wantFiles(t, "k.cl k_cl.debug.spv k_cl.go k_cl.spv")

	putFile(t, "k_cl.portable.cl", "// mine")
	succeed(t, "gen --forms=native k.cl")
	putFile(t, "k.cl", storeKernel)
	refuse(t, "gen k.cl", "will not replace 'k_cl.portable.cl'")
	putFile(t, "k_cl.go", "package mine")
	refuse(t, "gen --forms=native k.cl", "will not replace 'k_cl.go'")
	if contents(t, "k_cl.go")+contents(t, "k_cl.portable.cl") != "package mine// mine" {
		t.Error("the user's files changed")
	}
}

func TestGenAmongOtherBindings(t *testing.T) {
	inPackage(t, "a.cl", pipeKernel, "b.cl", pipeKernel, "old/a.cl", storeKernel)
	warns := func(line, want string) {
		t.Helper()
		if status, _, stderr := invoke(t, line); status != 0 || !strings.Contains(stderr, want) {
			t.Errorf("oclcc %s: status %d\n%swant: %s", line, status, stderr, want)
		}
	}
	succeed(t, "gen a.cl")
	refuse(t, "gen old/a.cl", "'a_cl.go' holds the bindings of 'a.cl'")
	warns("gen b.cl", "'a_cl.go' declares Packet too")
	succeed(t, "gen --prefix=B b.cl")
	cltest.Check(t, os.Remove("a.cl"))
	warns("gen --prefix=B b.cl", "which is gone; if that is meant, delete a_cl.*")
	succeed(t, "gen old/a.cl")
}

func TestGenNamesBothFilesThatIncludeADefinition(t *testing.T) {
	inPackage(t, "a.cl", "#include \"k.h\"\n"+storeKernel, "b.cl", "\n#include \"outer.h\"", "outer.h", "#include \"k.h\"", "k.h", "int twice(int x) { return 2 * x; }")
	for _, want := range []string{"k.h:1:5: error: 'twice' is defined in two files, since 'a.cl' and 'b.cl' both", "\na.cl:1:", "\nb.cl:2:"} {
		refuse(t, "gen a.cl b.cl", want)
	}
}

func TestGenOutputDoesNotDependOnItsPlace(t *testing.T) {
	var outputs [2]string
	for i := range outputs {
		inPackage(t, "src/k.cl", "#include <k.h>\n"+pipeKernel, "inc/k.h", "#define ONE 1\nkernel void where(void) { printf(__FILE__); }")
		here := filepath.ToSlash(cltest.Must(os.Getwd())(t))
		succeed(t, strings.ReplaceAll("gen -g --const ONE --package=p -o '$/out' -I '$/inc' '$/src/k.cl'", "$", here))
		for _, name := range cltest.Must(filepath.Glob("out/*"))(t) {
			outputs[i] += contents(t, name)
		}
		if strings.Contains(outputs[i], here) || !strings.Contains(outputs[i], `"../src/k.cl"`) {
			t.Errorf("the paths are not relative in:\n%s", outputs[i])
		}
	}
	if outputs[0] != outputs[1] {
		t.Error("two folders give different files")
	}
}

func TestGenRefusals(t *testing.T) {
	inPackage(t, "k.cl", storeKernel)
	for line, want := range map[string]string{
		"gen":                    "no input files",
		"gen none.cl":            "none.cl",
		"gen -":                  "not standard input",
		"gen -o k.go k.cl":       "-o names the folder",
		"gen -o sub k.cl":        "name the Go package",
		"gen --forms=auto k.cl":  "is not one of native",
		"gen --emit=text k.cl":   "do not apply",
		"gen --const=N k.cl":     "'N' names no macro",
		"gen --package=a.b k.cl": "cannot name a Go package",
	} {
		refuse(t, line, want)
	}
	wantFiles(t, "k.cl")
	if help := succeed(t, "gen --help"); !strings.Contains(help, "--const") {
		t.Errorf("the help is:\n%s", help)
	}
}
