package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/compile"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/spirv"
)

func TestOutputNames(t *testing.T) {
	for line, want := range map[string]string{
		"src/a.cl":                      "a.spv src",
		"src/a.cl src/b.cl":             "a.spv b.spv src",
		"src/a.cl -oout.bin":            "out.bin src",
		"--emit text src/a.cl":          "a.spvasm src",
		"src/a.cl --emit=opencl-c":      "a.portable.cl src",
		"-fsyntax-only src/a.cl":        "src",
		"-MD src/a.cl src/b.cl":         "a.d a.spv b.d b.spv src",
		"-MD src/a.cl -o x.spv":         "src x.d x.spv",
		"-E src/a.cl -o a.i":            "a.i src",
		"-o src src/a.cl src/b.cl -MD":  "src",
		"@src/options --header=a.h -j1": "a.h a.spv src",
	} {
		inFolder(t, "src/a.cl", storeKernel, "src/b.cl", storeKernel, "src/options", "src/a.cl")
		if stdout := succeed(t, line); stdout != "" {
			t.Errorf("%s prints %q", line, stdout)
		}
		wantFiles(t, want)
	}
}

func TestStandardStreams(t *testing.T) {
	inFolder(t, "k.cl", storeKernel)
	succeed(t, "k.cl")
	want := contents(t, "k.spv")
	if !spirv.IsModule([]byte(want)) {
		t.Fatal("k.spv is no module")
	}
	for _, line := range []string{"-", "- -o -", "k.cl -o -", "k.cl -o /dev/stdout"} {
		if succeed(t, line) != want {
			t.Errorf("%s gives another module", line)
		}
	}
	if text := succeed(t, "--emit=text -"); !strings.Contains(text, "OpEntryPoint Kernel") {
		t.Errorf("the text is:\n%s", text)
	}
	wantFiles(t, "k.cl k.spv")
}

func TestPreprocessOnly(t *testing.T) {
	inFolder(t, "a.cl", "#include <n.h>\nF(N, A) B\n", "inc/n.h", "#define N 3", "b.cl", "second")
	if got := succeed(t, "-E a.cl -P -I inc -D 'F(a,b)=a+b' -DA -DB -UB b.cl"); got != "3+1 B\nsecond\n" {
		t.Errorf("got %q", got)
	}
	if got := succeed(t, "-E b.cl"); got != "# 1 \"b.cl\"\nsecond\n" {
		t.Errorf("got %q", got)
	}
}

func TestLinking(t *testing.T) {
	inFolder(t, "k.cl", "int one(void);\nkernel void k(global int *out) { *out = one(); }", "one.cl", "int one(void) { return 1; }")
	refuse(t, "k.cl", "'one'")
	succeed(t, "-fsyntax-only k.cl")
	succeed(t, "-c k.cl")
	var described descriptor.Module
	if err := json.Unmarshal([]byte(succeed(t, "k.cl one.cl -o both.spv --descriptors=-")), &described); err != nil {
		t.Fatal(err)
	}
	if k := described.Kernel("k"); described.Version != descriptor.Version || k == nil || k.Args[0].Name != "out" {
		t.Errorf("got %+v", described)
	}
}

func TestErrorMessage(t *testing.T) {
	inFolder(t, "k.cl", "\t#error stop\n", "k.spv", "earlier")
	const want = "k.cl:1:3: error: stop\n    1 |         #error stop\n      |          ^~~~~\n"
	if status, _, stderr := invoke(t, "k.cl -MD"); status != 1 || stderr != want || contents(t, "k.spv") != "earlier" {
		t.Errorf("status %d, and:\n%s", status, stderr)
	}
	wantFiles(t, "k.cl k.spv")
	refuse(t, "k.cl --color=always", "\x1b[1;31merror: ")
}

