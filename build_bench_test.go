package oclcc_test

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
)

// BenchmarkSourceToProgram times the way from OpenCL C 1.2 text to a built program, through
// oclcc and by the driver alone. OCLCC_BENCH_FILES is a pattern of other files to time.
// Run it with the driver's cache off: for PoCL, with POCL_KERNEL_CACHE=0.
func BenchmarkSourceToProgram(b *testing.B) {
	paths := cltest.Must(filepath.Glob(cmp.Or(os.Getenv("OCLCC_BENCH_FILES"), "testdata/run/language/arithmetic.cl")))(b)
	ctx := cltest.Context(b)
	// A driver's first build loads its library, which takes PoCL a second.
	cltest.Own(ctx.NewProgramFromSource("kernel void k(global float *p) { *p = sin(*p); }", ""))(b)
	for _, path := range paths {
		b.Run(filepath.Base(path)+"/oclcc", func(b *testing.B) {
			for b.Loop() {
				program := cltest.Must(oclcc.CompileFS(b.Context(), oclcc.HostFS{}, oclcc.Options{Std: "CL1.2"}, path))(b)
				cltest.Check(b, cltest.Must(ctx.NewProgramFromIL(program.Module, ""))(b).Close())
			}
		})
		b.Run(filepath.Base(path)+"/driver", func(b *testing.B) {
			folder := cltest.Must(filepath.Abs(filepath.Dir(path)))(b)
			for b.Loop() {
				source := string(cltest.Must(os.ReadFile(path))(b))
				cltest.Check(b, cltest.Must(ctx.NewProgramFromSource(source, "-cl-std=CL1.2 -w -I "+folder))(b).Close())
			}
		})
	}
}
