package device

import (
	"encoding/binary"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/descriptor"
)

func TestChoose(t *testing.T) {
	spirv := []Version{{1, 0}}
	complete := &Description{SPIRV: spirv, GenericAddressSpace: true, Pipes: true, SubGroups: true, Extensions: []string{"cl_khr_subgroups"}}
	intel := &Description{SPIRV: spirv, GenericAddressSpace: true, Pipes: true, SubGroups: true}
	pocl := &Description{Platform: "Portable Computing Language", SPIRV: spirv, GenericAddressSpace: true, SubGroups: true, Extensions: complete.Extensions}
	nvidia := &Description{}
	for i, test := range []struct {
		devices                 []*Description
		form, withSubGroupPipes Form
	}{
		{[]*Description{complete}, Native, Native},
		{[]*Description{intel}, Software, Software},
		{[]*Description{pocl}, Software, Baseline},
		{[]*Description{nvidia}, Source, Source},
		{[]*Description{intel, complete}, Software, Software},
		{[]*Description{nvidia, intel}, Source, Source},
	} {
		d, form := test.devices[0], Choose(test.devices...)
		special := d.FormFor(form, &descriptor.Module{SubGroupPipes: true})
		if form != test.form || special != test.withSubGroupPipes || d.FormFor(form, &descriptor.Module{}) != form || d.Check(form) != nil {
			t.Errorf("case %d: got %s and %s", i, form, special)
		}
	}
	if pocl.Check(Native) == nil || nvidia.Check(Software) == nil {
		t.Error("a form that the device cannot take was allowed")
	}
}

func TestDescribeDerivesTheFeaturesOfOpenCL2(t *testing.T) {
	answers := map[uint32][]byte{
		infoVersion:     []byte("OpenCL 2.1 vendor\x00"),
		infoCVersion:    []byte("OpenCL C 2.0 \x00"),
		infoILVersions:  []byte("SPIR-V_1.2 other_9.0 SPIR-V_1.0\x00"),
		infoExtensions:  []byte("cl_khr_fp64  cl_khr_subgroups \x00"),
		infoAddressBits: binary.NativeEndian.AppendUint32(nil, 64),
	}
	d := Describe(func(name uint32) []byte { return answers[name] })
	if !d.Pipes || !d.SubGroups || d.Images || !d.HasFeature("__opencl_c_fp64") || d.HasFeature("__opencl_c_images") ||
		!slices.Equal(d.SPIRV, []Version{{1, 0}, {1, 2}}) || len(d.OpenCLC) != 4 {
		t.Errorf("got %+v", d)
	}
	for _, value := range []any{d, []Description{d}} {
		data, _ := json.Marshal(value)
		if got, err := Parse(data); err != nil || !reflect.DeepEqual(*got, d) {
			t.Errorf("%s gave %+v, %v", data, got, err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		``:                              "0 devices",
		`kernel`:                        "not a device description",
		`{}`:                            `no "format"`,
		`{"format": 2}`:                 "update oclcc",
		`{"format": 1}`:                 "addressBits",
		`{"format": 1, "spirv": ["x"]}`: "not a version",
		`[{}, {}]`:                      "--device NAME",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
