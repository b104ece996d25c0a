package pipebuf_test

import (
	"embed"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

//go:embed testdata
var testdata embed.FS

// A rig is a file of testdata, built for the device in one form.
type rig struct {
	ctx     *cl.Context
	queue   *cl.Queue
	program *cl.Program
	kernels map[string]*cl.Kernel
}

func newRig(t testing.TB, form cl.Form, file string, defines ...string) *rig {
	t.Helper()
	compile := func(options oclcc.Options) []byte {
		options.Defines = defines
		return cltest.Must(oclcc.CompileFS(t.Context(), testdata, options, "testdata/"+file))(t).Module
	}
	ctx := cltest.Context(t, cl.WithForm(form))
	program := cltest.Own(ctx.Load(cl.Bundle{
		Native:   compile(oclcc.Options{}),
		Software: compile(oclcc.Options{Pipes: oclcc.PipesSoftware}),
		Source:   string(compile(oclcc.Options{Emit: oclcc.EmitOpenCLC})),
	}))(t)
	r := &rig{ctx, cltest.Queue(t, ctx, cl.Profiling), program, map[string]*cl.Kernel{}}
	for _, name := range program.KernelNames() {
		r.kernels[name] = cltest.Own(program.Kernel(name))(t)
	}
	return r
}

func eachSoftwareForm(t *testing.T, file string, test func(*testing.T, *rig)) {
	for _, form := range []cl.Form{cl.Software, cl.Source} {
		t.Run(form.String(), func(t *testing.T) { test(t, newRig(t, form, file)) })
	}
}

// call runs a kernel whose last parameter is a buffer of n results, which start as zero, and gives them.
func call[T any](t testing.TB, r *rig, kernel string, size cl.Range, n int, args ...any) []T {
	t.Helper()
	out := cltest.Must(cl.NewBufferFrom(r.ctx, make([]T, n)))(t)
	defer out.Close()
	cltest.Check(t, r.queue.Run(r.kernels[kernel], size, append(args, out)))
	return cltest.Must(out.ReadAll(r.queue))(t)
}
