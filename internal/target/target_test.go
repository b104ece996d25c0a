package target_test

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc/internal/target"
)

func TestMacrosFollowVersionAndOptions(t *testing.T) {
	for _, test := range []struct {
		std              target.Std
		changes, on, off string
	}{
		{target.CL12, "", "cl_khr_fp64 __opencl_c_int64", "__opencl_c_fp64 __opencl_c_pipes cl_khr_subgroups"},
		{target.CL12, "+__opencl_c_pipes +cl_khr_subgroups", "cl_khr_subgroups", "__opencl_c_pipes"},
		{target.CL30, "", "__opencl_c_pipes __opencl_c_fp64", "cl_intel_subgroups cl_acme"},
		{target.CL30, "-__opencl_c_fp64 +cl_acme", "cl_acme", "cl_khr_fp64 __opencl_c_fp64"},
		{target.CL30, "+cl_acme -all +cl_khr_subgroups", "__opencl_c_subgroups __opencl_c_int64", "cl_acme __opencl_c_images"},
		{target.CL30, "-__opencl_c_subgroups", "", "cl_khr_subgroups"},
	} {
		got := target.New(test.std)
		for change := range strings.FieldsSeq(test.changes) {
			got.Set(change[1:], change[0] == '+')
		}
		for want, names := range map[bool]string{true: test.on, false: test.off} {
			for name := range strings.FieldsSeq(names) {
				if got.Defines(name) != want {
					t.Errorf("%s %s: Defines(%s) = %t", test.std, test.changes, name, !want)
				}
			}
		}
	}
}
