package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
)

// external runs another program, and returns what it prints.
func external(t *testing.T, program string, args ...string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		testenv.Missing(t, err)
	}
	output, err := exec.CommandContext(t.Context(), path, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

func TestDependencyRule(t *testing.T) {
	inFolder(t, "k.cl", "#include \"a b.h\"\n#include \"$#.h\"\n#include \"a b.h\"", "a b.h", "", "$#.h", "", "bad.cl", `#include "a;b"`, "a;b", "")
	const rule = ": k.cl \\\n  a\\ b.h \\\n  $$\\#.h\n"
	for line, want := range map[string]string{
		"-M":                     "k.spv" + rule,
		"-M -MT '$(A)' -MQ '$b'": "$(A) $$b" + rule,
		"-MD -MF - -o x.spv -MP": "x.spv" + rule + "\na\\ b.h:\n\n$$\\#.h:\n",
	} {
		if got := succeed(t, "k.cl "+line); got != want {
			t.Errorf("%s:\ngot  %q\nwant %q", line, got, want)
		}
	}
	refuse(t, "-M bad.cl", "no way to quote ';'")
}

func TestChangedHeaderRebuildsItsModules(t *testing.T) {
	putCommandOnPath(t)
	for _, tool := range []string{"make", "ninja"} {
		t.Run(tool, func(t *testing.T) {
			inFolder(t,
				"a.cl", "#include \"both.h\"\n#include \"my dir/only #a.h\"\n"+storeKernel,
				"b.cl", "#include \"both.h\"\n"+storeKernel,
				"both.h", "", "my dir/only #a.h", "", "unused.h", "",
				"Makefile", "all: a.spv b.spv\n%.spv: %.cl\n\toclcc -MD -MP -o $@ $< && touch $*.built\n-include $(wildcard *.d)\n",
				"build.ninja", "rule cl\n command = oclcc -MD -MF $out.d -o $out $in && touch $stem.built\n depfile = $out.d\n"+
					"build a.spv: cl a.cl\n stem = a\nbuild b.spv: cl b.cl\n stem = b\n")
			for _, c := range [][2]string{{"a.cl", "a b"}, {"unused.h", ""}, {"my dir/only #a.h", "a"}, {"both.h", "a b"}} {
				later := time.Now().Add(time.Hour)
				cltest.Check(t, os.Chtimes(c[0], later, later))
				external(t, tool)
				cltest.Check(t, os.Chtimes(c[0], time.Unix(1e9, 0), time.Unix(1e9, 0)))
				built, _ := filepath.Glob("*.built")
				if got := strings.ReplaceAll(strings.Join(built, " "), ".built", ""); got != c[1] {
					t.Errorf("changing %s rebuilds %q, want %q", c[0], got, c[1])
				}
				for _, name := range built {
					cltest.Check(t, os.Remove(name))
				}
			}
		})
	}
}

func TestHeaderHoldsTheOutput(t *testing.T) {
	for options, array := range map[string]string{"": "module2d_blur_spv", "--emit=opencl-c --header-name=text": "text"} {
		inFolder(t, "2d-blur.cl", storeKernel, "main.c", "#include <stdio.h>\n#include \"k.h\"\n#include \"k.h\"\n"+
			"int main(void) { return !fwrite("+array+", "+array+"_size, 1, stdout); }\n")
		want := succeed(t, "2d-blur.cl --header=k.h -o - "+options)
		external(t, "cc", "-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", "-o", "print", "main.c")
		if external(t, "./print") != want {
			t.Errorf("%s does not hold the output", array)
		}
	}
}

func TestValidate(t *testing.T) {
	inFolder(t, "k.cl", storeKernel)
	external(t, "spirv-val", "--version")
	succeed(t, "--validate k.cl")
	succeed(t, "--validate --emit=text k.cl")
	t.Setenv("PATH", t.TempDir())
	refuse(t, "--validate k.cl", "needs spirv-val")
}

func TestBashCompletion(t *testing.T) {
	putCommandOnPath(t)
	inFolder(t, "compute.cl", "")
	for line, want := range map[string]string{
		"oclcc k.cl --vali":  "--validate",
		"oclcc --pipes=s":    "software",
		"oclcc -Wno-pipe-mi": "-Wno-pipe-mismatch",
		"oclcc comp":         "completion compute.cl",
		"oclcc completion f": "fish",
	} {
		const script = `source <(oclcc completion bash); COMP_LINE=$1 COMP_POINT=${#1} COMP_WORDS=($1) COMP_WORDBREAKS==
			COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _oclcc oclcc; echo "${COMPREPLY[*]}"`
		if got := strings.TrimSpace(external(t, "bash", "-c", script, "bash", line)); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestDeviceBySelector(t *testing.T) {
	tools := t.TempDir()
	external(t, "go", "build", "-o", tools, "../oclrun")
	inFolder(t, "k.cl", storeKernel)
	t.Setenv("PATH", "")
	refuse(t, "--device=sim k.cl", "needs oclrun")
	t.Setenv("PATH", tools)
	refuse(t, "--device=absent k.cl", `'absent' is no file, and no OpenCL device matches "absent"`)
	refuse(t, "--device=absent.json k.cl", "open absent.json")

	putFile(t, "sim.json", external(t, "oclrun", "devices", "--json", "--device=sim"))
	succeed(t, "--device=sim -MD k.cl")
	succeed(t, "--device=sim.json -MD -o file.spv k.cl")
	if contents(t, "k.spv") != contents(t, "file.spv") || contents(t, "k.d") != "k.spv: k.cl\n" || !strings.Contains(contents(t, "file.d"), "sim.json") {
		t.Errorf("the selector and the file differ, with the rules:\n%s%s", contents(t, "k.d"), contents(t, "file.d"))
	}
}
