package oclcc_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
)

func pipeKernel(tb testing.TB) []byte {
	source, err := os.ReadFile("testdata/kernels/float.cl")
	if err != nil {
		tb.Fatal(err)
	}
	return source
}

// unrolledCode gives n functions of the kind that hash and matrix kernels are made of, and a kernel that calls them all.
func unrolledCode(n int) []byte {
	var b strings.Builder
	b.WriteString("#define ROUND(a, b, k) w[a] = rotate(w[a] + (w[b] ^ k), 7u) + ((w[b] & 255) ? w[a] >> 3 : k);\n")
	for i := range n {
		fmt.Fprintf(&b, "static void mix%d(private uint *w, uint n) {\n\tfor (uint i = 0; i < n; i++) {\n", i)
		for round := range 16 {
			fmt.Fprintf(&b, "\t\tROUND(%d, %d, %#xu)\n", round, (round*5+i)%16, i*7919+round)
		}
		b.WriteString("\t}\n}\n")
	}
	b.WriteString("kernel void hash(global uint *out, uint n) {\n\tuint w[16] = {n};\n")
	for i := range n {
		fmt.Fprintf(&b, "\tmix%d(w, n);\n", i)
	}
	b.WriteString("\tout[get_global_id(0)] = w[0];\n}\n")
	return []byte(b.String())
}

// BenchmarkStages times the pipeline up to each point at which a user can stop it.
func BenchmarkStages(b *testing.B) {
	for _, input := range []oclcc.Input{{Name: "pipe", Source: pipeKernel(b)}, {Name: "unrolled", Source: unrolledCode(500)}} {
		compile := func(options oclcc.Options) func() (*oclcc.Program, error) {
			return func() (*oclcc.Program, error) { return oclcc.CompileInputs(b.Context(), nil, options, input) }
		}
		for _, stage := range []struct {
			name string
			run  func() (*oclcc.Program, error)
		}{
			{"preprocess", func() (*oclcc.Program, error) {
				return oclcc.Preprocess(b.Context(), nil, oclcc.Options{}, false, input)
			}},
			{"check", func() (*oclcc.Program, error) {
				return oclcc.Check(b.Context(), nil, oclcc.Options{NoWarnings: true}, input)
			}},
			{"warn", func() (*oclcc.Program, error) { return oclcc.Check(b.Context(), nil, oclcc.Options{}, input) }},
			{"spirv", compile(oclcc.Options{})},
			{"software", compile(oclcc.Options{Pipes: oclcc.PipesSoftware})},
			{"text", compile(oclcc.Options{Emit: oclcc.EmitText})},
			{"opencl-c", compile(oclcc.Options{Emit: oclcc.EmitOpenCLC})},
		} {
			b.Run(input.Name+"/"+stage.name, func(b *testing.B) {
				b.ReportAllocs()
				b.SetBytes(int64(len(input.Source)))
				for b.Loop() {
					if _, err := stage.run(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
