package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/builds"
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
	t.Setenv(cl.DeviceVariable, strconv.Itoa(cltest.Device(t).Index))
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

func TestPipesFromData(t *testing.T) {
	inFolder(t)
	wantOutput(t, "out = [{tag: 1, at: {1, 1}}]\ntake.in = [{tag: 2, at: {2, 2}}]\n", "portable.cl", "take[1]([1, 2], out)", "--print=out", "--print=take.in")
	wantOutput(t, "p = [{tag: 5, at: {5, 5}}, {tag: 6, at: {6, 6}}]\n", "portable.cl", "put[1]([6], p=pipe(2, 5))")
	wantOutput(t, "p = []\n", "portable.cl", "take[1](p=[3], out)", "--print=p")
	cltest.Check(t, os.WriteFile("stuck.cl", []byte("kernel void k(write_only pipe int p) { reserve_write_pipe(p, 2); }"), 0o600))
	if _, _, stderr := oclrun("run", "--form=source", "stuck.cl", "k[1](p=pipe(4))"); !strings.Contains(stderr, "p is stuck: writers reserved 2") {
		t.Errorf("a stuck pipe gave:\n%s", stderr)
	}
}

func wantOutput(t *testing.T, want string, args ...string) (stderr string) {
	t.Helper()
	status, stdout, stderr := oclrun(append([]string{"run"}, args...)...)
	if status != 0 || stdout != want {
		t.Errorf("%q: status %d\n%s%swant:\n%s", args, status, stdout, stderr, want)
	}
	return stderr
}

func TestSeveralSourcesAndTheirConstants(t *testing.T) {
	inFolder(t)
	cltest.Check(t, os.WriteFile("more.cl", []byte(`
		#define N (2 * FACTOR)
		#define HALF 0.5f
		enum { BACK = -3, ON = 1 };
		constant ulong big = 1ul << 63;
		kernel void set(global float *to, float x, global ulong *y) { to[get_global_id(0)] += x; }`), 0o600))
	wantOutput(t, "a = [9, 6, -3, 0]\nb = [1.5, 1.5, 0]\nc = [9223372036854775808]\n",
		"k.cl", "-DFACTOR=1", "more.cl", "scale[N/ON](a=[BACK..1], BACK) scale[N+N](a, -BACK) scale[1+2](a, ON)", "set[N](b=[ON*N, zeros(FACTOR)], HALF, c=[big])")
	for want, args := range map[string][]string{
		"did you mean HALF?":         {"more.cl", "set[1](a, HALV, null)"},
		"keeps no macros":            {"portable.cl", "scale[N](a, 1)"},
		"only sources can be linked": {"more.cl", "k.spv"},
		"absent.cl":                  {"more.cl", "absent.cl", "set[1](a, 1, null)"},
	} {
		if status, _, stderr := oclrun(append([]string{"run", "-DFACTOR=1"}, args...)...); status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%q: status %d, want %q\n%s", args, status, want, stderr)
		}
	}
}

func TestEachRepeatStartsAfresh(t *testing.T) {
	inFolder(t)
	stderr := wantOutput(t, "a = [3]\np = [{tag: 1, at: {1, 1}}, {tag: 2, at: {2, 2}}]\n", "--repeat=4", "portable.cl", "scale[1](a=[1], 3) put[1]([2], p=pipe(9, 1))")
	if !regexp.MustCompile(`scale: best [\d.]+ ms, median [\d.]+ ms\nput: best `).MatchString(stderr) {
		t.Errorf("the times are:\n%s", stderr)
	}
}

func TestImages(t *testing.T) {
	inFolder(t)
	cltest.Check(t, os.WriteFile("flip.cl", []byte(`
		kernel void flip(read_only image2d_t in, sampler_t s, write_only image2d_t out) {
			int x = get_global_id(0);
			write_imagef(out, (int2)(x, 0), read_imagef(in, s, (float2)(1.5f - x, 0.5f)));
		}
		kernel void peek(read_only image2d_t in, global uint4 *out) { *out = read_imageui(in, (int2)(1, 0)); }`), 0o600))
	var file bytes.Buffer
	cltest.Check(t, png.Encode(&file, &image.NRGBA{Pix: []byte{1, 2, 3, 4, 50, 60, 70, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}))
	cltest.Check(t, os.WriteFile("in.png", file.Bytes(), 0o600))
	wantOutput(t, "out = [{50, 60, 70, 255}, {1, 2, 3, 4}, {50, 60, 70, 255}]\n",
		"flip.cl", "flip[2](a=@in.png, sampler(), out=image(3, 1)) flip[1+2](a, sampler(normalized, repeat), out)", "--print=out")
	wantOutput(t, "", "flip.cl", "flip[2](float4(@in.png), sampler(linear), out)", "--save=out=out.PNG")
	wantOutput(t, "got = [{1, 2, 3, 4}]\n", "flip.cl", "peek[1](uchar4(@out.PNG), got)")
	for script, want := range map[string]string{
		"peek[1](@flip.cl, a)":               "neither a PNG nor a JPEG",
		"peek[1](int2(@in.png), a)":          "one or four of uchar",
		"peek[1](a, a)":                      "a is an image",
		"flip[1](a, sampler(fast), b)":       "nearest or linear",
		"flip[1](a, sampler(repeat), b)":     "must be normalized",
		"flip[1](image(1, 0), sampler(), b)": "positive",
	} {
		if status, _, stderr := oclrun("run", "flip.cl", script); status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, want %q\n%s", script, status, want, stderr)
		}
	}
}

func TestDeviceFile(t *testing.T) {
	inFolder(t)
	_, text, _ := oclrun("devices", "--json", "--device", strconv.Itoa(cltest.Device(t).Index))
	cltest.Check(t, os.WriteFile("here.json", []byte("\ufeff"+text), 0o600))
	cltest.Check(t, os.WriteFile("other.json", []byte(strings.Replace(text, `"name": "`, `"name": "Another `, 1)), 0o600))
	wantOutput(t, "a = [6]\n", "--device=here.json", "portable.cl", "scale[1](a=[2], 3)")
	if status, _, stderr := oclrun("run", "--device=other.json", "portable.cl"); status != 1 || !strings.Contains(stderr, "not installed here") {
		t.Errorf("status %d\n%s", status, stderr)
	}
}

func TestCache(t *testing.T) {
	t.Setenv(builds.CacheVariable, t.TempDir())
	folder := builds.UserCache().Dir
	cltest.Check(t, os.MkdirAll(folder, 0o700))
	cltest.Check(t, os.WriteFile(filepath.Join(folder, "entry.oclcc"), make([]byte, 1<<19), 0o600))
	for _, step := range [][2]string{{"cache", "entries:  1\nsize:     0.5 of"}, {"cache clear", "entries:  0"}, {"cache", folder + "\nentries:  0"}} {
		if status, stdout, stderr := oclrun(strings.Fields(step[0])...); status != 0 || !strings.Contains(stdout, step[1]) {
			t.Errorf("%s: status %d\n%s%s", step[0], status, stdout, stderr)
		}
	}
	t.Setenv(builds.CacheVariable, "off")
	if _, stdout, _ := oclrun("cache"); !strings.Contains(stdout, "is off") {
		t.Errorf("got %s", stdout)
	}
}
