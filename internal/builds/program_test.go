package builds_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/builds"
	"github.com/oclcc/oclcc/spirv"
)

// A spy is a driver that notes what it is given. Its binary of a program is the list of the kernels.
type spy struct {
	sync.Mutex
	// compiled and loaded have the kernels of each build from code and from a binary.
	compiled, loaded []string
	options, source  string
	live             int
	// refuses is a kernel that does not build.
	refuses         string
	refusesBinaries bool
}

type spyProgram struct {
	*spy
	kernels  []string
	isBinary bool
}

func (s *spy) create(kernels []string, isBinary bool) (*spyProgram, error) {
	s.Lock()
	defer s.Unlock()
	s.live++
	return &spyProgram{s, kernels, isBinary}, nil
}

func (s *spy) NewProgramFromIL(il []byte) (*spyProgram, error) {
	m, err := spirv.Read(il)
	if err != nil {
		return nil, err
	}
	var kernels []string
	for _, entry := range m.EntryPoints {
		kernels = append(kernels, entry.Name)
	}
	return s.create(kernels, false)
}

func (s *spy) NewProgramFromSource(source string) (*spyProgram, error) {
	var kernels []string
	for _, found := range regexp.MustCompile(`kernel void (\w+)`).FindAllStringSubmatch(source, -1) {
		kernels = append(kernels, found[1])
	}
	s.source = source
	return s.create(kernels, false)
}

func (s *spy) NewProgramFromBinary(binary []byte) (*spyProgram, error) {
	return s.create(strings.Fields(string(binary)), true)
}

func (p *spyProgram) Build(options string) error {
	p.Lock()
	defer p.Unlock()
	switch p.options = options; {
	case slices.Contains(p.kernels, p.refuses), p.isBinary && p.refusesBinaries:
		return errors.ErrUnsupported
	case p.isBinary:
		p.loaded = append(p.loaded, strings.Join(p.kernels, " "))
	default:
		p.compiled = append(p.compiled, strings.Join(p.kernels, " "))
	}
	return nil
}

func (p *spyProgram) Log() string {
	if p.isBinary {
		return ""
	}
	return "saw " + strings.Join(p.kernels, " ")
}

func (p *spyProgram) Binary() ([]byte, error) { return []byte(strings.Join(p.kernels, " ")), nil }

func (p *spyProgram) Release() {
	p.Lock()
	defer p.Unlock()
	p.live--
}

// A rig is one process's view of a program.
type rig struct {
	*testing.T
	*spy
	*builds.Program[*spyProgram]
}

func input(t *testing.T, source, options string) builds.Input {
	t.Helper()
	compiled := cltest.Must(oclcc.Compile(t.Context(), []byte(source), cltest.Must(oclcc.ParseOptions(options+" --workarounds=none"))(t)))(t)
	return builds.Input{Device: &device.Description{Name: "spy", Platform: "Spies", NonUniformWorkGroups: true}, Code: compiled.Module}
}

func open(t *testing.T, in builds.Input) rig {
	t.Helper()
	s := new(spy)
	p := cltest.Must(builds.Open(s, in))(t)
	t.Cleanup(func() {
		if p.Release(); s.live != 0 {
			t.Errorf("%d of the driver's programs are left", s.live)
		}
	})
	return rig{t, s, p}
}

func (r rig) need(kernels ...string) rig {
	r.Helper()
	for _, kernel := range kernels {
		if home, err := r.For(kernel); err != nil || !slices.Contains(home.kernels, kernel) {
			r.Errorf("for %s: %v, %v", kernel, home, err)
		}
	}
	return r
}

func (r rig) want(compiled, loaded string) {
	r.Helper()
	if c, l := strings.Join(r.compiled, "; "), strings.Join(r.loaded, "; "); c != compiled || l != loaded {
		r.Errorf("compiled %q and loaded %q, want %q and %q", c, l, compiled, loaded)
	}
}

func emptyCache(t *testing.T) builds.Cache {
	t.Setenv(builds.CacheVariable, t.TempDir())
	return builds.UserCache()
}

const three = `
	kernel void a(global int *o) { *o = 1; }
	kernel void b(global int *o) { *o = 2; }
	kernel void c(global int *o) { *o = 3; }`

