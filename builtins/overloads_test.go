package builtins_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/types"
)

// wrapper gives a function that calls the overload, with its own parameters wherever the language allows.
func wrapper(o *builtins.Overload, n int) string {
	var params, args []string
	for i, t := range o.Params {
		switch name := fmt.Sprint("a", i); {
		case t.Kind == types.Block:
			args = append(args, "^{}")
		case o.Lowering == builtins.Print:
			args = append(args, `"text"`)
		case i > 0 && i == len(o.Params)-1 && strings.Contains(o.Name, "_clustered_"):
			args = append(args, "4")
		default:
			params, args = append(params, t.String()+" "+name), append(args, name)
		}
	}
	call := fmt.Sprintf("%s(%s)", o.Name, strings.Join(args, ", "))
	// A function that has an event in its signature exists only inlined.
	switch {
	case o.Lowering == builtins.Copy:
		params, call = params[:len(params)-1], fmt.Sprintf("event_t %s = 0; %s", args[len(args)-1], call)
	case o.Lowering == builtins.Wait:
		params, call = params[:1], "event_t a1[2]; "+call
	case o.Result.Kind != types.Void && o.Result.Kind != types.Pointer:
		return fmt.Sprintf("%s f%d(%s) { return %s; }\n", o.Result, n, strings.Join(params, ", "), call)
	}
	return fmt.Sprintf("void f%d(%s) { %s; }\n", n, strings.Join(params, ", "), call)
}

func TestEveryOverloadIsValid(t *testing.T) {
	for _, addressBits := range []int{64, 32} {
		var sources [builtins.Vendor]strings.Builder
		for o := range builtins.Overloads(types.NewUniverse(addressBits)) {
			// spirv-val refuses a level of detail on OpImageWrite, which the OpenCL environment asks for.
			if o.Lowering == builtins.WriteImage && len(o.Params) == 4 || o.Family == builtins.Vendor {
				continue
			}
			// These have no operand of a pointer's width.
			if addressBits == 64 || o.Family != builtins.Conversion && o.Family != builtins.Integer && o.Family != builtins.Math {
				source := &sources[o.Family]
				source.WriteString(wrapper(o, source.Len()))
			}
		}
		for family := range sources {
			if source := sources[family].String(); source != "" {
				t.Run(fmt.Sprintf("%d-bit family %d", addressBits, family), func(t *testing.T) {
					t.Parallel()
					options := oclcc.Options{Library: true, AddressBits: addressBits}
					testenv.Validate(t, cltest.Must(oclcc.Compile(t.Context(), []byte(source), options))(t).Module)
				})
			}
		}
	}
}

func TestMistakesInArguments(t *testing.T) {
	for call, want := range map[string]string{
		"sub_group_clustered_reduce_add(n, n)":  "must be a constant power of two",
		"sub_group_clustered_rotate(n, 1, 3)":   "must be a constant power of two",
		"atomic_load_explicit(a, 9)":            "9 is not a memory_order",
		"work_group_barrier(0, 7)":              "7 is not a memory_scope",
		"enqueue_kernel(q, 0, r, ^(int x) {})":  "only pointers to local memory",
		"enqueue_kernel(q, 0, r, ^{}, 4)":       "a size for each parameter",
		"enqueue_kernel(q, 0, r, ^{return 1;})": "must return void",
		`printf("%d", r)`:                       "cannot print",
	} {
		source := "kernel void k(int n, global atomic_int *a, queue_t q) { ndrange_t r = ndrange_1D(1); " + call + "; }"
		if _, err := oclcc.Compile(t.Context(), []byte(source), oclcc.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", call, err, want)
		}
	}
}
