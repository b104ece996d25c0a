//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
)

// suppliedSubGroupSize gives the size of a kernel's sub-groups, or 0 if they are the driver's own. The description is nil
// for a kernel that the layer did not compile.
func suppliedSubGroupSize(handle C.cl_kernel, description *descriptor.Module) C.size_t {
	devices := devicesOf(askOne[C.cl_context](func(q query) C.cl_int {
		return C.nextGetKernelInfo(handle, C.CL_KERNEL_CONTEXT, q.size, q.value, q.needed)
	}))
	if len(devices) == 0 {
		return 0
	}
	if description == nil {
		description = withSubGroupPipes(handle)
	}
	t := targetFor(commonTo(devices))
	// A kernel from a binary has the warps that the layer reports for its device.
	if t == nil || description == nil && t.SubGroupSize != target.WarpSize {
		return 0
	}
	if description != nil {
		t.SuitProgram(description)
	}
	if !t.Supplies(target.Subgroups) {
		return 0
	}
	return C.size_t(t.SubGroupSize)
}

// withSubGroupPipes gives the description in the module of a driver's kernel, if that reserves software pipes by
// sub-group. It asks the driver, since the host may have released the program.
func withSubGroupPipes(handle C.cl_kernel) *descriptor.Module {
	owner := askOne[C.cl_program](func(q query) C.cl_int {
		return C.nextGetKernelInfo(handle, C.CL_KERNEL_PROGRAM, q.size, q.value, q.needed)
	})
	if m, err := spirv.Read(ask[byte](programInfo(owner, C.CL_PROGRAM_IL))); err == nil {
		if d, _ := descriptor.Decode(m.Strings); d != nil && d.Pipes == descriptor.SoftwarePipes && d.SubGroupPipes {
			return d
		}
	}
	return nil
}

// A subGroupQuery is the arguments of clGetKernelSubGroupInfo that follow the kernel.
type subGroupQuery struct {
	device    C.cl_device_id
	name      C.cl_kernel_sub_group_info
	inputSize C.size_t
	input     unsafe.Pointer
	query
}

//export goGetKernelSubGroupInfo
func goGetKernelSubGroupInfo(handle C.cl_kernel, d C.cl_device_id, name C.cl_kernel_sub_group_info,
	inputSize C.size_t, input unsafe.Pointer, size C.size_t, value unsafe.Pointer, needed *C.size_t,
) C.cl_int {
	return subGroupQuery{d, name, inputSize, input, query{size, value, needed}}.of(handle, func(k C.cl_kernel) C.cl_int {
		return C.nextGetKernelSubGroupInfo(k, d, name, inputSize, input, size, value, needed)
	})
}

// goGetKernelSubGroupInfoKHR keeps to its own entry, since a driver from before OpenCL 2.1 has no other.
//
//export goGetKernelSubGroupInfoKHR
func goGetKernelSubGroupInfoKHR(handle C.cl_kernel, d C.cl_device_id, name C.cl_kernel_sub_group_info,
	inputSize C.size_t, input unsafe.Pointer, size C.size_t, value unsafe.Pointer, needed *C.size_t,
) C.cl_int {
	return subGroupQuery{d, name, inputSize, input, query{size, value, needed}}.of(handle, func(k C.cl_kernel) C.cl_int {
		return C.nextGetKernelSubGroupInfoKHR(k, d, name, inputSize, input, size, value, needed)
	})
}

// of answers for a stand-in or a driver's kernel.
func (s subGroupQuery) of(handle C.cl_kernel, driver func(C.cl_kernel) C.cl_int) C.cl_int {
	answer := func(handle C.cl_kernel, description *descriptor.Module) C.cl_int {
		if lanes := suppliedSubGroupSize(handle, description); lanes != 0 {
			return s.supply(handle, lanes)
		}
		return driver(handle)
	}
	k := kernels.get(handle)
	if k == nil {
		return answer(handle, nil)
	}
	return k.ask(s.device, func(in *instance) C.cl_int {
		if in.isOriginal {
			return answer(in.handle, nil)
		}
		return answer(in.handle, in.description)
	})
}

func (s subGroupQuery) supply(handle C.cl_kernel, lanes C.size_t) C.cl_int {
	name, q := s.name, s.query
	largest := ask[C.size_t](func(q query) C.cl_int {
		return C.nextGetKernelWorkGroupInfo(handle, s.device, C.CL_KERNEL_WORK_GROUP_SIZE, q.size, q.value, q.needed)
	})
	given, agree := capi.List((*C.size_t)(s.input), s.inputSize/wordSize)
	switch {
	case largest == nil:
		return C.CL_INVALID_DEVICE
	case name == C.CL_KERNEL_MAX_NUM_SUB_GROUPS:
		return answer(q, (largest[0]+lanes-1)/lanes)
	case name == C.CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
		return answer[C.size_t](q, 0)
	case !agree || given == nil || len(given) > 3 || s.inputSize%wordSize != 0:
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
		return answer(q, local[:min(max(q.size/wordSize, 1), 3)]...)
	}
	return C.CL_INVALID_VALUE
}
