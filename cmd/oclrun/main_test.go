package main

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
)

const kernels = `
typedef struct { char tag; float2 at; } Point;
kernel void put(global const Point *in, write_only pipe Point out) { write_pipe(out, &in[get_global_id(0)]); }
kernel void take(read_only pipe Point in, global Point *out) { read_pipe(in, &out[get_global_id(0)]); }
kernel void scale(global int *data, int by) { data[get_global_id(0)] *= by * FACTOR; }
kernel void swap(global void *data, local int *tile) {
	global int *words = data;
	tile[get_local_id(0)] = words[get_global_id(0)];
	barrier(CLK_LOCAL_MEM_FENCE);
	words[get_global_id(0)] = tile[1 - get_local_id(0)];
}`

func oclrun(args ...string) (status int, stdout, stderr string) {
	var out, log strings.Builder
	status = run(append([]string{"oclrun"}, args...), strings.NewReader(kernels), &out, &log)
	return status, out.String(), log.String()
}

// inFolder gives a test a device, and a folder that holds the kernels as k.cl,
// k.spv and portable.cl.
func inFolder(t *testing.T) {
	t.Helper()
	cltest.Device(t)
	t.Chdir(t.TempDir())
	cltest.Check(t, os.WriteFile("k.cl", []byte(kernels), 0o600))
	for file, emit := range map[string]oclcc.Emit{"k.spv": oclcc.EmitSPIRV, "portable.cl": oclcc.EmitOpenCLC} {
		options := oclcc.Options{Defines: []string{"FACTOR=1"}, Emit: emit, Pipes: oclcc.PipesSoftware}
		cltest.Check(t, os.WriteFile(file, cltest.Must(oclcc.Compile(t.Context(), []byte(kernels), options))(t).Module, 0o600))
	}
}

func TestRun(t *testing.T) {
	inFolder(t)
	for _, test := range []struct {
		args []string
		want string
	}{
		{[]string{"k.cl", "put[1]([{1, {2, 3}}], p=pipe(2)); put[1]([4], p)", "take[1](p, out=zeros(2)) take[1+1](p, out)"},
			"out = [{tag: 1, at: {2, 3}}, {tag: 4, at: {4, 4}}]\n"},
		{[]string{"portable.cl", "put[2]([7*2], p) take[2](p, out)"}, "out = [{tag: 7, at: {7, 7}}, {tag: 7, at: {7, 7}}]\n"},
		{[]string{"-", "scale[3](1..4, 2)", "-DFACTOR=5"}, "scale.data = [10, 20, 30]\n"},
		{[]string{"k.cl", "swap[4/2](a=int(0..4), local(2)) scale[1](b=[1], 1)", "--print", "a"}, "a = [1, 0, 3, 2]\n"},
		{[]string{"k.cl", "scale[2](a=[1, 2], 3)", "--save", "a=a.bin", "--save=a=a.txt"}, ""},
		{[]string{"k.cl", "scale[2](a=@a.bin, 2) scale[2](b=text(@a.txt), -1)"}, "a = [6, 12]\nb = [-3, -6]\n"},
	} {
		status, stdout, stderr := oclrun(append([]string{"run", "-DFACTOR=1", "-w"}, test.args...)...)
		if status != 0 || stdout != test.want || !strings.HasSuffix(stderr, " ms\n") {
			t.Errorf("%q: status %d\n%s%s", test.args, status, stdout, stderr)
		}
	}
	if len(cltest.Device(t).SPIRV) > 0 {
		if _, stdout, stderr := oclrun("run", "k.spv", "--quiet", "scale[1](a=[2], 4)"); stdout != "a = [8]\n" || stderr != "" {
			t.Errorf("got %s%s", stdout, stderr)
		}
	}
	if _, stdout, _ := oclrun("run", "portable.cl"); !strings.Contains(stdout, "take(read_only pipe Point in, global Point* out)\n") {
		t.Errorf("the list of kernels is\n%s", stdout)
	}
}

func TestMistakesRunNothing(t *testing.T) {
	inFolder(t)
	for script, want := range map[string]string{
		"scale(a, 1)":                       "kernel[size](arguments)\n  scale(a, 1)\n       ^\n",
		"absent[1]()":                       "it has put, take",
		"scale[1](a)":                       "scale(global int* data, int by) takes 2 arguments, not 1",
		"scale[1](a, 1) scale[1](a, 1.5)":   "argument 1 (by): 1.5 is not a value of type int",
		"scale[1](8, 1)":                    "zeros(8)",
		"scale[1](a, float(1))":             "want int, got float",
		"scale[1](a, 1) put[1](a, p)":       "but a holds int",
		"put[1](a, a)":                      "but a is a buffer",
		"scale[1](a, 1) scale[1](a=[1], 1)": "already exists",
		"swap[2](a, local(2))":              "name one, as in float(0..8)",
		"scale[1,1,1,1](a, 1)":              "1 to 3 dimensions",
	} {
		status, stdout, stderr := oclrun("run", "portable.cl", script)
		if status != 1 || stdout != "" || !strings.Contains(stderr, want) || strings.Contains(stderr, " ms\n") {
			t.Errorf("%s: status %d, want %q\n%s%s", script, status, want, stdout, stderr)
		}
	}
	if status, _, stderr := oclrun("run", "portable.cl", "scale[1](a, 1)", "--save", "a=portable.cl"); status != 1 || !strings.Contains(stderr, "also an input") {
		t.Errorf("saving over the program gave status %d\n%s", status, stderr)
	}
	if status, _, stderr := oclrun("run", "k.cl", "scale[1](a, 1)"); status != 1 || !strings.HasPrefix(stderr, "k.cl:5:") {
		t.Errorf("a compile error gave status %d\n%s", status, stderr)
	}
}

func TestDevices(t *testing.T) {
	d := cltest.Device(t)
	if _, table, _ := oclrun("devices"); !strings.Contains(table, strconv.Itoa(d.Index)+"*") || !strings.Contains(table, d.Name) {
		t.Errorf("the table lacks the default device:\n%s", table)
	}
	_, text, _ := oclrun("devices", "--json", "--device", strconv.Itoa(d.Index))
	if got := cltest.Must(device.Parse([]byte(text)))(t); got.Name != d.Name || got.Limits != d.Limits {
		t.Errorf("got %+v", got)
	}
}

func TestUsage(t *testing.T) {
	for _, args := range [][]string{{"run", "--help"}, {"help", "run"}} {
		if status, stdout, _ := oclrun(args...); status != 0 || !strings.Contains(stdout, "--save NAME=FILE") {
			t.Errorf("%q: status %d\n%s", args, status, stdout)
		}
	}
	for _, args := range [][]string{{"other"}, {"run"}, {"run", "absent.cl"}, {"run", "--form=other", "-"}, {"devices", "--other"}} {
		if status, stdout, stderr := oclrun(args...); status != 1 || stdout != "" || !strings.HasPrefix(stderr, "oclrun: error: ") {
			t.Errorf("%q: status %d\n%s%s", args, status, stdout, stderr)
		}
	}
}