func TestOnlyWhatIsNeededIsBuilt(t *testing.T) {
	for _, options := range []string{"", "--emit=opencl-c"} {
		emptyCache(t)
		in := input(t, three, options)
		r := open(t, in)
		r.want("", "")
		r.need("b", "b").want("b", "")
		r.need("c", "a", "b").want("b; a c", "")
		open(t, in).need("c").want("", "a c")

		later := open(t, in)
		later.need("a", "b", "c").want("", "a c; b")
		if got, want := later.Log(), "saw a csaw b"; got != want {
			t.Errorf("the log of cached parts is %q, want %q", got, want)
		}
	}
}

func TestKernelsThatStayTogether(t *testing.T) {
	for name, c := range map[string]struct{ source, options, want string }{
		"variable":           {"int n; kernel void a() { n++; } kernel void b() {} kernel void c(global int *o) { *o = n; }", "", "a c"},
		"through a function": {"int *f() { static int n; return &n; } kernel void a() { ++*f(); } kernel void b() {} kernel void c() { --*f(); }", "", "a c"},
		"through a pointer":  {"int n; global int *constant p = &n; kernel void a() { ++*p; } kernel void b() { n++; } kernel void c() {}", "", "a b"},
		"constants":          {"constant int n[] = {1, 2}; kernel void a(global int *o) { *o = n[*o]; } kernel void b(global int *o) { *o = n[*o]; }", "", "a"},
		"call in text":       {"kernel void b() {} kernel void c() {} void f() { b(); } kernel void a() { f(); }", "--emit=opencl-c", "b a"},
	} {
		t.Run(name, func(t *testing.T) {
			emptyCache(t)
			open(t, input(t, c.source, "-cl-std=CL2.0 "+c.options)).need("a").want(c.want, "")
		})
	}
}

func TestSourceWithAVariableStaysWhole(t *testing.T) {
	t.Setenv(builds.CacheVariable, "off")
	newer := &device.Description{
		OpenCL: device.Version{Major: 3}, OpenCLC: []device.Version{{Major: 1, Minor: 2}, {Major: 3}}, AddressBits: 64, GenericAddressSpace: true,
		Features: []string{"__opencl_c_program_scope_global_variables", "__opencl_c_generic_address_space", "__opencl_c_int64"},
	}
	for place, want := range map[string]string{
		"int n = 1; int *at() { return &n; }":                                   "a b",
		"int n; int *at() { return &n; }":                                       "a b",
		"int *at() { static int n; return &n; }":                                "a b",
		"int n[4][2]; int *at() { return n[1]; }":                               "a b",
		"struct { int n; } s; int *at() { return &s.n; }":                       "a b",
		"typedef global int shared; shared n; int *at() { return &n; }":         "a b",
		"int n __attribute__((aligned(64))); int *at() { return &n; }":          "a b",
		"global int (*p)[4]; int *at() { return *p; }":                          "a b",
		"constant int n[] = {1, 2}; int *at() { return (global int *)0 + *n; }": "a",
		"typedef global int *to; to at(); to at() { return 0; }":                "a",
	} {
		source := place + "kernel void a() { ++*at(); } kernel void b() { --*at(); }"
		compiled := cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Emit: oclcc.EmitOpenCLC, Device: newer}))(t)
		t.Run(place, func(t *testing.T) {
			open(t, builds.Input{Device: newer, Code: compiled.Module}).need("a").want(want, "")
		})
	}
}

// The cutter knows only the layout of the text, so the compiler judges what it leaves.
func TestCutsOfSourceAreWhole(t *testing.T) {
	t.Setenv(builds.CacheVariable, "off")
	paths := slices.Concat(cltest.Must(filepath.Glob("../../testdata/kernels/*.cl"))(t), cltest.Must(filepath.Glob("../../testdata/run/*/*.cl"))(t))
	cuts := 0
	for _, path := range paths {
		compiled, err := oclcc.CompileFS(t.Context(), oclcc.HostFS{}, oclcc.Options{Emit: oclcc.EmitOpenCLC}, path)
		if err != nil || len(compiled.Descriptor.Kernels) < 2 {
			continue // not all have that form
		}
		names := compiled.Descriptor.KernelNames()
		for _, name := range []string{names[0], names[len(names)-1]} {
			r := open(t, builds.Input{Device: new(device.Description), Code: compiled.Module}).need(name)
			if _, err := oclcc.Compile(t.Context(), []byte(r.source), oclcc.Options{Std: "CL1.2", Emit: oclcc.EmitOpenCLC}); err != nil {
				t.Errorf("%s, kernel %s: %v", path, name, err)
			}
			if len(r.source) < len(compiled.Module) {
				cuts++
			}
		}
	}
	if cuts < 20 {
		t.Errorf("only %d cuts were made", cuts)
	}
}

