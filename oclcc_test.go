package oclcc_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/spirv"
)

func TestConcurrentCompilesGiveTheSameBytes(t *testing.T) {
	source := append(pipeKernel(t), unrolledCode(3)...)
	for _, options := range []oclcc.Options{{}, {Pipes: oclcc.PipesSoftware}, {Emit: oclcc.EmitOpenCLC}} {
		want := cltest.Must(oclcc.Compile(t.Context(), source, options))(t).Module
		var group sync.WaitGroup
		for range 16 {
			group.Go(func() {
				if got, err := oclcc.Compile(t.Context(), source, options); err != nil || !bytes.Equal(got.Module, want) {
					t.Errorf("%+v: another output, or the error %v", options, err)
				}
			})
		}
		group.Wait()
	}
}

func TestPipeKernelAllocatesLittle(t *testing.T) {
	source := pipeKernel(t)
	allocations := testing.AllocsPerRun(10, func() { cltest.Must(oclcc.Compile(t.Context(), source, oclcc.Options{}))(t) })
	if allocations >= 350 {
		t.Errorf("%v allocations, want under 350", allocations)
	}
}

func TestDescriptorTravelsInTheModule(t *testing.T) {
	program := cltest.Must(oclcc.Compile(t.Context(), []byte(`
typedef struct { char tag; float3 at; } Point;
// Plots points.
kernel __attribute__((reqd_work_group_size(8, 2, 1)))
void plot(read_only pipe Point in, global const unsigned *restrict colours, short2 size, write_only image2d_t out) {}
`), oclcc.Options{}))(t)
	point := &descriptor.Type{Kind: descriptor.Struct, Name: "Point", Size: 32, Align: 16, Fields: []descriptor.Field{
		{Name: "tag", Type: &descriptor.Type{Kind: descriptor.Char, Size: 1, Align: 1}},
		{Name: "at", Offset: 16, Type: &descriptor.Type{Kind: descriptor.Float, Lanes: 3, Size: 16, Align: 16}},
	}}
	want := &descriptor.Module{Version: descriptor.Version, Pipes: descriptor.NativePipes, Kernels: []descriptor.Kernel{{
		Name: "plot", Doc: "Plots points.", ReqdWorkGroupSize: [3]int{8, 2, 1},
		Args: []descriptor.Arg{
			{Name: "in", TypeName: "Point", Kind: descriptor.Pipe, Space: descriptor.Global, Access: descriptor.ReadOnly, Size: 8, Type: point},
			{
				Name: "colours", TypeName: "uint*", Kind: descriptor.Pointer, Space: descriptor.Global, Const: true, Restrict: true, Size: 8,
				Type: &descriptor.Type{Kind: descriptor.UInt, Size: 4, Align: 4},
			},
			{Name: "size", TypeName: "short2", Size: 4, Type: &descriptor.Type{Kind: descriptor.Short, Lanes: 2, Size: 4, Align: 4}},
			{Name: "out", TypeName: "image2d_t", Kind: descriptor.Image, Space: descriptor.Global, Access: descriptor.WriteOnly, Size: 8},
		},
	}}}
	if !reflect.DeepEqual(program.Descriptor, want) {
		t.Errorf("got %+v, want %+v", program.Descriptor, want)
	}
	want.Kernels[0].Doc = ""
	if stored := cltest.Must(descriptor.Decode(cltest.Must(spirv.Read(program.Module))(t).Strings))(t); !reflect.DeepEqual(stored, want) {
		t.Errorf("the module holds %+v, want %+v", stored, want)
	}
}

const poclPlatform = "Portable Computing Language"

func compileFor(t *testing.T, platform, source string) (*oclcc.Program, error) {
	d := &device.Description{
		Platform: platform, AddressBits: 64, SPIRV: []device.Version{{Major: 1}}, GenericAddressSpace: true,
		OpenCLC: []device.Version{{Major: 3}}, Features: []string{"__opencl_c_program_scope_global_variables"},
	}
	return oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Device: d, Emit: oclcc.EmitText})
}

