//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
)

// ask makes a query that only the driver's kernel can answer. The host may have released the objects that it last set,
// so those wait for a launch.
func (k *kernel) ask(d C.cl_device_id, get func(*instance) C.cl_int) C.cl_int {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	in := k.on(d)
	if status := in.create(k.Name); status != C.CL_SUCCESS {
		return status
	}
	in.give(func(a argument) bool { return !a.isObject })
	return get(in)
}

//export goGetKernelInfo
func goGetKernelInfo(handle C.cl_kernel, name C.cl_kernel_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	q, k := query{size, value, needed}, kernels.get(handle)
	switch name {
	case C.CL_KERNEL_FUNCTION_NAME:
		return q.text(k.Name)
	case C.CL_KERNEL_NUM_ARGS:
		return answer(q, C.cl_uint(len(k.Args)))
	case C.CL_KERNEL_REFERENCE_COUNT:
		return answer(q, C.cl_uint(k.references.Load()))
	case C.CL_KERNEL_CONTEXT:
		return answer(q, k.program.context)
	case C.CL_KERNEL_PROGRAM:
		return answer(q, k.program.handle)
	case C.CL_KERNEL_ATTRIBUTES:
		return q.text(capi.Attributes(k.Kernel))
	}
	return k.ask(nil, func(in *instance) C.cl_int { return C.nextGetKernelInfo(in.handle, name, size, value, needed) })
}

//export goGetKernelArgInfo
func goGetKernelArgInfo(handle C.cl_kernel, index C.cl_uint, name C.cl_kernel_arg_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	k := kernels.get(handle)
	if int(index) >= len(k.Args) {
		return C.CL_INVALID_ARG_INDEX
	}
	return query{size, value, needed}.bytes(capi.ArgInfo(&k.Args[index], uint32(name)))
}

//export goGetKernelWorkGroupInfo
func goGetKernelWorkGroupInfo(handle C.cl_kernel, d C.cl_device_id, name C.cl_kernel_work_group_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	k := kernels.get(handle)
	if in := k.on(d); name == C.CL_KERNEL_COMPILE_WORK_GROUP_SIZE && (in.device == d || d == nil && len(k.program.devices) == 1) {
		sizes := in.description.Kernel(k.Name).ReqdWorkGroupSize
		return answer(query{size, value, needed}, C.size_t(sizes[0]), C.size_t(sizes[1]), C.size_t(sizes[2]))
	}
	return k.ask(d, func(in *instance) C.cl_int {
		return C.nextGetKernelWorkGroupInfo(in.handle, d, name, size, value, needed)
	})
}
