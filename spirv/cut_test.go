package spirv_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/spirv"
)

func TestCutKeepsWhatAKernelReaches(t *testing.T) {
	const source = `
		typedef struct node { global struct node *next; int value; } node;
		constant int table[] = {111, 222}; constant int *constant second = &table[1];
		int counter = 333;
		__attribute__((noinline)) int last(global node *n) { while (n->next) n = n->next; return n->value; }
		kernel void list(global node *n) { n->value = last(n) + get_global_id(0); }
		kernel __attribute__((reqd_work_group_size(4, 2, 1))) void lookup(global int *o) { *o = *second + counter; }
		kernel void parent(queue_t q, global int *o) { enqueue_kernel(q, 0, ndrange_1D(1), ^{ *o = 444; }); }`
	marks := map[string][]string{"list": {"GlobalInvocationId", "OpPhi"}, "lookup": {" 222", " 333", "LocalSize"}, "parent": {" 444", "OpEnqueueKernel"}}
	for _, debug := range []bool{false, true} {
		compiled := cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Std: "CL2.0", Debug: debug, Workarounds: "none"}))(t)
		m := cltest.Must(spirv.Read(compiled.Module))(t)
		v := cltest.Must(m.View())(t)
		for _, entry := range m.EntryPoints {
			if marks[entry.Name] == nil {
				continue
			}
			cut := v.Cut(v.Function(entry.Function))
			testenv.Validate(t, cut)
			lines := strings.Split(string(cltest.Must(spirv.Read(cut))(t).Text()), "\n")
			text := strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "OpString") }), "\n")
			for kernel, its := range marks {
				for _, mark := range its {
					if has := strings.Contains(text, mark); has != (kernel == entry.Name) {
						t.Errorf("the cut of %s: has %q is %t", entry.Name, mark, has)
					}
				}
			}
		}
	}
}

func TestCutsOfThePipeProgramsAreValid(t *testing.T) {
	for _, path := range cltest.Must(filepath.Glob("../testdata/kernels/*.cl"))(t) {
		for _, pipes := range []oclcc.Pipes{oclcc.PipesNative, oclcc.PipesSoftware} {
			compiled := cltest.Must(oclcc.CompileFS(t.Context(), oclcc.HostFS{}, oclcc.Options{Pipes: pipes}, path))(t)
			v := cltest.Must(cltest.Must(spirv.Read(compiled.Module))(t).View())(t)
			if !v.Separable() {
				t.Fatalf("%s cannot be cut", path)
			}
			for _, kernel := range v.Kernels() {
				testenv.Validate(t, v.Cut(kernel))
			}
		}
	}
}
