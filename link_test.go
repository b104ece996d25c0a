package oclcc_test

import (
	"embed"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
)

//go:embed testdata/link
var linked embed.FS

func TestLinkedFilesRun(t *testing.T) {
	for _, emit := range []oclcc.Emit{oclcc.EmitSPIRV, oclcc.EmitOpenCLC} {
		t.Run(string(emit), func(t *testing.T) {
			program := cltest.Must(oclcc.CompileFS(t.Context(), linked, oclcc.Options{Emit: emit}, "testdata/link/main.cl", "testdata/link/shapes.cl"))(t)
			form, bundle := cl.Source, cl.Bundle{Source: string(program.Module)}
			if emit == oclcc.EmitSPIRV {
				testenv.Validate(t, program.Module)
				form, bundle = cl.Software, cl.Bundle{Software: program.Module}
			}
			ctx := cltest.Context(t, cl.WithForm(form))
			kernel := cltest.Own(cltest.Own(ctx.Load(bundle))(t).Kernel("measure"))(t)
			out, q := cltest.Own(cl.NewBuffer[int32](ctx, 4))(t), cltest.Queue(t, ctx)
			cltest.Check(t, q.Run(kernel, cl.Global(1), cl.Args{out}))
			if got, want := cltest.Must(out.ReadAll(q))(t), []int32{50, 6, 14, 12}; !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestModuleTakesItsNewestInputsVersion(t *testing.T) {
	options := oclcc.Options{Std: "CL1.2", Pipes: oclcc.PipesSoftware, Emit: oclcc.EmitText}
	input := oclcc.Input{Name: "pipes.cl", Source: pipeKernel(t), Options: &oclcc.Options{Std: "CL2.0"}}
	text := string(cltest.Must(oclcc.CompileInputs(t.Context(), nil, options, input))(t).Module)
	if !strings.Contains(text, "OpSource OpenCL_C 200000") || strings.Contains(text, "OpTypePipe") {
		t.Errorf("want an OpenCL C 2.0 module with software pipes, got\n%s", text)
	}
}

func TestLinkErrors(t *testing.T) {
	const user = "kernel void k(global int *p) { *p = 1; }"
	for _, test := range []struct{ first, second, want string }{
		{user, user, "b.cl:1:13: error: 'k' is defined in two files"},
		{"constant int n = 1;", "constant int n = 1;", "'n' is defined in two files"},
		{"int f(int);", "int f(float x) { return x; }", "a.cl:1:5: error: 'f' has type 'int (int)' here"},
		{"extern global int n;", "constant int n = 1;", "'n' has type 'global int' here"},
		{"struct S { int a; }; void f(struct S);", "struct S { float a; }; void f(struct S s) {}", "differs from its type in another file"},
		{"int f(void); kernel void k(void) { f(); }", "static int f(void) { return 1; }", "'f' is used but never defined"},
		{"void g(void); void f(void) { g(); } kernel void k(void) { f(); }", "void f(void); void g(void) { f(); }", "no recursion"},
	} {
		_, err := oclcc.CompileInputs(t.Context(), nil, oclcc.Options{},
			oclcc.Input{Name: "a.cl", Source: []byte(test.first)}, oclcc.Input{Name: "b.cl", Source: []byte(test.second)})
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("linking %q with %q gives %v, want %q", test.first, test.second, err, test.want)
		}
	}
}
