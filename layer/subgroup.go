//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"unsafe"

	"github.com/oclcc/oclcc/internal/target"
)

// suppliedSubGroupSize gives the size of a kernel's sub-groups, or 0 if they are the driver's own.
func suppliedSubGroupSize(handle C.cl_kernel) C.size_t {
	context := ask[C.cl_context](kernelInfo(handle, C.CL_KERNEL_CONTEXT))
	if len(context) == 0 {
		return 0
	}
	t := targetFor(commonTo(devicesOf(context[0])))
	k := kernels.get(handle)
	// A kernel from a binary has the warps that the layer reports for its device.
	if t == nil || k == nil && t.SubGroupSize != target.WarpSize {
		return 0
	}
	if k != nil {
		t.SuitProgram(k.program.description)
	}
	if !t.Supplies(target.Subgroups) {
		return 0
	}
	return C.size_t(t.SubGroupSize)
}

//export goGetKernelSubGroupInfo
func goGetKernelSubGroupInfo(handle C.cl_kernel, d C.cl_device_id, name C.cl_kernel_sub_group_info,
	inputSize C.size_t, input unsafe.Pointer, size C.size_t, value unsafe.Pointer, needed *C.size_t,
) C.cl_int {
	lanes := suppliedSubGroupSize(handle)
	if lanes == 0 {
		return C.nextGetKernelSubGroupInfo(handle, d, name, inputSize, input, size, value, needed)
	}
	largest := ask[C.size_t](func(q query) C.cl_int {
		return C.nextGetKernelWorkGroupInfo(handle, d, C.CL_KERNEL_WORK_GROUP_SIZE, q.size, q.value, q.needed)
	})
	const word = C.size_t(unsafe.Sizeof(size))
	q := query{size, value, needed}
	given, agree := list((*C.size_t)(input), C.cl_uint(inputSize/word))
	switch {
	case largest == nil:
		return C.CL_INVALID_DEVICE
	case name == C.CL_KERNEL_MAX_NUM_SUB_GROUPS:
		return answer(q, (largest[0]+lanes-1)/lanes)
	case name == C.CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
		return answer[C.size_t](q, 0)
	case !agree || given == nil || len(given) > 3 || inputSize%word != 0:
	case name == C.CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
		return answer(q, lanes)
	case name == C.CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
		items := C.size_t(1)
		for _, n := range given {
			items *= n
		}
		return answer(q, (items+lanes-1)/lanes)
	case name == C.CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
		local := []C.size_t{given[0] * lanes, 1, 1}
		if given[0] == 0 || given[0] > largest[0]/lanes {
			clear(local)
		}
		return answer(q, local[:min(max(size/word, 1), 3)]...)
	}
	return C.CL_INVALID_VALUE
}
