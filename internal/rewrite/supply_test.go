package rewrite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/spirv"
)

func features(names string) (macros []string) {
	for name := range strings.FieldsSeq(names) {
		macros = append(macros, "__opencl_c_"+name)
	}
	return macros
}

// likeMesa takes SPIR-V and has sub-groups, and lacks the other optional features.
func likeMesa() *device.Description {
	return &device.Description{
		Name: "mesa", Platform: "rusticl", AddressBits: 64, SubGroups: true, SPIRV: []device.Version{{Major: 1, Minor: 6}}, OpenCLC: []device.Version{{Major: 3}},
		Extensions: []string{"cl_khr_extended_bit_ops", "cl_khr_subgroup_shuffle"}, SPIRVExtensions: []string{"SPV_KHR_expect_assume"},
	}
}

// likeAMD has all of OpenCL C 2.0, and takes no SPIR-V.
func likeAMD() *device.Description {
	return &device.Description{
		Name: "amd", AddressBits: 64, OpenCLC: []device.Version{{Major: 1, Minor: 2}, {Major: 2}},
		Pipes: true, SubGroups: true, GenericAddressSpace: true, NonUniformWorkGroups: true, Images: true,
		Extensions: []string{"cl_khr_subgroups", "cl_amd_media_ops", "cl_amd_media_ops2"},
		Features: features("program_scope_global_variables work_group_collective_functions device_enqueue read_write_images " +
			"atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device"),
	}
}

func likeNVIDIA() *device.Description {
	return &device.Description{Name: "nvidia", Platform: "NVIDIA CUDA", AddressBits: 64, OpenCLC: []device.Version{{Major: 3}}}
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if absent, isAbsent := strings.CutPrefix(part, "no "); strings.Contains(text, absent) == isAbsent {
			t.Errorf("want %s in:\n%s", part, text)
		}
	}
}

func TestModuleHasOnlyWhatItsDeviceHas(t *testing.T) {
	const source = `int get(int *p) { return *p; }
		kernel void k(global int *g, local int *l, global atomic_int *a, write_only pipe int p, int flags) {
			barrier(flags);
			g[0] = get(g[1] ? (int *)g : (int *)l) + work_group_scan_inclusive_add(g[2]) + sub_group_reduce_max(g[3]);
			g[1] = atomic_fetch_add(a, 1) + write_pipe(p, g) + bit_reverse(g[4]) + intel_sub_group_shuffle_xor(g[5], 1);
		}`
	d := likeMesa()
	data := cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Device: d}))(t).Module
	testenv.Validate(t, data)
	module := cltest.Must(spirv.Read(data))(t)
	cltest.Check(t, d.CheckModule(module))
	wantAll(t, string(module.Text()), "OpGroupSMax", "OpGroupNonUniformShuffle", "no OpExtension", "no Generic")

	plain := cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{}))(t).Module
	wantAll(t, fmt.Sprint(d.CheckModule(cltest.Must(spirv.Read(plain))(t))), "generic", "work-group functions", "pipes", "not constant", "--baseline")
}

func TestSourceUsesWhatItsDeviceHas(t *testing.T) {
	const source = `int launches; int get(int *p) { return *p; }
		kernel void k(global int *g, global atomic_int *a, write_only pipe int p, read_write image2d_t i, int order) {
			reserve_id_t id = sub_group_reserve_write_pipe(p, get(g) + launches++);
			*g = work_group_reduce_add(sub_group_reduce_add(*g)) + atomic_load_explicit(a, order, memory_scope_device) + amd_bfm(1u, *g);
			enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ atomic_inc((int *)g); });
		}`
	program := cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Device: likeAMD()}))(t)
	wantAll(t, string(program.Module), "-cl-std=CL2.0\n", "get_(generic int *p)", "global int launches;", "write_only pipe int p",
		" sub_group_reserve_write_pipe(", " work_group_reduce_add(sub_group_reduce_add(", "oclcc_memory_order(order), memory_scope_device)",
		" amd_bfm(", "^(void) {", "no oclcc_scratch", "no pipe_buffer")
	if program.Descriptor.Kernels[0].UniformWorkGroups {
		t.Error("the kernel needs uniform work-groups")
	}
	cltest.Must(oclcc.Compile(t.Context(), program.Module, oclcc.Options{Std: "CL2.0"}))(t)
}

func TestNoMacroPromisesWhatIsRefused(t *testing.T) {
	const macros = "__opencl_c_program_scope_global_variables __opencl_c_device_enqueue __opencl_c_read_write_images cl_khr_kernel_clock __opencl_c_pipes"
	narrow := likeMesa()
	narrow.AddressBits = 32
	for _, c := range []struct {
		options oclcc.Options
		defined string
	}{
		{oclcc.Options{}, "11111"},
		{oclcc.Options{Emit: oclcc.EmitOpenCLC}, "00001"},
		{oclcc.Options{Baseline: true}, "00111"},
		{oclcc.Options{Device: likeAMD()}, "11101"},
		{oclcc.Options{Device: narrow}, "00000"},
		{oclcc.Options{Extensions: []string{"-__opencl_c_images", "-__opencl_c_generic_address_space"}}, "10011"},
	} {
		var source string
		for macro := range strings.FieldsSeq(macros) {
			source += "#ifdef " + macro + "\n1\n#else\n0\n#endif\n"
		}
		text := cltest.Must(oclcc.Preprocess(t.Context(), nil, c.options, false, oclcc.Input{Source: []byte(source)}))(t).Module
		if got := strings.Join(strings.Fields(string(text)), ""); got != c.defined {
			t.Errorf("%+v defines %s of %s, want %s", c.options, got, macros, c.defined)
		}
	}
}

