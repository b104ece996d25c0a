package lower_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lower"
	"github.com/oclcc/oclcc/spirv"
)

// lowerer checks a source once, and gives the function that lowers it.
func lowerer(t testing.TB, source string) func() []byte {
	var options oclcc.Options
	input := oclcc.Input{Name: "k.cl", Source: []byte(source)}
	program := cltest.Must(oclcc.Analyze(t.Context(), os.DirFS("../testdata/kernels"), options, input))(t).Tree
	target, report := cltest.Must(options.Target())(t), diag.NewReporter(&diag.Sources{})
	return func() []byte { return lower.Module(program, target, nil, report) }
}

const pipeKernels = `#include "struct-work-group.cl"`

// hugeBodies gives shapes of function on which building SSA form can take quadratic time or space.
func hugeBodies(n int) map[string]string {
	many, use := repeat(n, "int v# = 0;"), repeat(n, "s += v#;")
	bodies := map[string]string{
		"ifs":       repeat(n, "if (p[#]) s++;"),
		"cases":     "switch (*p) {" + repeat(n, "case #: s += #; break;") + "}",
		"gotos":     repeat(n, "l#: if (p[s++]) goto l#;"),
		"variables": many + repeat(n, "if (p[#]) v#++;") + use,
		"loops":     many + repeat(n, "while (p[v#]) v#++;") + use,
	}
	for name, body := range bodies {
		bodies[name] = "kernel void k(global int *p) { int s = 0;" + body + "*p = s; }"
	}
	return bodies
}

func TestHugeFunctionsUseFewIDs(t *testing.T) {
	const n, idsEach = 2000, 20
	for name, source := range hugeBodies(n) {
		if m := cltest.Must(spirv.Read(lowerer(t, source)()))(t); m.Bound > n*idsEach {
			t.Errorf("%s: %d ids for %d statements", name, m.Bound, n)
		}
	}
}

func TestAllocations(t *testing.T) {
	run := lowerer(t, pipeKernels)
	if n := testing.AllocsPerRun(5, func() { run() }); n > 60 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkModule(b *testing.B) {
	sources := map[string]string{"pipes": pipeKernels}
	for _, n := range []int{3000, 30000} {
		for name, source := range hugeBodies(n) {
			sources[fmt.Sprint(name, "-", n)] = source
		}
	}
	for name, source := range sources {
		b.Run(name, func(b *testing.B) {
			run := lowerer(b, source)
			b.ReportAllocs()
			for b.Loop() {
				run()
			}
		})
	}
}
