//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"fmt"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
)

// kernel is one of a program that the layer built. It keeps the host's program alive, as the driver's kernel would.
type kernel struct {
	*descriptor.Kernel
	program                 *program
	softwarePipes, isSource bool
	references              atomic.Int64
}

var kernels registry[C.cl_kernel, kernel]

func kernelInfo(handle C.cl_kernel, name C.cl_kernel_info) func(query) C.cl_int {
	return func(q query) C.cl_int { return C.nextGetKernelInfo(handle, name, q.size, q.value, q.needed) }
}

// adopt notes a new kernel of p, whose mutex is held.
func (p *program) adopt(handle C.cl_kernel) {
	if handle == nil {
		return
	}
	described := p.description.Kernel(askText(kernelInfo(handle, C.CL_KERNEL_FUNCTION_NAME)))
	if described == nil {
		return // the driver has made it for a block
	}
	k := &kernel{Kernel: described, program: p, softwarePipes: p.description.Pipes == descriptor.SoftwarePipes, isSource: p.isSource}
	k.references.Store(1)
	p.kernels++
	goRetainProgram(p.handle)
	kernels.put(handle, k)
}

//export goCreateKernel
func goCreateKernel(handle C.cl_program, name *C.char, status *C.cl_int) C.cl_kernel {
	p := programs.get(handle)
	if p == nil {
		return C.nextCreateKernel(handle, name, status)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.isExecutable() {
		set(status, C.CL_INVALID_PROGRAM_EXECUTABLE)
		return nil
	}
	made := C.nextCreateKernel(p.built, name, status)
	p.adopt(made)
	return made
}

func (p *program) isExecutable() bool { return p.built != nil && p.status == C.CL_BUILD_SUCCESS }

//export goCreateKernelsInProgram
func goCreateKernelsInProgram(handle C.cl_program, room C.cl_uint, made *C.cl_kernel, count *C.cl_uint) C.cl_int {
	p := programs.get(handle)
	if p == nil {
		return C.nextCreateKernelsInProgram(handle, room, made, count)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.isExecutable() {
		return C.CL_INVALID_PROGRAM_EXECUTABLE
	}
	var n C.cl_uint
	status := C.nextCreateKernelsInProgram(p.built, room, made, &n)
	if status == C.CL_SUCCESS {
		handles, _ := list(made, n)
		for _, k := range handles {
			p.adopt(k)
		}
		set(count, n)
	}
	return status
}

//export goCloneKernel
func goCloneKernel(handle C.cl_kernel, status *C.cl_int) C.cl_kernel {
	made := C.nextCloneKernel(handle, status)
	if k := kernels.get(handle); k != nil {
		k.program.mutex.Lock()
		defer k.program.mutex.Unlock()
		k.program.adopt(made)
	}
	return made
}

//export goRetainKernel
func goRetainKernel(handle C.cl_kernel) C.cl_int {
	if k := kernels.get(handle); k != nil {
		k.references.Add(1)
	}
	return C.nextRetainKernel(handle)
}

//export goReleaseKernel
func goReleaseKernel(handle C.cl_kernel) C.cl_int {
	k := kernels.get(handle)
	if k == nil || k.references.Add(-1) > 0 {
		return C.nextReleaseKernel(handle)
	}
	kernels.remove(handle)
	status := C.nextReleaseKernel(handle)
	k.program.mutex.Lock()
	k.program.kernels--
	k.program.mutex.Unlock()
	goReleaseProgram(k.program.handle)
	return status
}

// goSetKernelArg makes the checks that the driver cannot, to which a software pipe is any buffer.
//
//export goSetKernelArg
func goSetKernelArg(handle C.cl_kernel, index C.cl_uint, size C.size_t, value unsafe.Pointer) C.cl_int {
	if k := kernels.get(handle); k != nil && k.softwarePipes && int(index) < len(k.Args) && k.Args[index].Kind == descriptor.Pipe {
		switch {
		case uintptr(size) != unsafe.Sizeof(C.cl_mem(nil)):
			return C.CL_INVALID_ARG_SIZE
		case value == nil:
			return C.CL_INVALID_ARG_VALUE
		}
		switch p := pipes.get(*(*C.cl_mem)(value)); {
		case p == nil:
			return C.CL_INVALID_MEM_OBJECT
		case int(p.packetSize) < k.Args[index].Type.Size:
			return C.CL_INVALID_ARG_VALUE // the kernel would write past the buffer's end
		}
	}
	return C.nextSetKernelArg(handle, index, size, value)
}

//export goGetKernelInfo
func goGetKernelInfo(handle C.cl_kernel, name C.cl_kernel_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	q := query{size, value, needed}
	if k := kernels.get(handle); k != nil {
		switch name {
		case C.CL_KERNEL_PROGRAM:
			return answer(q, k.program.handle)
		case C.CL_KERNEL_ATTRIBUTES:
			return q.text(k.attributes())
		}
	}
	return kernelInfo(handle, name)(q)
}

func (k *kernel) attributes() string {
	var all []string
	for i, size := range [...][3]int{k.ReqdWorkGroupSize, k.WorkGroupSizeHint} {
		if size[0] != 0 {
			all = append(all, fmt.Sprintf("%s(%d,%d,%d)", [...]string{"reqd_work_group_size", "work_group_size_hint"}[i], size[0], size[1], size[2]))
		}
	}
	if k.VecTypeHint != "" {
		all = append(all, "vec_type_hint("+k.VecTypeHint+")")
	}
	if k.ReqdSubGroupSize != 0 {
		all = append(all, fmt.Sprintf("intel_reqd_sub_group_size(%d)", k.ReqdSubGroupSize))
	}
	return strings.Join(all, " ")
}

var (
	addressQualifiers = [...]C.cl_kernel_arg_address_qualifier{
		descriptor.Private: C.CL_KERNEL_ARG_ADDRESS_PRIVATE, descriptor.Global: C.CL_KERNEL_ARG_ADDRESS_GLOBAL,
		descriptor.Constant: C.CL_KERNEL_ARG_ADDRESS_CONSTANT, descriptor.Local: C.CL_KERNEL_ARG_ADDRESS_LOCAL,
	}
	accessQualifiers = [...]C.cl_kernel_arg_access_qualifier{
		descriptor.NoAccess: C.CL_KERNEL_ARG_ACCESS_NONE, descriptor.ReadOnly: C.CL_KERNEL_ARG_ACCESS_READ_ONLY,
		descriptor.WriteOnly: C.CL_KERNEL_ARG_ACCESS_WRITE_ONLY, descriptor.ReadWrite: C.CL_KERNEL_ARG_ACCESS_READ_WRITE,
	}
)

//export goGetKernelArgInfo
func goGetKernelArgInfo(handle C.cl_kernel, index C.cl_uint, name C.cl_kernel_arg_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	q, k := query{size, value, needed}, kernels.get(handle)
	switch {
	case k == nil:
		return C.nextGetKernelArgInfo(handle, index, name, size, value, needed)
	case int(index) >= len(k.Args):
		return C.CL_INVALID_ARG_INDEX
	}
	switch arg := &k.Args[index]; name {
	case C.CL_KERNEL_ARG_NAME:
		return q.text(arg.Name)
	case C.CL_KERNEL_ARG_TYPE_NAME:
		return q.text(arg.TypeName)
	case C.CL_KERNEL_ARG_ADDRESS_QUALIFIER:
		return answer(q, addressQualifiers[arg.Space])
	case C.CL_KERNEL_ARG_ACCESS_QUALIFIER:
		return answer(q, accessQualifiers[arg.Access])
	case C.CL_KERNEL_ARG_TYPE_QUALIFIER:
		return answer(q, bitIf(arg.Const, C.CL_KERNEL_ARG_TYPE_CONST)|bitIf(arg.Restrict, C.CL_KERNEL_ARG_TYPE_RESTRICT)|
			bitIf(arg.Volatile, C.CL_KERNEL_ARG_TYPE_VOLATILE)|bitIf(arg.Kind == descriptor.Pipe, C.CL_KERNEL_ARG_TYPE_PIPE))
	}
	return C.CL_INVALID_VALUE
}

func bitIf(on bool, bit C.cl_kernel_arg_type_qualifier) C.cl_kernel_arg_type_qualifier {
	if on {
		return bit
	}
	return 0
}
