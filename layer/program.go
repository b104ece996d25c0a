//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/spirv"
)

// program is one that the host made from source, or linked from such programs.
type program struct {
	handle  C.cl_program
	context C.cl_context
	// isLinked marks the result of clLinkProgram, whose handle has only a placeholder for source.
	isLinked bool
	// references counts the host's, and one for each kernel.
	references atomic.Int64

	mutex   sync.Mutex
	kernels int
	build
}

// build is the outcome of the last clBuildProgram, clCompileProgram or clLinkProgram.
type build struct {
	devices      []C.cl_device_id
	status       C.cl_build_status
	binaryType   C.cl_program_binary_type
	options, log string
	// built is the driver's program for what oclcc made, which description describes.
	built       C.cl_program
	description *descriptor.Module
	// isSource says that the driver was given portable source, in which a sub-group is one work-item.
	isSource bool
	// objects are the contents of a compiled object or a library.
	objects []object
}

var programs registry[C.cl_program, program]

func track(handle C.cl_program, c C.cl_context) *program {
	p := &program{handle: handle, context: c, build: build{status: C.CL_BUILD_NONE}}
	p.references.Store(1)
	programs.put(handle, p)
	return p
}

//export goCreateProgramWithSource
func goCreateProgramWithSource(c C.cl_context, count C.cl_uint, texts **C.char, sizes *C.size_t, status *C.cl_int) C.cl_program {
	handle := C.nextCreateProgramWithSource(c, count, texts, sizes, status)
	if handle != nil {
		track(handle, c)
	}
	return handle
}

// goCreateProgramWithIL refuses a module with SPIR-V's pipe instructions where pipes are buffers: PoCL would crash on it.
//
//export goCreateProgramWithIL
func goCreateProgramWithIL(c C.cl_context, il unsafe.Pointer, size C.size_t, status *C.cl_int) C.cl_program {
	if devices := devicesOf(c); len(devices) > 0 && il != nil && hasSoftwarePipes(commonTo(devices)) {
		if m, err := spirv.Read(unsafe.Slice((*byte)(il), size)); err == nil && m.Has(spirv.CapabilityPipes) {
			set(status, C.CL_INVALID_VALUE)
			return nil
		}
	}
	return C.nextCreateProgramWithIL(c, il, size, status)
}

//export goRetainProgram
func goRetainProgram(handle C.cl_program) C.cl_int {
	if p := programs.get(handle); p != nil {
		p.references.Add(1)
	}
	return C.nextRetainProgram(handle)
}

//export goReleaseProgram
func goReleaseProgram(handle C.cl_program) C.cl_int {
	if p := programs.get(handle); p != nil && p.references.Add(-1) == 0 {
		programs.remove(handle)
		p.replace(build{})
	}
	return C.nextReleaseProgram(handle)
}

// replace makes b the program's outcome, and lets go of the earlier one.
func (p *program) replace(b build) {
	p.mutex.Lock()
	earlier := p.built
	p.build = b
	p.mutex.Unlock()
	if earlier != nil {
		C.nextReleaseProgram(earlier)
	}
}

func programInfo(handle C.cl_program, name C.cl_program_info) func(query) C.cl_int {
	return func(q query) C.cl_int { return C.nextGetProgramInfo(handle, name, q.size, q.value, q.needed) }
}

func buildInfo(handle C.cl_program, d C.cl_device_id, name C.cl_program_build_info) func(query) C.cl_int {
	return func(q query) C.cl_int { return C.nextGetProgramBuildInfo(handle, d, name, q.size, q.value, q.needed) }
}

//export goGetProgramInfo
func goGetProgramInfo(handle C.cl_program, name C.cl_program_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	q, p := query{size, value, needed}, programs.get(handle)
	if p == nil {
		return programInfo(handle, name)(q)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch name {
	case C.CL_PROGRAM_SOURCE:
		if p.isLinked {
			return q.text("")
		}
	case C.CL_PROGRAM_REFERENCE_COUNT, C.CL_PROGRAM_CONTEXT, C.CL_PROGRAM_IL:
	case C.CL_PROGRAM_NUM_KERNELS, C.CL_PROGRAM_KERNEL_NAMES:
		if p.built == nil {
			return C.CL_INVALID_PROGRAM_EXECUTABLE
		}
		handle = p.built
	default:
		if p.built != nil {
			handle = p.built
		}
	}
	return programInfo(handle, name)(q)
}

//export goGetProgramBuildInfo
func goGetProgramBuildInfo(handle C.cl_program, d C.cl_device_id, name C.cl_program_build_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	q, p := query{size, value, needed}, programs.get(handle)
	if p == nil {
		return buildInfo(handle, d, name)(q)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if slices.Contains(p.devices, d) {
		switch name {
		case C.CL_PROGRAM_BUILD_STATUS:
			return answer(q, p.status)
		case C.CL_PROGRAM_BUILD_OPTIONS:
			return q.text(p.options)
		case C.CL_PROGRAM_BUILD_LOG:
			return q.text(p.log)
		case C.CL_PROGRAM_BINARY_TYPE:
			return answer(q, p.binaryType)
		}
		if p.built != nil {
			handle = p.built
		}
	}
	return buildInfo(handle, d, name)(q)
}
