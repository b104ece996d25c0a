package builtins

import _ "embed" // for the routines' text

// SoftwarePipes is the OpenCL C that does on a plain buffer what each pipe builtin does. Its head lists the macros that it needs.
//
//go:embed softpipe.cl
var SoftwarePipes string

// SubGroupPipes is the OpenCL C that makes a sub-group's reservations on a native pipe out of a work-item's.
//
//go:embed softpipe_native.cl
var SubGroupPipes string
