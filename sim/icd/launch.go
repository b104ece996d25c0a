//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

// An argument is what the host last set for a parameter.
type argument struct {
	driver.Arg
	isSet bool
	// object is the memory or sampler. The kernel is not one of its users.
	object *object
}

func (k *kernel) arguments() []argument {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Clone(k.args)
}

// setArgument stores what convert makes for a parameter.
func setArgument(handle C.cl_kernel, index C.cl_uint, convert func(*call, *kernel, descriptor.Arg) argument) C.cl_int {
	var c call
	k := find[kernel](&c, handle)
	if c.refuse(int(index) >= len(k.args), C.CL_INVALID_ARG_INDEX); !c.ok() {
		return c.code
	}
	parameter := k.desc.Args[index]
	if parameter.Kind == descriptor.Pipe && k.program.desc.Pipes == descriptor.SoftwarePipes {
		parameter.Kind = descriptor.Pointer
	}
	if arg := convert(&c, k, parameter); c.ok() {
		k.mu.Lock()
		defer k.mu.Unlock()
		arg.isSet = true
		k.args[index] = arg
	}
	return c.code
}

//export goSetKernelArg
func goSetKernelArg(handle C.cl_kernel, index C.cl_uint, size C.size_t, value unsafe.Pointer) C.cl_int {
	return setArgument(handle, index, func(c *call, _ *kernel, parameter descriptor.Arg) (arg argument) {
		switch {
		case parameter.Space == descriptor.Local:
			c.refuse(value != nil, C.CL_INVALID_ARG_VALUE)
			c.refuse(size == 0, C.CL_INVALID_ARG_SIZE)
			arg.Local = number(size)
		case parameter.Kind == descriptor.Value:
			c.refuse(value == nil, C.CL_INVALID_ARG_VALUE)
			c.refuse(number(size) != parameter.Size, C.CL_INVALID_ARG_SIZE)
			arg.Value = bytes.Clone(c.hostBytes(value, parameter.Size))
		default:
			c.refuse(value == nil && parameter.Kind == descriptor.Sampler, C.CL_INVALID_SAMPLER)
			c.refuse(value == nil && parameter.Kind != descriptor.Pointer, C.CL_INVALID_ARG_VALUE)
			if c.refuse(size != C.sizeof_cl_mem, C.CL_INVALID_ARG_SIZE); c.ok() && value != nil {
				arg = c.objectArgument(&parameter, value)
			}
		}
		return arg
	})
}

func (c *call) objectArgument(parameter *descriptor.Arg, value unsafe.Pointer) argument {
	if parameter.Kind == descriptor.Sampler {
		s := find[sampler](c, *(*C.cl_sampler)(value))
		return argument{Arg: driver.Arg{Object: s.impl}, object: &s.object}
	}
	handle := *(*C.cl_mem)(value)
	if handle == nil && parameter.Kind == descriptor.Pointer {
		return argument{}
	}
	m := find[memory](c, handle)
	switch parameter.Kind {
	case descriptor.Image:
		c.refuse(!isImage(m.kind), C.CL_INVALID_MEM_OBJECT)
		c.refuse(m.flags&C.CL_MEM_READ_ONLY != 0 && parameter.Access == descriptor.WriteOnly ||
			m.flags&C.CL_MEM_WRITE_ONLY != 0 && parameter.Access == descriptor.ReadOnly, C.CL_INVALID_ARG_VALUE)
	case descriptor.Pipe:
		c.refuse(m.kind != C.CL_MEM_OBJECT_PIPE, C.CL_INVALID_MEM_OBJECT)
	default:
		c.refuse(m.kind != C.CL_MEM_OBJECT_BUFFER, C.CL_INVALID_MEM_OBJECT)
	}
	return argument{Arg: driver.Arg{Object: m.impl}, object: &m.object}
}

//export goSetKernelArgSVMPointer
func goSetKernelArgSVMPointer(handle C.cl_kernel, index C.cl_uint, address unsafe.Pointer) C.cl_int {
	return setArgument(handle, index, func(c *call, _ *kernel, parameter descriptor.Arg) argument {
		c.refuse(parameter.Kind != descriptor.Pointer || parameter.Space == descriptor.Local, C.CL_INVALID_ARG_VALUE)
		return argument{Arg: driver.Arg{Address: uintptr(address)}}
	})
}

// goSetKernelExecInfo only checks, since a kernel reaches all of its context's shared memory.
//
//export goSetKernelExecInfo
func goSetKernelExecInfo(handle C.cl_kernel, name C.cl_kernel_exec_info, size C.size_t, value unsafe.Pointer) C.cl_int {
	var c call
	find[kernel](&c, handle)
	if name == C.CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM {
		c.refuse(value == nil || size != C.sizeof_cl_bool, C.CL_INVALID_VALUE)
		c.refuse(c.ok() && *(*C.cl_bool)(value) != C.CL_FALSE, C.CL_INVALID_OPERATION)
	} else {
		c.refuse(name != C.CL_KERNEL_EXEC_INFO_SVM_PTRS || value == nil && size > 0 || uintptr(size)%unsafe.Sizeof(value) != 0, C.CL_INVALID_VALUE)
	}
	return c.code
}

func (c *command) launch(handle C.cl_kernel, dimensions C.cl_uint, offset, global, local *C.size_t) C.cl_int {
	k := find[kernel](&c.call, handle)
	c.use(&k.object)
	if c.refuse(dimensions < 1 || dimensions > 3, C.CL_INVALID_WORK_DIMENSION); !c.ok() {
		return c.code
	}
	l := &driver.Launch{Kernel: k.impl, Dimensions: int(dimensions)}
	for _, arg := range k.arguments() {
		c.refuse(!arg.isSet, C.CL_INVALID_KERNEL_ARGS)
		if arg.object != nil {
			c.refuse(arg.object.users.Load() == 0, C.CL_INVALID_MEM_OBJECT)
			c.use(arg.object)
		}
		l.Args = append(l.Args, arg.Arg)
	}
	read := func(first *C.size_t) (to [3]int) {
		values, _ := capi.List(first, dimensions)
		for i, n := range values {
			to[i] = int(n)
		}
		return to
	}
	l.Offset, l.Global, l.Local = read(offset), read(global), read(local)
	for i := range dimensions {
		c.refuse(uint(l.Offset[i])+uint(l.Global[i]) < uint(l.Offset[i]), C.CL_INVALID_GLOBAL_OFFSET)
		c.refuse(l.Global[i] < 0, C.CL_INVALID_GLOBAL_WORK_SIZE)
	}
	if slices.Contains(l.Global[:dimensions], 0) {
		return c.nothing()
	}
	c.refuse(local != nil && slices.Min(l.Local[:dimensions]) <= 0, C.CL_INVALID_WORK_GROUP_SIZE)
	return c.enqueue(l)
}

//export goEnqueueNDRangeKernel
func goEnqueueNDRangeKernel(q C.cl_command_queue, handle C.cl_kernel, dimensions C.cl_uint, offset, global, local *C.size_t, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	return begin(q, C.CL_COMMAND_NDRANGE_KERNEL, count, wait, made).launch(handle, dimensions, offset, global, local)
}

//export goEnqueueTask
func goEnqueueTask(q C.cl_command_queue, handle C.cl_kernel, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	one := C.size_t(1)
	return begin(q, C.CL_COMMAND_TASK, count, wait, made).launch(handle, 1, nil, &one, &one)
}
