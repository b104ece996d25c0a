//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"strings"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
)

//export goGetProgramInfo
func goGetProgramInfo(handle C.cl_program, name C.cl_program_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	q := query{size, value, needed}
	if p := programs.get(handle); p != nil && p.origin == fromIL && name == C.CL_PROGRAM_IL {
		return q.bytes(p.il)
	}
	p := ownProgram(handle)
	if p == nil {
		return programInfo(handle, name)(q)
	}
	switch name {
	case C.CL_PROGRAM_SOURCE:
		if p.origin != fromSource {
			return q.text("")
		}
	case C.CL_PROGRAM_REFERENCE_COUNT, C.CL_PROGRAM_CONTEXT, C.CL_PROGRAM_IL:
	case C.CL_PROGRAM_NUM_DEVICES:
		return answer(q, C.cl_uint(len(p.devices)))
	case C.CL_PROGRAM_DEVICES:
		return answer(q, p.devices...)
	case C.CL_PROGRAM_BINARY_SIZES, C.CL_PROGRAM_BINARIES:
		return p.binaries(name, q)
	default:
		if built := executablesOf(p.outcomes()); built != nil {
			return built[0].info(name, q)
		}
		if name == C.CL_PROGRAM_NUM_KERNELS || name == C.CL_PROGRAM_KERNEL_NAMES {
			return C.CL_INVALID_PROGRAM_EXECUTABLE
		}
	}
	return programInfo(handle, name)(q)
}

func executablesOf(outcomes []build) (built []*executable) {
	for _, b := range outcomes {
		if b.executable != nil {
			built = append(built, b.executable)
		}
	}
	return built
}

func (e *executable) info(name C.cl_program_info, q query) C.cl_int {
	switch name {
	case C.CL_PROGRAM_NUM_KERNELS:
		return answer(q, C.size_t(len(e.description.Kernels)))
	case C.CL_PROGRAM_KERNEL_NAMES:
		return q.text(strings.Join(e.description.KernelNames(), ";"))
	}
	return e.askWhole(func(whole driverProgram) C.cl_int { return programInfo(whole.handle, name)(q) })
}

// binaries answers with their sizes, or fills the places that the host has given.
func (p *program) binaries(name C.cl_program_info, q query) C.cl_int {
	outcomes := p.outcomes()
	// Both answers have a word for each device.
	length := C.size_t(len(outcomes)) * wordSize
	if q.value != nil && q.size < length {
		return C.CL_INVALID_VALUE
	}
	for i := 0; q.value != nil && i < len(outcomes); i++ {
		place := unsafe.Add(q.value, C.size_t(i)*wordSize)
		if name == C.CL_PROGRAM_BINARIES && *(**byte)(place) == nil {
			continue
		}
		binary, status := outcomes[i].binary()
		switch {
		case status != C.CL_SUCCESS:
			return status
		case name == C.CL_PROGRAM_BINARIES:
			copy(unsafe.Slice(*(**byte)(place), len(binary)), binary)
		default:
			*(*C.size_t)(place) = C.size_t(len(binary))
		}
	}
	capi.Set(q.needed, length)
	return C.CL_SUCCESS
}

func (b *build) binary() ([]byte, C.cl_int) {
	switch {
	case b.executable != nil:
		return b.executable.binary()
	case b.objects != nil:
		return b.objects.Binary(), C.CL_SUCCESS
	}
	return nil, C.CL_SUCCESS
}

func (b *build) binaryType() C.cl_program_binary_type {
	switch {
	case b.executable != nil:
		return C.CL_PROGRAM_BINARY_TYPE_EXECUTABLE
	case b.objects == nil:
		return C.CL_PROGRAM_BINARY_TYPE_NONE
	case b.objects.IsLibrary:
		return C.CL_PROGRAM_BINARY_TYPE_LIBRARY
	}
	return C.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
}

//export goGetProgramBuildInfo
func goGetProgramBuildInfo(handle C.cl_program, d C.cl_device_id, name C.cl_program_build_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	q, p, ofDriver := query{size, value, needed}, programs.get(handle), buildInfo(handle, d, name)
	if p == nil {
		return ofDriver(q)
	}
	i := among(p.devices, d)
	if i < 0 {
		// Some drivers take NULL for the only device.
		if status := buildInfo(handle, d, C.CL_PROGRAM_BUILD_STATUS)(query{needed: new(C.size_t)}); status != C.CL_SUCCESS {
			return status
		}
		if i = 0; d != nil {
			return C.CL_INVALID_DEVICE
		}
	}
	b := p.outcomes()[i]
	if ownProgram(handle) == nil {
		if name == C.CL_PROGRAM_BUILD_LOG && b.log != "" {
			return q.text(b.log + askText(ofDriver))
		}
		return ofDriver(q)
	}
	switch name {
	case C.CL_PROGRAM_BUILD_STATUS:
		return answer(q, b.status)
	case C.CL_PROGRAM_BUILD_OPTIONS:
		return q.text(b.options)
	case C.CL_PROGRAM_BINARY_TYPE:
		return answer(q, b.binaryType())
	case C.CL_PROGRAM_BUILD_LOG:
		return q.text(b.log + b.executable.laterLog())
	}
	if b.executable == nil {
		return ofDriver(q)
	}
	return b.executable.askWhole(func(whole driverProgram) C.cl_int { return buildInfo(whole.handle, d, name)(q) })
}
