//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"cmp"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

type kernel struct {
	object
	impl    driver.Kernel
	program *program
	desc    *descriptor.Kernel
	limits  driver.KernelLimits
	args    []argument
}

func (*kernel) invalid() C.cl_int { return C.CL_INVALID_KERNEL }

// newKernel makes a kernel of a program whose lock is held.
func (c *call) newKernel(p *program, name string, status *C.cl_int) (*kernel, C.cl_kernel) {
	k := &kernel{program: p}
	var err error
	if c.ok() {
		k.impl, err = p.built.NewKernel(name)
		c.fail(err)
	}
	if c.ok() {
		k.limits, err = k.impl.Limits()
		c.fail(err)
	}
	if c.ok() {
		k.desc = p.desc.Kernel(name)
		k.args = make([]argument, len(k.desc.Args))
		p.kernels.Add(1)
		k.farewells = []func(){func() { p.kernels.Add(-1) }}
	}
	return k, C.cl_kernel(publish(c, k, p.context, status, &p.object))
}

// executable finds a program that has been built, and locks it.
func (c *call) executable(handle C.cl_program) *program {
	p := find[program](c, handle)
	p.mu.Lock()
	c.refuse(p.built == nil, C.CL_INVALID_PROGRAM_EXECUTABLE)
	return p
}

//export goCreateKernel
func goCreateKernel(handle C.cl_program, name *C.char, status *C.cl_int) C.cl_kernel {
	var c call
	p := c.executable(handle)
	defer p.mu.Unlock()
	c.refuse(name == nil, C.CL_INVALID_VALUE)
	_, made := c.newKernel(p, C.GoString(name), status)
	return made
}

//export goCreateKernelsInProgram
func goCreateKernelsInProgram(handle C.cl_program, room C.cl_uint, to *C.cl_kernel, count *C.cl_uint) C.cl_int {
	var c call
	p := c.executable(handle)
	defer p.mu.Unlock()
	if c.refuse(c.ok() && to != nil && int(room) < len(p.desc.Kernels), C.CL_INVALID_VALUE); !c.ok() {
		return c.code
	}
	for i := 0; to != nil && i < len(p.desc.Kernels); i++ {
		_, unsafe.Slice(to, room)[i] = c.newKernel(p, p.desc.Kernels[i].Name, nil)
	}
	capi.Set(count, C.cl_uint(len(p.desc.Kernels)))
	return c.code
}

//export goCloneKernel
func goCloneKernel(handle C.cl_kernel, status *C.cl_int) C.cl_kernel {
	var c call
	original := find[kernel](&c, handle)
	if capi.Set(status, c.code); !c.ok() {
		return nil
	}
	// The original keeps its program from being built again.
	k, made := c.newKernel(original.program, original.desc.Name, status)
	copy(k.args, original.arguments())
	return made
}

//export goRetainKernel
func goRetainKernel(handle C.cl_kernel) C.cl_int { return retain[kernel](handle) }

//export goReleaseKernel
func goReleaseKernel(handle C.cl_kernel) C.cl_int { return release[kernel](handle) }

//export goGetKernelInfo
func goGetKernelInfo(handle C.cl_kernel, name C.cl_kernel_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	k := find[kernel](&c, handle)
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_KERNEL_FUNCTION_NAME:
			return capi.Text(k.desc.Name)
		case C.CL_KERNEL_NUM_ARGS:
			return word(len(k.args))
		case C.CL_KERNEL_REFERENCE_COUNT:
			return k.referenceCount()
		case C.CL_KERNEL_CONTEXT:
			return k.context.asAnswer()
		case C.CL_KERNEL_PROGRAM:
			return k.program.asAnswer()
		case C.CL_KERNEL_ATTRIBUTES:
			return capi.Text(capi.Attributes(k.desc))
		}
		return nil
	})
}

//export goGetKernelArgInfo
func goGetKernelArgInfo(handle C.cl_kernel, index C.cl_uint, name C.cl_kernel_arg_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	k := find[kernel](&c, handle)
	c.refuse(int(index) >= len(k.args), C.CL_INVALID_ARG_INDEX)
	c.refuse(c.ok() && k.program.built.IsForeign(), C.CL_KERNEL_ARG_INFO_NOT_AVAILABLE)
	return c.reply(size, value, needed, func() []byte { return capi.ArgInfo(&k.desc.Args[index], uint32(name)) })
}

// kernelOn finds a kernel for a query about a device, which may be left out since there is only one.
func (c *call) kernelOn(handle C.cl_kernel, d C.cl_device_id) *kernel {
	k := find[kernel](c, handle)
	if d != nil {
		c.checkDevice(d)
	}
	return k
}

//export goGetKernelWorkGroupInfo
func goGetKernelWorkGroupInfo(handle C.cl_kernel, d C.cl_device_id, name C.cl_kernel_work_group_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	k := c.kernelOn(handle, d)
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_KERNEL_WORK_GROUP_SIZE:
			return sizes(k.limits.WorkGroupSize)
		case C.CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
			return sizes(k.desc.ReqdWorkGroupSize[:]...)
		case C.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
			return sizes(k.limits.PreferredMultiple)
		case C.CL_KERNEL_PRIVATE_MEM_SIZE:
			return capi.Values(C.cl_ulong(k.limits.PrivateMemory))
		case C.CL_KERNEL_LOCAL_MEM_SIZE:
			total := k.limits.LocalMemory
			for _, arg := range k.arguments() {
				total += arg.Local
			}
			return capi.Values(C.cl_ulong(total))
		}
		return nil
	})
}

//export goGetKernelSubGroupInfo
func goGetKernelSubGroupInfo(handle C.cl_kernel, d C.cl_device_id, name C.cl_kernel_sub_group_info, inputSize C.size_t, first unsafe.Pointer,
	size C.size_t, value unsafe.Pointer, needed *C.size_t,
) C.cl_int {
	const compileSubGroupSize, sizeT = 0x410A, C.sizeof_size_t // the first is of cl_intel_required_subgroup_size
	var c call
	k := c.kernelOn(handle, d)
	// A size of a work-group, or a number of sub-groups.
	input := 1
	if name == C.CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE || name == C.CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE || name == C.CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT {
		c.refuse(inputSize%sizeT != 0 || inputSize > 3*sizeT, C.CL_INVALID_VALUE)
		for _, n := range list(&c, (*C.size_t)(first), C.cl_uint(min(inputSize/sizeT, 3))) {
			input *= min(number(n), k.limits.WorkGroupSize+1)
		}
	}
	return c.reply(size, value, needed, func() []byte {
		// The simulator prefers work-groups that are whole sub-groups.
		switch width := k.limits.PreferredMultiple; name {
		case C.CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
			return sizes(width)
		case C.CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
			return sizes((input + width - 1) / width)
		case C.CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
			local := []int{input * width, 1, 1}
			if local[0] == 0 || local[0] > k.limits.WorkGroupSize {
				clear(local)
			}
			return sizes(local[:cmp.Or(min(size/sizeT, 3), 3)]...)
		case C.CL_KERNEL_MAX_NUM_SUB_GROUPS:
			return sizes(k.limits.WorkGroupSize / width)
		case C.CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
			return sizes(0)
		case compileSubGroupSize:
			return sizes(k.desc.ReqdSubGroupSize)
		}
		return nil
	})
}