func TestWholeAndAll(t *testing.T) {
	emptyCache(t)
	in := input(t, three, "")
	r := open(t, in).need("a")
	cltest.Check(t, r.All())
	r.want("a; b c", "")
	first := cltest.Must(r.For("a"))(t)
	if whole := cltest.Must(r.Whole())(t); len(whole.kernels) != 3 || cltest.Must(r.For("a"))(t) != first {
		t.Errorf("the whole has %v, or a kernel has moved to it", whole.kernels)
	}

	t.Setenv(builds.AllVariable, "all")
	open(t, in).need("a", "b", "c").want("", "a b c")
}

func TestWhatTheDriverMayRefuseIsBuiltAtOnce(t *testing.T) {
	emptyCache(t)
	in := input(t, three, "")
	in.Options = "-cl-nv-verbose"
	open(t, in).want("a b c", "")
	open(t, input(t, "int f(void); kernel void a(global int *o) { *o = f(); } kernel void b() {}", "-c")).want("a b", "")
	open(t, input(t, "kernel void a(global int *o) { *o = get_global_id(0); }", "-c")).want("", "")
}

func TestUniformWorkGroups(t *testing.T) {
	emptyCache(t)
	for options, want := range map[string]bool{"-cl-std=CL1.2": true, "-cl-std=CL3.0": false, "-cl-uniform-work-group-size": true} {
		if r := open(t, input(t, three, options)).need("a"); strings.Contains(r.options, "-cl-uniform-work-group-size") != want {
			t.Errorf("with %s the driver got %q", options, r.options)
		}
	}
}

func TestFailure(t *testing.T) {
	cache := emptyCache(t)
	r := open(t, input(t, three, ""))
	r.refuses = "b"
	for range 2 {
		_, err := r.For("b")
		if refused, ok := errors.AsType[*builds.Error](err); !ok || refused.Log != "saw b" || !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("got %v", err)
		}
	}
	if entries, _, _ := cache.Usage(); entries != 0 {
		t.Error("a failure was stored")
	}
	r.need("a", "c").want("a c", "")

	// The second build takes b along.
	emptyCache(t)
	r = open(t, input(t, three, ""))
	r.refuses = "b"
	r.need("a", "c").want("a; c", "")
	if err := r.All(); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("building all gave %v", err)
	}
}

// many returns a source of n kernels of different lengths, and their names.
func many(n int) (source string, names []string) {
	random := rand.New(rand.NewPCG(1, 0))
	for i := range n {
		names = append(names, fmt.Sprint("k", i))
		source += fmt.Sprintf("kernel void k%d(global int *o) { %s }\n", i, strings.Repeat("o[o[1] + 2 * o[3]] += o[2] * o[4] - o[5] / 3;", 7+random.IntN(70)))
	}
	return source, names
}

func shuffled(names []string, seed uint64) []string {
	names = slices.Clone(names)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(names), reflect.Swapper(names))
	return names
}

func (r rig) kernelsCompiled() []string { return strings.Fields(strings.Join(r.compiled, " ")) }

// However many kernels a host uses, it waits for not many more, and one that uses all makes few builds.
func TestPartsGrowWithUse(t *testing.T) {
	t.Setenv(builds.CacheVariable, "off")
	source, names := many(100)
	for _, options := range []string{"", "--emit=opencl-c"} {
		in := input(t, source, options)
		for seed := range uint64(5) {
			r := open(t, in)
			for i, name := range shuffled(names, seed) {
				if built := len(r.need(name).kernelsCompiled()); built > 1+5*i || len(strings.Fields(r.compiled[len(r.compiled)-1])) > len(names)/4 {
					t.Fatalf("%d kernels were built for %d: %q", built, i+1, r.compiled)
				}
			}
			if len(r.kernelsCompiled()) != len(names) || len(r.compiled) > len(names)/2 {
				t.Errorf("the builds were %q", r.compiled)
			}
		}
	}
}

