package flow_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/flow"
)

// BenchmarkCheck times the warnings beside the compilation that they are part of.
func BenchmarkCheck(b *testing.B) {
	const kernels = "../../testdata/kernels"
	for _, path := range cltest.Must(filepath.Glob(kernels + "/*.cl"))(b) {
		fsys, input := os.DirFS(kernels), oclcc.Input{Name: filepath.Base(path)}
		b.Run(input.Name+"/flow", func(b *testing.B) {
			a := cltest.Must(oclcc.Analyze(b.Context(), fsys, oclcc.Options{}, input))(b)
			for r := diag.NewReporter(a.Sources); b.Loop(); {
				flow.Check(a.Tree, r)
			}
		})
		b.Run(input.Name+"/compile", func(b *testing.B) {
			for b.Loop() {
				cltest.Must(oclcc.CompileInputs(b.Context(), fsys, oclcc.Options{}, input))(b)
			}
		})
	}
}
