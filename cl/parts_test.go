package cl_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/builds"
	"github.com/oclcc/oclcc/jit"
)

const partsSource = `
	int twice(int x) { return 2 * x; }
	kernel void a(global int *o) { *o = twice(1); }
	kernel void b(global int *o) { *o = twice(2); }
	kernel void c(global int *o) { *o = twice(3); }`

func compiled(t *testing.T, ctx *cl.Context, source string) *cl.Program {
	t.Helper()
	return cltest.Own(jit.Build(ctx, "parts.cl", []byte(source), oclcc.Options{}))(t).Program
}

// resultOf runs a kernel that writes one int.
func resultOf(t *testing.T, ctx *cl.Context, k *cl.Kernel) int32 {
	t.Helper()
	q, out := cltest.Queue(t, ctx), cltest.Own(cl.NewBuffer[int32](ctx, 1))(t)
	cltest.Check(t, q.Run(k, cl.Global(1), cl.Args{out}))
	got := make([]int32, 1)
	cltest.Check(t, out.Read(q, 0, got))
	return got[0]
}

func wantResults(t *testing.T, ctx *cl.Context, p *cl.Program, want map[string]int32) {
	t.Helper()
	for _, name := range p.KernelNames() {
		if got := resultOf(t, ctx, cltest.Own(p.Kernel(name))(t)); got != want[name] {
			t.Errorf("kernel %s gave %d, want %d", name, got, want[name])
		}
	}
}

var partsResults = map[string]int32{"a": 2, "b": 4, "c": 6}

func TestAKernelIsBuiltAfterItsProgramAndContextAreClosed(t *testing.T) {
	ctx := cltest.Must(cl.NewContext(cltest.Device(t)))(t)
	log := filepath.Join(t.TempDir(), "log")
	t.Setenv(builds.LogVariable, log)
	p := compiled(t, ctx, partsSource)
	k, q, out := cltest.Own(p.Kernel("b"))(t), cltest.Queue(t, ctx), cltest.Own(cl.NewBuffer[int32](ctx, 1))(t)
	cltest.Check(t, p.Close())
	cltest.Check(t, ctx.Close())
	if _, err := os.Stat(log); err == nil {
		t.Error("the driver built a kernel before its launch")
	}
	got := make([]int32, 1)
	cltest.Check(t, q.Run(k, cl.Global(1), cl.Args{out}))
	if cltest.Check(t, out.Read(q, 0, got)); got[0] != 4 {
		t.Errorf("got %d", got[0])
	}
}

func TestKernelsShareVariablesAcrossBuilds(t *testing.T) {
	ctx := cltest.Context(t)
	if !ctx.Device().HasFeature("__opencl_c_program_scope_global_variables") {
		t.Skip("the device has no program-scope variables")
	}
	p := compiled(t, ctx, partsSource+`global int n = 10;
		kernel void up(global int *o) { *o = ++n; }
		kernel void peek(global int *o) { *o = n; }`)
	resultOf(t, ctx, cltest.Own(p.Kernel("up"))(t))
	cltest.Check(t, p.BuildAll())
	if !ctx.Device().IsPoCL() { // which takes a second over it
		cltest.Must(p.Binary())(t)
	}
	if got := resultOf(t, ctx, cltest.Own(p.Kernel("peek"))(t)); got != 11 {
		t.Errorf("got %d", got)
	}
}

// damage changes a byte, cuts the data short or adds to it.
func damage(random *rand.Rand, data []byte) []byte {
	// Half of the places are near the start, where the formats differ.
	at := random.IntN([]int{min(100, len(data)), len(data)}[random.IntN(2)])
	switch random.IntN(3) {
	case 0:
		return data[:at]
	case 1:
		return append(slices.Clone(data), byte(at))
	}
	data = slices.Clone(data)
	data[at] ^= byte(1 + random.IntN(255))
	return data
}

func TestDamagedCacheEntries(t *testing.T) {
	ctx, random := cltest.Context(t), rand.New(rand.NewPCG(1, 0))
	t.Setenv(builds.CacheVariable, t.TempDir())
	for range 8 {
		wantResults(t, ctx, compiled(t, ctx, partsSource), partsResults)
		entries := cltest.Must(filepath.Glob(filepath.Join(builds.UserCache().Dir, "*.*")))(t)
		if entries == nil {
			t.Skip("this driver's builds are not cached")
		}
		path := entries[random.IntN(len(entries))]
		cltest.Check(t, os.WriteFile(path, damage(random, cltest.Must(os.ReadFile(path))(t)), 0o600))
	}
}

func TestStoredBinaries(t *testing.T) {
	ctx, random := cltest.Context(t), rand.New(rand.NewPCG(1, 0))
	p := compiled(t, ctx, partsSource)
	resultOf(t, ctx, cltest.Own(p.Kernel("a"))(t))
	stored := cltest.Must(p.Binary())(t)
	wantResults(t, ctx, cltest.Own(ctx.NewProgramFromBinary(stored, ""))(t), partsResults)

	format1 := fmt.Sprint("oclcc binary 1\n", strings.SplitN(string(stored), "\n", 3)[2])
	wantResults(t, ctx, cltest.Own(ctx.NewProgramFromBinary([]byte(format1), ""))(t), partsResults)

	for range 500 {
		fails(t, errOf(ctx.NewProgramFromBinary(damage(random, stored), "")), cl.ErrInvalidBinary, "the binary is")
	}
}
