package builtins

import _ "embed" // for the routines' text

var (
	//go:embed softpipe.cl
	softwarePipes string
	//go:embed softpipe_native.cl
	nativeSubGroupPipes string
	//go:embed softpipe_lanes.cl
	pipeLanes string
)

// SoftwarePipes gives the OpenCL C that does on a plain buffer what each pipe builtin does.
// It leaves out the routines of groups that the program does not use, which would take time to compile.
func SoftwarePipes(workGroups, subGroups bool) string {
	head := flagMacro("WORK_GROUPS", workGroups) + flagMacro("SUB_GROUPS", subGroups)
	if subGroups {
		head += pipeLanes
	}
	return head + softwarePipes
}

// SubGroupPipes gives the OpenCL C that makes a sub-group's reservations on a native pipe out of a work-item's.
func SubGroupPipes() string { return pipeLanes + nativeSubGroupPipes }

func flagMacro(name string, on bool) string {
	if on {
		return "#define " + name + " 1\n"
	}
	return "#define " + name + " 0\n"
}