func TestOnlyIntelOrUnknownDevicesGetItsWorkarounds(t *testing.T) {
	for _, source := range []string{
		"kernel void k(global int *out, int n) { for (int i = 0; i <= n; i++) out[i] = i; }",
		"kernel void k(global float *p) { float x = -p[get_global_id(0)]; barrier(CLK_GLOBAL_MEM_FENCE); *p = x; }",
	} {
		for platform, want := range map[string]bool{"": true, "Intel(R) OpenCL": true, poclPlatform: false} {
			text := cltest.Must(compileFor(t, platform, source))(t).Module
			if got := bytes.Contains(text, []byte("WorkDim")); got != want {
				t.Errorf("%s\non platform %q: the workaround is there: %t", source, platform, got)
			}
		}
	}
}

func TestFilesComeOnlyFromTheGivenFS(t *testing.T) {
	files := fstest.MapFS{
		"src/k.cl":    {Data: []byte("#include \"near.h\"\n#include <far.h>\nkernel void k(global int *p) { *p = NEAR + FAR; }")},
		"src/near.h":  {Data: []byte("#define NEAR 1")},
		"inc/far.h":   {Data: []byte("#define FAR 2")},
		"src/peek.cl": {Data: []byte(`#include "go.mod"`)},
	}
	options := oclcc.Options{IncludeDirs: []string{"inc"}}
	program := cltest.Must(oclcc.CompileFS(t.Context(), files, options, "src/k.cl"))(t)
	if want := []string{"src/near.h", "inc/far.h"}; !slices.Equal(program.Files, want) {
		t.Errorf("read %v, want %v", program.Files, want)
	}
	var failure *oclcc.Error
	if _, err := oclcc.CompileFS(t.Context(), files, options, "src/peek.cl"); !errors.As(err, &failure) || failure.Diagnostics[0].Message != "'go.mod' file not found" {
		t.Errorf("including a file of the working folder gives %v", err)
	}
	if _, err := oclcc.CompileFS(t.Context(), files, options, "absent.cl"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing source gives %v", err)
	}
}

func TestAnalyzeKeepsConstantMacros(t *testing.T) {
	analysis := cltest.Must(oclcc.Analyze(t.Context(), nil, oclcc.Options{}, oclcc.Input{Name: "m.cl", Source: []byte(`
#define BYTES (COUNT * sizeof(Cell))
#define COUNT 3
#define TYPE float
#define BROKEN 1 +
#define CALL get_global_id(0)
#define NAME "a" "b"
typedef int2 Cell;`)}))(t)
	got := map[string]any{}
	for _, m := range analysis.Macros {
		switch value := m.Value.(type) {
		case *ast.Const:
			got[m.Name] = value.Bits
		case *ast.String:
			got[m.Name] = value.Value
		}
	}
	if want := map[string]any{"BYTES": uint64(24), "COUNT": uint64(3), "NAME": "ab"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDiagnosticPragmasReachIncludesButNotOtherInputs(t *testing.T) {
	files := fstest.MapFS{
		"a.cl":    {Data: []byte("int first(void) {}\n#include \"quiet.h\"\nint second(void) {}\n#include \"later.h\"\n")},
		"quiet.h": {Data: []byte("#pragma GCC diagnostic ignored \"-Wreturn-type\"\n")},
		"later.h": {Data: []byte("int third(void) {}\n")},
		"b.cl":    {Data: []byte("int fourth(void) {}\n")},
	}
	var places []string
	for _, d := range cltest.Must(oclcc.CompileFS(t.Context(), files, oclcc.Options{Library: true}, "a.cl", "b.cl"))(t).Diagnostics {
		places = append(places, fmt.Sprint(d.File, ":", d.Line))
	}
	if want := []string{"a.cl:1", "b.cl:1"}; !reflect.DeepEqual(places, want) {
		t.Errorf("warnings at %v, want %v", places, want)
	}
}

func TestDescriptorKnowsOfSubGroupReservationsInBlocks(t *testing.T) {
	source := "kernel void k(write_only pipe int p) { ^{ sub_group_commit_write_pipe(p, sub_group_reserve_write_pipe(p, 1)); }(); }"
	program := cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Pipes: oclcc.PipesSoftware}))(t)
	if !program.Descriptor.SubGroupPipes {
		t.Error("the descriptor does not say that the module reserves by sub-group")
	}
}