// Processes that use different kernels in different orders never build one that another has built.
func TestProcessesShareEveryKernel(t *testing.T) {
	source, names := many(40)
	emptyCache(t)
	in := input(t, source, "")
	var built []string
	for seed := range uint64(6) {
		r := open(t, in).need(shuffled(names, seed)[:15+seed]...)
		if seed == 5 {
			cltest.Check(t, r.All())
		}
		built = append(built, r.kernelsCompiled()...)
	}
	if slices.Sort(built); !slices.Equal(built, slices.Sorted(slices.Values(names))) {
		t.Errorf("they built %v", built)
	}
}

// Whatever the order of use, no kernel is built twice, and few builds are made.
func TestGoroutinesShareBuilds(t *testing.T) {
	source, names := many(60)
	emptyCache(t)
	in := input(t, source, "")
	r := open(t, in)
	var all sync.WaitGroup
	for seed := range uint64(8) {
		all.Go(func() { r.need(shuffled(names, seed)...) })
	}
	all.Wait()
	if len(r.kernelsCompiled()) != len(names) || len(r.compiled) < 3 || len(r.compiled) > len(names)/2 {
		t.Errorf("the builds were %q", r.compiled)
	}
	if later := open(t, in).need(names...); later.compiled != nil {
		t.Errorf("a second process built %q", later.compiled)
	}
}

func TestTheKeyHoldsAllThatDecidesTheCode(t *testing.T) {
	emptyCache(t)
	open(t, input(t, three, "")).need("a")
	for name, change := range map[string]func(*testing.T, *builds.Input){
		"module":      func(t *testing.T, in *builds.Input) { *in = input(t, strings.Replace(three, "1", "9", 1), "") },
		"options":     func(_ *testing.T, in *builds.Input) { in.Options = "-cl-mad-enable" },
		"workarounds": func(_ *testing.T, in *builds.Input) { in.Workarounds = "all" },
		"device":      func(_ *testing.T, in *builds.Input) { in.Device.Name = "other" },
		"driver":      func(_ *testing.T, in *builds.Input) { in.Device.Driver = "2" },
		"settings":    func(t *testing.T, _ *builds.Input) { t.Setenv("CL_CONFIG_CPU_TARGET_ARCH", "corei7") },
		"off":         func(t *testing.T, _ *builds.Input) { t.Setenv(builds.CacheVariable, "off") },
	} {
		t.Run(name, func(t *testing.T) {
			in := input(t, three, "")
			change(t, &in)
			open(t, in).need("a").want("a", "")
		})
	}
	open(t, input(t, three, "")).need("a").want("", "a")
}

func TestABadCacheCostsOnlyTime(t *testing.T) {
	cache, in := emptyCache(t), input(t, three, "")
	open(t, in).need("a")
	r := open(t, in)
	r.refusesBinaries = true
	r.need("a").want("a", "")

	// A file in the folder's place stops even the superuser.
	cltest.Check(t, os.RemoveAll(cache.Dir))
	cltest.Check(t, os.WriteFile(cache.Dir, nil, 0o600))
	open(t, in).need("a").want("a", "")
}

func TestLog(t *testing.T) {
	emptyCache(t)
	path, in := filepath.Join(t.TempDir(), "log"), input(t, three, "")
	t.Setenv(builds.LogVariable, path)
	in.Form = device.Software
	open(t, in).need("b")
	open(t, in).need("b")
	const line = `pid=\d+ step=driver compiler=oclcc form=software cache=%s time=[\d.]+ms kernels=b\n`
	if log := cltest.Must(os.ReadFile(path))(t); !regexp.MustCompile(fmt.Sprintf("^"+line+line+"$", "miss", "hit")).Match(log) {
		t.Errorf("the log is\n%s", log)
	}
}
