package quirks_test

import (
	"bytes"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/quirks"
)

func TestSourceIsCuredForPoCLAlone(t *testing.T) {
	const source = `
		float twice(float x) { return x + x; }
		kernel __attribute__((reqd_work_group_size(4, 1, 1))) void first(global float *f) { *f = twice(*f); }
		#pragma OPENCL FP_CONTRACT OFF
		kernel void second(global float *f) { *f = *f * f[1] + 1; }`
	const pocl = "Portable Computing Language"
	for _, c := range []struct {
		platform, version, list string
		cures                   int
	}{{pocl, "7.1", "", 2}, {pocl, "10.0+debian", "", 2}, {pocl, "7.1", "none", 0}, {pocl, "3.1+debian", "", 0}, {"rusticl", "26.1", "all", 0}} {
		d := &device.Description{Platform: c.platform, Driver: c.version, AddressBits: 64}
		options := oclcc.Options{Emit: oclcc.EmitOpenCLC, Device: d, Workarounds: c.list}
		text := cltest.Must(oclcc.Compile(t.Context(), []byte(source), options))(t).Module
		loaded := quirks.ApplyToSource(text, cltest.Must(quirks.For(d).Edit(c.list))(t), d)
		if bytes.Count(text, []byte("workaround for PoCL")) != c.cures || !bytes.Equal(text, loaded) {
			t.Errorf("%v gives\n%s\nand as it is loaded\n%s", c, text, loaded)
		}
		if _, err := oclcc.Check(t.Context(), nil, oclcc.Options{Std: "CL1.2"}, oclcc.Input{Name: "text.cl", Source: text}); err != nil {
			t.Errorf("%v: %v", c, err)
		}
	}
}
