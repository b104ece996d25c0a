//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

// A deviceContext is a context and one of its devices, for package builds to make programs in.
type deviceContext struct {
	context C.cl_context
	device  C.cl_device_id
}

// A driverProgram is one that the layer has made for itself, and that the host never sees.
type driverProgram struct {
	handle C.cl_program
	device C.cl_device_id
}

func errorOf(status C.cl_int) error {
	if status == C.CL_SUCCESS {
		return nil
	}
	return driver.Code(status)
}

// statusOf gives the driver's status in an error, or the other one if the error is not the driver's.
func statusOf(err error, other C.cl_int) C.cl_int {
	if code, ok := errors.AsType[driver.Code](err); ok {
		return C.cl_int(code)
	}
	if err == nil {
		return C.CL_SUCCESS
	}
	return other
}

func (t deviceContext) NewProgramFromIL(il []byte) (driverProgram, error) {
	var status C.cl_int
	handle := createFromIL(t.context, t.device, il, &status)
	return driverProgram{handle, t.device}, errorOf(status)
}

func createFromIL(c C.cl_context, d C.cl_device_id, il []byte, status *C.cl_int) C.cl_program {
	if !describe(d).OpenCL.AtLeast(2, 1) {
		return C.nextCreateProgramWithILKHR(c, unsafe.Pointer(&il[0]), C.size_t(len(il)), status)
	}
	return C.nextCreateProgramWithIL(c, unsafe.Pointer(&il[0]), C.size_t(len(il)), status)
}

func (t deviceContext) NewProgramFromSource(source string) (driverProgram, error) {
	handle, status := createFromText(t.context, source)
	return driverProgram{handle, t.device}, errorOf(status)
}

func createFromText(c C.cl_context, source string) (handle C.cl_program, status C.cl_int) {
	text := C.CString(source)
	defer C.free(unsafe.Pointer(text))
	texts := &text
	handle = C.nextCreateProgramWithSource(c, 1, texts, nil, &status)
	return handle, status
}

func (t deviceContext) NewProgramFromBinary(binary []byte) (driverProgram, error) {
	var status C.cl_int
	data, size, d := (*C.uchar)(C.CBytes(binary)), C.size_t(len(binary)), t.device
	defer C.free(unsafe.Pointer(data))
	list, devices := &data, &d
	handle := C.nextCreateProgramWithBinary(t.context, 1, devices, &size, list, nil, &status)
	return driverProgram{handle, d}, errorOf(status)
}

func (p driverProgram) Build(options string) error {
	return errorOf(buildByDriver(p.handle, []C.cl_device_id{p.device}, options))
}

func (p driverProgram) Compile(options string) error {
	return errorOf(compileByDriver(nil, p.handle, []C.cl_device_id{p.device}, options, nil))
}

func buildByDriver(handle C.cl_program, devices []C.cl_device_id, options string) C.cl_int {
	text := C.CString(options)
	defer C.free(unsafe.Pointer(text))
	return C.nextBuildProgram(handle, C.cl_uint(len(devices)), &devices[0], text, nil, nil)
}

func (p driverProgram) Log() string {
	return askText(buildInfo(p.handle, p.device, C.CL_PROGRAM_BUILD_LOG))
}

// Binary gives the driver room for every device's binary, since not all skip a place that is NULL.
func (p driverProgram) Binary() ([]byte, error) {
	sizes := ask[C.size_t](programInfo(p.handle, C.CL_PROGRAM_BINARY_SIZES))
	own := among(devicesOfProgram(p.handle), p.device)
	if own < 0 || own >= len(sizes) || slices.Max(sizes) == 0 {
		return nil, nil
	}
	places := make([]unsafe.Pointer, len(sizes))
	for i, size := range sizes {
		places[i] = C.malloc(size)
		defer C.free(places[i])
	}
	status := programInfo(p.handle, C.CL_PROGRAM_BINARIES)(query{size: C.size_t(len(places)) * wordSize, value: unsafe.Pointer(&places[0])})
	return slices.Clone(unsafe.Slice((*byte)(places[own]), sizes[own])), errorOf(status)
}

func (p driverProgram) Release() { C.nextReleaseProgram(p.handle) }

// wordSize is that of a handle or an address.
const wordSize = C.size_t(unsafe.Sizeof(uintptr(0)))

func programInfo(handle C.cl_program, name C.cl_program_info) func(query) C.cl_int {
	return func(q query) C.cl_int { return C.nextGetProgramInfo(handle, name, q.size, q.value, q.needed) }
}

func buildInfo(handle C.cl_program, d C.cl_device_id, name C.cl_program_build_info) func(query) C.cl_int {
	return func(q query) C.cl_int { return C.nextGetProgramBuildInfo(handle, d, name, q.size, q.value, q.needed) }
}

func devicesOfProgram(handle C.cl_program) []C.cl_device_id {
	return ask[C.cl_device_id](programInfo(handle, C.CL_PROGRAM_DEVICES))
}

func sourceOf(handle C.cl_program) string { return askText(programInfo(handle, C.CL_PROGRAM_SOURCE)) }
