//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
)

// An argument is a call that sets one, which can wait until there is a driver's kernel to make it of.
type argument struct {
	set func(C.cl_kernel) C.cl_int
	// isObject says that it refers to something that the host can release.
	isObject bool
}

// give passes on the held arguments that are chosen, and reports whether the driver took them all.
func (in *instance) give(chosen func(argument) bool) bool {
	for i, a := range in.held {
		if chosen(a) {
			if a.set(in.handle) != C.CL_SUCCESS {
				return false
			}
			delete(in.held, i)
		}
	}
	return true
}

// set holds an argument that is plainly right. Drivers differ on the others, so those cost a build and go to the driver.
func (k *kernel) set(index int, a argument, isPlain bool) C.cl_int {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for _, in := range k.instances {
		if isPlain && !k.isReady {
			in.held[index] = a
			continue
		}
		if status := in.create(k.Name); status != C.CL_SUCCESS {
			return status
		}
		if status := a.set(in.handle); status != C.CL_SUCCESS {
			return status
		}
		delete(in.held, index)
	}
	return C.CL_SUCCESS
}

//export goSetKernelArg
func goSetKernelArg(handle C.cl_kernel, index C.cl_uint, size C.size_t, value unsafe.Pointer) C.cl_int {
	k := kernels.get(handle)
	if int(index) >= len(k.Args) {
		return C.CL_INVALID_ARG_INDEX
	}
	param := k.Args[index]
	if status := k.refusal(param, size, value); status != C.CL_SUCCESS {
		return status
	}
	isPlain := k.isPlain(param, size, value)
	if isPlain && value != nil {
		value = unsafe.Pointer(unsafe.SliceData(slices.Clone(unsafe.Slice((*byte)(value), size))))
	}
	return k.set(int(index), argument{
		set:      func(to C.cl_kernel) C.cl_int { return C.nextSetKernelArg(to, index, size, value) },
		isObject: param.Kind != descriptor.Value && param.Space != descriptor.Local,
	}, isPlain)
}

//export goSetAddress
func goSetAddress(set C.address_setter, handle C.cl_kernel, index C.cl_uint, address C.cl_ulong) C.cl_int {
	k := kernels.get(handle)
	if int(index) >= len(k.Args) {
		return C.CL_INVALID_ARG_INDEX
	}
	param := k.Args[index]
	return k.set(int(index), argument{
		set:      func(to C.cl_kernel) C.cl_int { return C.setAddress(set, to, index, address) },
		isObject: true,
	}, param.Kind == descriptor.Pointer && param.Space != descriptor.Local && describe(k.instances[0].device).CoarseSVM)
}

//export goSetKernelExecInfo
func goSetKernelExecInfo(handle C.cl_kernel, name C.cl_kernel_exec_info, size C.size_t, value unsafe.Pointer) C.cl_int {
	const noArgument = -1
	return kernels.get(handle).set(noArgument, argument{
		set: func(to C.cl_kernel) C.cl_int { return C.nextSetKernelExecInfo(to, name, size, value) },
	}, false)
}

func (e *executable) isSoftwarePipe(param descriptor.Arg) bool {
	return param.Kind == descriptor.Pipe && e.description.Pipes == descriptor.SoftwarePipes
}

// refusal finds a number that is too short, with which hosts probe for a size. It also makes the checks that the driver
// cannot, to which a software pipe is any buffer.
func (k *kernel) refusal(param descriptor.Arg, size C.size_t, value unsafe.Pointer) C.cl_int {
	if param.Kind == descriptor.Value && param.Type.Kind.IsScalar() && value != nil {
		least := param.Size
		if param.Type.Lanes == 3 {
			least -= least / 4 // some drivers do without the padding
		}
		if int(size) < least {
			return C.CL_INVALID_ARG_SIZE
		}
	}
	switch {
	case !k.instances[0].isSoftwarePipe(param):
		return C.CL_SUCCESS
	case size != wordSize:
		return C.CL_INVALID_ARG_SIZE
	case value == nil:
		return C.CL_INVALID_ARG_VALUE
	}
	switch p := pipes.get(*(*C.cl_mem)(value)); {
	case p == nil:
		return C.CL_INVALID_MEM_OBJECT
	case int(p.packetSize) < param.Type.Size:
		return C.CL_INVALID_ARG_VALUE // the kernel would write past the buffer's end
	}
	return C.CL_SUCCESS
}

// isPlain reports whether every driver takes an argument.
func (k *kernel) isPlain(param descriptor.Arg, size C.size_t, value unsafe.Pointer) bool {
	switch {
	case param.Kind == descriptor.Value:
		return value != nil && int(size) == param.Size
	case param.Space == descriptor.Local:
		return value == nil && size > 0 && size <= C.size_t(describe(k.instances[0].device).Limits.LocalMemory)
	case size != wordSize:
		return false
	case value == nil || *(*uintptr)(value) == 0:
		return param.Kind == descriptor.Pointer
	case !bool(C.hasSameDriver(k.program.context, value)):
		return false
	case param.Kind == descriptor.Sampler:
		return k.program.context == askOne[C.cl_context](func(q query) C.cl_int {
			return C.nextGetSamplerInfo(*(*C.cl_sampler)(value), C.CL_SAMPLER_CONTEXT, q.size, q.value, q.needed)
		})
	}
	return param.Kind != descriptor.Queue && k.suits(param, *(*C.cl_mem)(value))
}

func (k *kernel) suits(param descriptor.Arg, m C.cl_mem) bool {
	if askOne[C.cl_context](memoryInfo(m, C.CL_MEM_CONTEXT)) != k.program.context {
		return false
	}
	kind := askOne[C.cl_mem_object_type](memoryInfo(m, C.CL_MEM_TYPE))
	switch {
	case param.Kind == descriptor.Pointer, k.instances[0].isSoftwarePipe(param):
		return kind == C.CL_MEM_OBJECT_BUFFER
	case param.Kind == descriptor.Pipe:
		return kind == C.CL_MEM_OBJECT_PIPE
	}
	flags := askOne[C.cl_mem_flags](memoryInfo(m, C.CL_MEM_FLAGS))
	return param.TypeName == imageTypeName(kind) &&
		(flags&C.CL_MEM_READ_ONLY == 0 || param.Access == descriptor.ReadOnly) &&
		(flags&C.CL_MEM_WRITE_ONLY == 0 || param.Access == descriptor.WriteOnly)
}

func imageTypeName(kind C.cl_mem_object_type) string {
	switch kind {
	case C.CL_MEM_OBJECT_IMAGE1D:
		return "image1d_t"
	case C.CL_MEM_OBJECT_IMAGE1D_ARRAY:
		return "image1d_array_t"
	case C.CL_MEM_OBJECT_IMAGE1D_BUFFER:
		return "image1d_buffer_t"
	case C.CL_MEM_OBJECT_IMAGE2D:
		return "image2d_t"
	case C.CL_MEM_OBJECT_IMAGE2D_ARRAY:
		return "image2d_array_t"
	case C.CL_MEM_OBJECT_IMAGE3D:
		return "image3d_t"
	}
	return ""
}
