package clbuild

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc/device"
)

func TestDoubleMayOnlyBeNamedOnADeviceWithoutIt(t *testing.T) {
	d := &device.Description{Name: "floats", AddressBits: 64, SPIRV: []device.Version{{Major: 1, Minor: 4}}}
	const macroStaysOff = "\n#if defined cl_khr_fp64 || defined __opencl_c_fp64\n#error\n#endif\n"
	for source, builds := range map[string]bool{
		"kernel void k(global float *f) { double4 unused; *f *= 0.5; }":                                  true,
		"typedef double wide; wide twice(wide x) { return x + x; } kernel void k(global float *f) { }":   true,
		"kernel void k(global float *f) { double x = *f; *f = x * x; }":                                  false,
		"kernel void k(global double *d) { }":                                                            false,
		"double twice(double x) { return x + x; } kernel void k(global float *f) { *f = twice(f[1]); } ": false,
	} {
		call, err := NewCall(d, device.Software, "-cl-std=CL3.0")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := call.Build([]byte(source + macroStaysOff)); (err == nil) != builds || !builds && !strings.Contains(err.Error(), "cl_khr_fp64") {
			t.Errorf("%s gives %v", source, err)
		}
	}
}