func TestVendorsCodeIsCarried(t *testing.T) {
	const source = `uint __builtin_amdgcn_cvt_pk_u8_f32(float, uint, uint); float exp_fast(float) __asm__("llvm.exp2.f32");
		__attribute__((amdgpu_flat_work_group_size(64, 2 * 128))) kernel void k(global uint2 *g, global float *f) {
			uint carry;
			asm volatile("v_add_co_u32 %[sum], %1, %2, \"%3\";\n" : [sum] "+v"(g->y), "=s"(carry) : "v"(g[1].x), "i"(3 + 4) : "vcc", "memory");
			g->x = __builtin_amdgcn_alignbit(carry, 1, 2) + __builtin_amdgcn_cvt_pk_u8_f32(exp_fast(*f), 0, 0);
		}`
	program := cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Device: likeAMD(), Warnings: []string{"all", "error"}}))(t)
	wantAll(t, string(program.Module), "__attribute__((amdgpu_flat_work_group_size(64, 256)))", `__asm__("llvm.exp2.f32");`,
		`__asm__ volatile ("v_add_co_u32 %[sum], %1, %2, \"%3\";\n" : [sum] "+v"((*g).y), "=s"(carry) : "v"(g[1].x), "i"(7) : "vcc", "memory");`,
		"__builtin_amdgcn_alignbit(carry, 1u, 2u) + __builtin_amdgcn_cvt_pk_u8_f32(", "no uint __builtin")
}

func TestWhatADeviceCannotHaveIsRefused(t *testing.T) {
	narrow := likeMesa()
	narrow.AddressBits = 32
	for _, c := range []struct {
		device     *device.Description
		body, want string
	}{
		{likeMesa(), `asm("nop");`, "SPIR-V has no form for inline assembly"},
		{likeMesa(), "__nvvm_membar_gl();", "SPIR-V has no form for '__nvvm_membar_gl'"},
		{likeMesa(), "static global int n; n++;", "it is written"},
		{likeMesa(), "atomic_work_item_fence(1, memory_order_acquire, memory_scope_all_devices);", "scope_all_devices"},
		{likeAMD(), "*g = intel_sub_group_shuffle(*g, 1);", "cl_khr_subgroup_shuffle"},
		{narrow, "long n = *g;", "__opencl_c_int64"},
		{narrow, "*g = *g * 5000000000 >> 33;", "__opencl_c_int64"},
		{narrow, "__builtin_add_overflow(*g, 1, g);", "__opencl_c_int64"},
		{likeNVIDIA(), `asm("" : "r"(*g));`, "must start with '='"},
		{likeNVIDIA(), `asm("" : "=r"(*g + 1));`, "cannot modify"},
		{likeNVIDIA(), `int n, *p = *g ? (int *)g : &n; asm("a" : "=r"(*p));`, "known only at run time"},
		{likeNVIDIA(), "__nvvm_unheard_of(1);", "declare its prototype"},
	} {
		_, err := oclcc.Compile(t.Context(), []byte("kernel void k(global int *g) {\n"+c.body+" }"), oclcc.Options{Device: c.device})
		wantAll(t, fmt.Sprint(err), ":2:", c.want)
	}
}

func TestSubGroupSizeThatAKernelRequires(t *testing.T) {
	for size, want := range map[int]string{1: "no shfl", 32: "shfl", 16: "here they have 32"} {
		source := fmt.Sprintf("__attribute__((intel_reqd_sub_group_size(%d))) kernel void k(global int *g) { *g = sub_group_reduce_add(*g); }", size)
		program, err := oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Device: likeNVIDIA()})
		if err != nil && size == 16 {
			wantAll(t, err.Error(), want)
		} else {
			wantAll(t, string(cltest.Must(program, err)(t).Module), want)
		}
	}
}

func TestSourceForPoCLHasNoAddressThatItLoses(t *testing.T) {
	d := likeAMD()
	d.Platform = "Portable Computing Language"
	for declaration, isLost := range map[string]bool{
		"global int *p[2] = { 0, &x[1] };":             true,
		"struct { int *in; } s = { x }, *p = &s;":      true,
		"global int *constant p = x;":                  true,
		"int *p[1] = { (int[]){ 1 } };":                true,
		"global int *p = x + 1;":                       false,
		`constant char *constant p[] = { "a", "bc" };`: false,
		"int p[2] = { sizeof x, 2 };":                  false,
	} {
		source := "global int x[2];" + declaration + "kernel void k(global long *g) { x[*g]++; *g = (long)&p; }"
		_, err := oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Device: d})
		if isLost != (err != nil) || isLost && !strings.Contains(err.Error(), "PoCL loses") {
			t.Errorf("%s gives %v", declaration, err)
		}
	}
}