func TestWarningOptions(t *testing.T) {
	inFolder(t, "k.cl", "#warning careful\n"+storeKernel)
	refuse(t, "k.cl -Werror", "error: careful [-Werror,-Wcpp]")
	wantFiles(t, "k.cl")
	succeed(t, "k.cl -Werror -Wno-cpp")
	succeed(t, "k.cl -w")
}

func TestJSONMessages(t *testing.T) {
	inFolder(t, "warns.cl", "#warning careful\n"+storeKernel)
	for line, want := range map[string]string{
		"-w warns.cl":        "[]",
		"warns.cl absent.cl": "[warns.cl:1:2: warning: careful [-Wcpp] error: cannot read 'absent.cl'",
		"--bogus":            "[error: unknown option '--bogus']",
	} {
		_, _, stderr := invoke(t, "--diagnostics=json "+line)
		var list []diag.Diagnostic
		if err := json.Unmarshal([]byte(stderr), &list); err != nil || !strings.HasPrefix(fmt.Sprint(list), want) {
			t.Errorf("%s: %v in %s", line, err, stderr)
		}
	}
}

func TestManyFilesReportInOrder(t *testing.T) {
	inFolder(t)
	var line, want string
	for i := range 100 {
		name, text := fmt.Sprint(i, ".cl"), "#warning\n"+strings.Repeat("typedef int t;\n", (100-i)%7*300)+storeKernel
		if i == 50 {
			text += "#error"
		}
		putFile(t, name, text)
		line, want = line+" "+name, want+name+":1 "
	}
	status, _, stderr := invoke(t, "-j3"+line)
	got := ""
	for message := range strings.Lines(stderr) {
		if place, _, ok := strings.Cut(message, ":2: warning"); ok {
			got += place + " "
		}
	}
	if status != 1 || got != want || contents(t, "99.spv") == "" {
		t.Errorf("status %d, and warnings for %s", status, got)
	}
}

func TestBadCommandLines(t *testing.T) {
	inFolder(t, "a.cl", storeKernel, "b.cl", storeKernel, "sub/a.cl", storeKernel)
	for line, want := range map[string]string{
		"":                                   "no input files",
		"absent.cl":                          "cannot read 'absent.cl'",
		"sub":                                "cannot read 'sub'",
		"complction zsh":                     "did you mean 'oclcc completion'?",
		"a.cl --valdate":                     "did you mean '--validate'?",
		"a.cl -o":                            "-o needs a value",
		"a.cl -j0":                           "not a positive number",
		"a.cl --color=red":                   "not one of auto, always, never",
		"a.cl -MF a.d":                       "need -M or -MD",
		"a.cl -E --header=a.h":               "need a module",
		"a.cl --validate --emit=opencl-c":    "the output is OpenCL C",
		"a.cl --header=h --header-name=a;b":  "not a C identifier",
		"a.cl b.cl --descriptors=d.json":     "describe one module",
		"a.cl sub/a.cl":                      "both be written to 'a.spv'",
		"a.cl -o - --descriptors=-":          "both be written",
		"-o a.cl b.cl":                       "named like a source",
		"--header a.cl b.cl":                 "named like a source",
		"-MD -MF a.cl b.cl":                  "named like a source",
		"- - -o out.spv":                     "only once",
		"a.cl -o no/such/folder/a.spv":       "cannot write 'no/such/folder/a.spv'",
		"a.cl --header=no/such/folder/a.spv": "cannot write",
		"completion tcsh":                    "one of bash, zsh and fish",
	} {
		refuse(t, line, want)
	}
	wantFiles(t, "a.cl b.cl sub")
}

func TestHelpAndVersion(t *testing.T) {
	help := succeed(t, "a.cl --help")
	for _, f := range append(oclcc.Flags(), compile.Flags()...) {
		if !strings.Contains(help, f.Help) || f.Help != "" && !strings.Contains(help, f.Usage()) {
			t.Errorf("help lacks %s", f.Name)
		}
	}
	if got := succeed(t, "--version"); !strings.HasPrefix(got, "oclcc ") {
		t.Errorf("the version is %q", got)
	}
}
