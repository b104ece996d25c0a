package oclcc_test

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
)

func TestMacrosOfADevice(t *testing.T) {
	const subGroups = "cl_intel_subgroups cl_intel_subgroups_short cl_intel_required_subgroup_size"
	plain := device.Description{
		Format: 1, AddressBits: 64, SubGroups: true,
		OpenCL: device.Version{Major: 3}, OpenCLC: []device.Version{{Major: 1, Minor: 2}, {Major: 3}}, SPIRV: []device.Version{{Major: 1, Minor: 2}},
		Extensions: strings.Fields(subGroups + " cl_khr_icd cl_khr_spirv_linkonce_odr cl_amd_media_ops cl_amd_vec3"),
	}
	other, old := plain, plain
	old.OpenCLC, old.SPIRV = old.OpenCLC[:1], nil
	other.Embedded, other.BigEndian = true, true
	for _, c := range []struct {
		options      oclcc.Options
		source, want string
	}{
		{oclcc.Options{Device: &plain}, subGroups + " cl_khr_icd cl_khr_spirv_linkonce_odr", "1 1 1 1 1"},
		{oclcc.Options{Device: &plain, Std: "CL1.2"}, subGroups, "1 1 1"},
		// oclcc lacks the functions of the first, and the device does not list the second.
		{oclcc.Options{Device: &plain}, "cl_amd_vec3 cl_intel_subgroups_char cl_amd_media_ops", "cl_amd_vec3 cl_intel_subgroups_char 1"},
		// OpenCL C 1.2 gets sub-groups from oclcc, whose size a kernel cannot choose.
		{oclcc.Options{Device: &old}, "cl_intel_required_subgroup_size cl_khr_icd", "cl_intel_required_subgroup_size 1"},
		{oclcc.Options{Device: &plain}, "__EMBEDDED_PROFILE__ cles_khr_int64 __ENDIAN_LITTLE__ __BYTE_ORDER__", "__EMBEDDED_PROFILE__ cles_khr_int64 1 1234"},
		{oclcc.Options{Device: &other}, "__EMBEDDED_PROFILE__ cles_khr_int64 __ENDIAN_LITTLE__ __BYTE_ORDER__", "1 1 __ENDIAN_LITTLE__ 4321"},
	} {
		program := cltest.Must(oclcc.Preprocess(t.Context(), nil, c.options, false, oclcc.Input{Source: []byte(c.source)}))(t)
		if got := strings.TrimSpace(string(program.Module)); got != c.want {
			t.Errorf("%s gives %s, want %s", c.source, got, c.want)
		}
	}
}
