package builtins

import (
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

func TestLookupFindsEveryName(t *testing.T) {
	names := slices.Sorted(Names())
	if len(slices.Compact(slices.Clone(names))) != len(names) {
		t.Error("a name is listed twice")
	}
	for _, name := range names {
		if f := Lookup(name); f == nil || f.Name != name || !f.Available(target.New(target.CL30)) {
			t.Errorf("Lookup(%q) = %v", name, f)
		}
	}
	for _, name := range []string{"", "convert_float_sat", "convert_to_cents", "vload5", "sqrtf", "as_int", "zzz"} {
		if Lookup(name) != nil {
			t.Errorf("%q is taken for a builtin", name)
		}
	}
}

func TestExactArgumentsChooseTheirOwnForm(t *testing.T) {
	u := types.NewUniverse(64)
	r := NewResolver(u, target.New(target.CL30))
	for want := range Overloads(u) {
		var args []Arg
		for _, p := range want.Params {
			args = append(args, Arg{Type: p})
		}
		got, mismatch := r.Resolve(want.Function, args)
		if mismatch != nil {
			t.Fatalf("%s(%s): %s", want.Name, listArgs(args), mismatch.Message)
		}
		if !slices.EqualFunc(got.Params, want.Params, types.Same) || got.Result.Kind != types.Pointer && !types.Same(got.Result, want.Result) {
			t.Fatalf("%s(%s) chose %v to %v", want.Name, listArgs(args), got.Params, got.Result)
		}
	}
}

// parseArg reads "0", or words such as "const global int *" and "write_only pipe float4".
func parseArg(u *types.Universe, text string) Arg {
	if text == "0" {
		return Arg{Type: types.Basic(types.Int), IsZero: true}
	}
	known := []*types.Type{types.Basic(types.Void), types.Basic(types.Bool), u.Opaque(types.ReserveID), u.Opaque(types.Sampler)}
	for g := range (&form{lanes: ^uint32(0), widths: ^uint32(0)}).gentypes(u) {
		known = append(known, g, u.Atomic(g.Lane()))
	}
	words := strings.Fields(text)
	access, space, quals := types.ReadOnly, types.Private, types.Quals(0)
	if slices.Contains(words, "write_only") {
		access = types.WriteOnly
	}
	if slices.Contains(words, "const") {
		quals = types.Const
	}
	for s := types.Private; s <= types.Generic; s++ {
		if slices.Contains(words, s.String()) {
			space = s
		}
	}
	if slices.Contains(words, "image2d_t") {
		return Arg{Type: u.Image(types.Shape{Dims: 2}, access)}
	}
	t := known[slices.IndexFunc(known, func(t *types.Type) bool { return slices.Contains(words, t.String()) })]
	switch {
	case slices.Contains(words, "pipe"):
		t = u.Pipe(t, access)
	case slices.Contains(words, "*"):
		t = u.Pointer(u.Qualify(t, quals, space))
	}
	return Arg{Type: t}
}

func parseArgs(u *types.Universe, list string) (args []Arg) {
	for text := range strings.SplitSeq(list, ", ") {
		if text != "" {
			args = append(args, parseArg(u, text))
		}
	}
	return args
}

func TestCalls(t *testing.T) {
	for _, test := range []struct {
		call, want string
		std        target.Std
		off        string
	}{
		{call: "pow(float, int)", want: "float (float, float)"},
		{call: "pow(float4, int)", want: "float4 (float4, float4)"},
		{call: "clamp(float4, int, int)", want: "float4 (float4, float, float)"},
		{call: "max(int2, char)", want: "int2 (int2, int)"},
		{call: "abs(bool)", want: "uint (int)"},
		{call: "isless(double2, double2)", want: "long2 (double2, double2)"},
		{call: "upsample(char4, uchar4)", want: "short4 (char4, uchar4)"},
		{call: "shuffle(float8, uint2)", want: "float2 (float8, uint2)"},
		{call: "atomic_add(local uint *, int)", want: "uint (local volatile uint *, uint)"},
		{call: "vload_half(int, global ushort *)", want: "float (size_t, global const half *)", off: "cl_khr_fp16"},
		{call: "to_local(const generic float *)", want: "local const float * (const float *)"},
		{call: "printf(constant char *, char, float, float2)", want: "int (constant const char *, int, double, float2)"},
		{call: "printf(constant char *, half)", want: "int (constant const char *, float)", off: "cl_khr_fp64"},
		{call: "write_pipe(write_only pipe int, constant int *)", want: "int (write_only pipe int, constant int *)"},

		{call: "max(int, uint)", want: "the call 'max(int, uint)' is ambiguous"},
		{call: "sqrt(int)", want: "one form is float sqrt(float)"},
		{call: "barrier()", want: "'barrier' takes 1 argument, but 0 are given"},
		{call: "work_group_broadcast(int)", want: "takes 2, 3 or 4 arguments, but 1 is given"},
		{call: "pow(float4, float2)", want: "cannot take 'float2' as argument 2; it expects 'float4'"},
		{call: "convert_int4(float2)", want: "where gentype is a vector of 4 of any integer type, float, double or half"},
		{call: "atomic_inc(int *)", want: "expects 'global|local int *' or 'global|local uint *'"},
		{call: "vstore4(int4, 0, constant int *)", want: "as argument 3"},
		{call: "write_imagef(image2d_t, int2, float4)", want: "as argument 1; it expects 'write_only image2d_t'"},
		{call: "ctz(int)", want: "'ctz' needs OpenCL C 2.0 or later (use -cl-std=CL2.0)", std: target.CL12},
		{call: "atomic_load(global atomic_int *)", want: "-cl-ext=+__opencl_c_atomic_order_seq_cst", off: "__opencl_c_atomic_order_seq_cst"},
		{call: "atom_inc(global long *)", want: "-cl-ext=+cl_khr_int64_base_atomics", off: "cl_khr_int64_base_atomics"},
		{call: "convert_half(float)", want: "-cl-ext=+cl_khr_fp16", off: "cl_khr_fp16"},

		{call: "read_pipe(pipe int, int *)", want: "-cl-ext=+__opencl_c_pipes", off: "__opencl_c_pipes"},
		{call: "read_pipe(write_only pipe int, int *)", want: "needs a read_only pipe"},
		{call: "read_pipe(pipe int, const int *)", want: "which is read-only"},
		{call: "read_pipe(pipe int, uint *)", want: "this pipe's packet type 'int'"},
		{call: "read_pipe(pipe int, int)", want: "take its address"},
		{call: "read_pipe(pipe int, reserve_id_t, int *)", want: "takes 2 or 4 arguments"},
		{call: "commit_read_pipe(pipe int, 0)", want: "expects 'reserve_id_t' as argument 2"},
		{call: "get_pipe_num_packets(global int *)", want: "expects a pipe"},
	} {
		u, on := types.NewUniverse(64), target.New(target.CL30)
		if test.std != 0 {
			on = target.New(test.std)
		}
		on.Set(test.off, false)
		name, list, _ := strings.Cut(strings.TrimSuffix(test.call, ")"), "(")
		var got string
		if o, mismatch := NewResolver(u, on).Resolve(Lookup(name), parseArgs(u, list)); mismatch != nil {
			got = mismatch.Message + "\n" + strings.Join(mismatch.Notes, "\n")
		} else {
			params := make([]Arg, len(o.Params))
			for i, p := range o.Params {
				params[i].Type = p
			}
			got = o.Result.String() + " (" + listArgs(params) + ")"
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s:\n got %s\nwant %s", test.call, got, test.want)
		}
	}
}

func TestCheckFormat(t *testing.T) {
	u := types.NewUniverse(64)
	for _, test := range []struct{ format, args, want string }{
		{"%d %-5u %#hhx %ld %c 100%%", "char, uint, int, ulong, char", ""},
		{"%6.2f %lf %s %p", "float, double, constant char *, global int *", ""},
		{"%2.2v4hlf %v2hhd %v8ld %v3hf %v2lf", "float4, uchar2, long8, half3, double2", ""},
		{"%d", "float", `"%d" expects a 32-bit integer, but the value has type 'float'`},
		{"%u", "ulong", "a 32-bit integer"},
		{"%f", "float4", "a floating-point scalar"},
		{"%v4hlf", "float2", "expects 'float4'"},
		{"%s", "global char *", "a string literal"},
		{"%v4f", "float4", "needs a length modifier"},
		{"%v5hld", "int4", "vector length"},
		{"%lld", "long", "does not allow"},
		{"%zu", "ulong", "3.1"},
		{"%hld", "int", "only for vectors"},
		{"%n", "int *", "not a conversion"},
		{"50%", "", "incomplete"},
		{"%d %d", "int", "no value to print"},
		{"%d", "int, int", "does not print this value"},
	} {
		var args []*types.Type
		for _, arg := range parseArgs(u, test.args) {
			args = append(args, arg.Type)
		}
		problems := CheckFormat(test.format, args, target.New(target.CL30))
		if len(problems) != min(1, len(test.want)) || problems != nil && !strings.Contains(problems[0].Message, test.want) {
			t.Errorf("%q of %s: got %v, want %q", test.format, test.args, problems, test.want)
		}
	}
}

func BenchmarkFirstCall(b *testing.B) {
	u, on := types.NewUniverse(64), target.New(target.CL30)
	args := parseArgs(u, "float4, float, float")
	for b.Loop() {
		NewResolver(u, on).Resolve(Lookup("clamp"), args)
	}
}
