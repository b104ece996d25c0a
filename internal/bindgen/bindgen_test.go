package bindgen

import (
	"fmt"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/diag"
)

const (
	storeKernel = "kernel void store(global int *out) { *out = 1; }\n"
	pipeKernel  = "typedef struct { int a; } packet;\nkernel void send(write_only pipe packet out) { packet p = {1}; write_pipe(out, &p); }\n"
	// OpenCL C 1.2 has no variables in global memory.
	statefulKernel = "global int total;\nkernel void add(void) { total++; }\n"
)

func TestAwkwardProgram(t *testing.T) {
	t.Parallel()
	config := configFor(string(testdata(t, "awkward.cl")))
	config.Constants, config.Types = []string{"MAX_*", "TENTH", "GREETING", "third", "LOOSE", "DOT"}, []string{"unsent"}
	b, text := generate(t, config)
	wantText(t, text,
		"// How many fit in a batch. const MaxItems = 64", "const MaxBits = 18446744073709551615",
		"const Tenth float32 = 0.1", "const Third float64 = 0.3333333333333333", "const Loose = -3",
		"// A shape, with its centre. type Shape struct", "type Sign int8", "type Unsent struct",
		"AB int32 AB_ int32", "// Tail starts at byte 72", "// Measures shapes.",
		"Measure(q_ *cl.Queue, r_ cl.Range, type_ cl.Pointer[Shape], range_ Header, q Word, r Sign, cl_ cl.Pointer[float32], wait ...*cl.Event)",
		"p cl.Memory, wait cl.Local[byte], func_ cl.Local[cl.Vec2[int32]], arg3 cl.Memory, rows cl.Pointer[[3]float32]",
		"bytes *cl.Pipe[cl.Vec16[int8]], picture *cl.Image, how *cl.Sampler")
	files := append([]File{{"main.go", testdata(t, "awkward_main.go")}}, b.Files...)
	if output, err := goCommand(t, "vet", files...); err != nil {
		t.Fatalf("go vet: %v\n%s", err, output)
	}

	const want = `[59.5 1011.25] LINE 9 MINUS "say \"hi\"\n` + "`" + `\xff"` + "\n"
	if got, err := goCommand(t, "run", files...); err != nil || got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestWrongElementDoesNotCompile(t *testing.T) {
	t.Parallel()
	b, _ := generate(t, configFor(storeKernel+pipeKernel))
	output, _ := goCommand(t, "vet", append(b.Files, File{"main.go", []byte(`package main
		import "github.com/oclcc/oclcc/cl"
		func main() { new(KProgram).Send(nil, cl.Global(1), new(cl.Pipe[int32])) }`)})...)
	wantText(t, output, "as *cl.Pipe[Packet] value in argument")
	output, _ = goCommand(t, "vet", append(b.Files, File{"main.go", []byte(`package main
		import "github.com/oclcc/oclcc/cl"
		func main() { new(KProgram).Store(nil, cl.Global(1), new(cl.Buffer[uint32])) }`)})...)
	wantText(t, output, "does not implement cl.Pointer[int32]")
}

func TestAnyCommentStaysAComment(t *testing.T) {
	pieces := []string{"\n", "\n", "\n\n", " ", "  ", "\t", "word", "Some Title", "+build ", "go:build ", "go:embed x", "line f:1", "//", "/*", "- ", "* ", "1. ",
		"# ", "[a]: https://example.com/", "[a]", "``", "''", "}", "{", "\\", "%s", "\x00", "\xff", "\r", "\f", "\u00a0", "\ufeff", "\u2028", "\u202e"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		comment := "/* " + strings.ReplaceAll(text.String(), "*/", "* /") + " */\n"
		b, got := generate(t, configFor("struct s {\n"+comment+"int a; "+comment+"long bb;\nint c; "+comment+"};\n"+comment+"kernel void k(struct s s) {}"))
		file := cltest.Must(parser.ParseFile(token.NewFileSet(), "", got, parser.SkipObjectResolution))(t)
		const declarations = 10 // imports, two types, a size, Load, four methods and the forms
		if len(file.Decls) != declarations || len(regexp.MustCompile(`(?m)^\s*//\w`).FindAllString(got, -1)) != len(b.Files)-1 {
			t.Fatalf("the comment %q gives:\n%s", &text, got)
		}
	}
}

func TestForms(t *testing.T) {
	for _, c := range []struct {
		source      string
		forms       []string
		files, says string
	}{
		{pipeKernel, nil, "k_cl.spv k_cl.software.spv k_cl.baseline.spv k_cl.portable.cl k_cl.debug.spv", "Native: kNativeForm, Software: kSoftwareForm,"},
		{storeKernel, nil, "k_cl.spv k_cl.portable.cl k_cl.debug.spv", "Software: kNativeForm, Baseline: kNativeForm,"},
		{storeKernel, []string{"software"}, "k_cl.software.spv", "The native form was not asked for."},
		{statefulKernel, nil, "k_cl.spv k_cl.debug.spv", "The source form is left out: "},
	} {
		config := configFor(c.source)
		config.Forms, config.Locate = c.forms, func(string) string { return "../a\n.cl" }
		b, text := generate(t, config)
		wantText(t, text, c.says)
		stamp := ReadStamp([]byte(text))
		if stamp.Package != "main" || !reflect.DeepEqual(stamp.Origins, config.Origins()) || strings.Join(stamp.Embeds, " ") != c.files || len(b.Files) != len(stamp.Embeds)+1 {
			t.Errorf("%s: %d files and the stamp %+v, want %s", c.source, len(b.Files), stamp, c.files)
		}
		if hasNote := len(b.Diagnostics) > 0 && b.Diagnostics[0].Severity == diag.Note && b.Diagnostics[0].Line > 0; hasNote != (c.source == statefulKernel) {
			t.Errorf("%s: the messages are %v", c.source, b.Diagnostics)
		}
	}
}

func TestSourcesShareTheTypesOfTheirHeaders(t *testing.T) {
	const header = "typedef enum { ON } mode; typedef struct { struct { mode m; } inner; } shared;\n"
	config := configFor(
		header+"struct own { int a; };  kernel void a(shared s, struct own o) {}",
		header+"struct own { long a; }; kernel void b(shared s, struct own o) {}")
	config.Prefix = "gpu"
	_, text := generate(t, config)
	wantText(t, text, "A(q *cl.Queue, r cl.Range, s gpuShared, o gpuOwn,", "B(q *cl.Queue, r cl.Range, s gpuShared, o gpuOwn_,", "func gpuLoadK(")
}

func TestRefusals(t *testing.T) {
	for want, change := range map[string]func(*Config){
		`"func" cannot name a Go package`: func(c *Config) { c.Package = "func" },
		"external test package":           func(c *Config) { c.Package = "x_test" },
		`"a b" cannot start a Go name`:    func(c *Config) { c.Prefix = "a b" },
		"no letter or digit":              func(c *Config) { c.Name = "..." },
		"--forms limits the choice":       func(c *Config) { c.Options.Pipes = oclcc.PipesNative },
		"has no kernel":                   func(c *Config) { c.Sources[0].Source = []byte("void f(void) {}") },
		"did you mean 'LIMIT'?":           func(c *Config) { c.Constants = []string{"LIMITS"} },
		"'HUGE' names no macro":           func(c *Config) { c.Constants = []string{"HUGE"} },
		"'[' names no struct":             func(c *Config) { c.Types = []string{"["} },
		"a.cl:3:":                         func(c *Config) { c.Forms = []string{"source"} },
	} {
		config := configFor("#define LIMIT 1\n#define HUGE INFINITY\nglobal int total; kernel void add(void) { total++; }")
		change(&config)
		if _, err := Generate(t.Context(), nil, config); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"max_items": "MaxItems", "MAX_ITEMS": "MaxItems", "readHTTP": "ReadHTTP", "group_id": "GroupID",
		"__x": "X", "_": "X", "_3d": "X3d", "m_1_11": "M1_11", "a$b": "AB", "大": "X大",
	} {
		if got := exported(name); got != want {
			t.Errorf("%s becomes %s, want %s", name, got, want)
		}
	}
	for source, want := range map[string]string{
		"dir/blur_test.cl": "blur_test_cl.go", "_x_linux.v2.cl": "x_linux_v2_cl.go", "a [1]*.cl": "a__1_cl.go",
	} {
		if got := (&Config{Sources: []oclcc.Input{{Name: source}}}).GoFile(); got != want {
			t.Errorf("%s gives %s, want %s", source, got, want)
		}
	}
	s, got := newScope(), ""
	for name := range strings.FieldsSeq("a a_2 a a a a_ type type") {
		got += " " + s.claim(name)
	}
	if want := " a a_2 a_ a_3 a_4 a__ type_ type_2"; got != want {
		t.Errorf("claimed%s, want%s", got, want)
	}
}
