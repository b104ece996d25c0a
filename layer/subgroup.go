//go:build linux

package main

// #include "layer.h"
import "C"

import "unsafe"

// goGetKernelSubGroupInfo answers for kernels in source form, whose sub-groups are single work-items whatever the driver's are.
//
//export goGetKernelSubGroupInfo
func goGetKernelSubGroupInfo(handle C.cl_kernel, d C.cl_device_id, name C.cl_kernel_sub_group_info,
	inputSize C.size_t, input unsafe.Pointer, size C.size_t, value unsafe.Pointer, needed *C.size_t,
) C.cl_int {
	if k := kernels.get(handle); k == nil || !k.isSource {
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
		return answer(q, largest[0])
	case name == C.CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
		return answer[C.size_t](q, 0)
	case !agree || given == nil || len(given) > 3 || inputSize%word != 0:
	case name == C.CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
		return answer[C.size_t](q, 1)
	case name == C.CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
		count := C.size_t(1)
		for _, n := range given {
			count *= n
		}
		return answer(q, count)
	case name == C.CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
		local := []C.size_t{given[0], 1, 1}
		if given[0] > largest[0] {
			clear(local)
		}
		return answer(q, local[:min(max(size/word, 1), 3)]...)
	}
	return C.CL_INVALID_VALUE
}
