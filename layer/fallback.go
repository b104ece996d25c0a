//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"slices"
	"time"
	"unsafe"

	"github.com/oclcc/oclcc/internal/builds"
	"github.com/oclcc/oclcc/internal/clbuild"
)

// fallbackVariable is a C string, as formVariable is.
var fallbackVariable = C.CString("OCLCC_FALLBACK")

// mayFallBack reports whether the driver's compiler may have what oclcc cannot compile.
func mayFallBack() bool { return C.GoString(C.getenv(fallbackVariable)) != "0" }

const fallbackNote = "oclcc: note: the driver's own compiler built this program instead\n"

func fallbackRecord(step string) builds.Record {
	return builds.Record{Step: step, Compiler: "driver", Form: "original", Cache: "none", Start: time.Now()}
}

// fallBack has the driver do a job that oclcc has failed at. If it succeeds, the program is the driver's from then on.
func (p *program) fallBack(j job, devices []C.cl_device_id) C.cl_int {
	record := fallbackRecord(j.step)
	status := j.byDriver(devices)
	record.Err = errorOf(status)
	record.Write()
	for i, b := range p.outcomes() {
		switch d := p.devices[i]; {
		case slices.Contains(devices, d) && status == C.CL_SUCCESS:
			b.log += fallbackNote
		case slices.Contains(devices, d):
			b.status, b.log = C.CL_BUILD_ERROR, b.log+driversLog(p.handle, d)
		case status == C.CL_SUCCESS && b.byDriver != nil:
			// One kernel serves all the devices, so the driver must have their builds too. It keeps their statuses.
			b.byDriver(p.devices[i : i+1])
		default:
			continue
		}
		b.executable, b.objects = nil, nil
		p.replace(p.devices[i:i+1], []build{b})
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.isDrivers = status == C.CL_SUCCESS
	return status
}

// driversLog is what follows oclcc's messages when both compilers refuse.
func driversLog(handle C.cl_program, d C.cl_device_id) string {
	if log := (driverProgram{handle, d}).Log(); log != "" {
		return "oclcc: note: the driver's own compiler refused it too:\n" + log
	}
	return ""
}

// compileByDriver is clCompileProgram.
func compileByDriver(c C.cl_context, handle C.cl_program, devices []C.cl_device_id, options string, headers []clbuild.Header) C.cl_int {
	var handles []C.cl_program
	var names []*C.char
	for _, h := range headers {
		header, status := createFromText(c, string(h.Source)+"\n")
		if header == nil {
			return status
		}
		defer C.nextReleaseProgram(header)
		name := C.CString(h.Name)
		defer C.free(unsafe.Pointer(name))
		handles, names = append(handles, header), append(names, name)
	}
	text := C.CString(options)
	defer C.free(unsafe.Pointer(text))
	firstHandle, firstName := unsafe.SliceData(handles), unsafe.SliceData(names)
	return C.nextCompileProgram(handle, C.cl_uint(len(devices)), &devices[0], text, C.cl_uint(len(headers)), firstHandle, firstName, nil, nil)
}

// linkByDriver is clLinkProgram, of objects that the driver first compiles again and of its own programs.
func linkByDriver(c C.cl_context, devices []C.cl_device_id, options string, objects []clbuild.Object, others []C.cl_program) (linked C.cl_program, status C.cl_int) {
	var inputs []C.cl_program
	for _, o := range objects {
		handle, status := createFromText(c, string(o.Source)+"\n")
		if handle == nil {
			return nil, status
		}
		defer C.nextReleaseProgram(handle)
		if compileByDriver(c, handle, devices, o.Options, o.Headers) != C.CL_SUCCESS {
			return nil, C.CL_LINK_PROGRAM_FAILURE
		}
		inputs = append(inputs, handle)
	}
	inputs = append(inputs, others...)
	text := C.CString(options)
	defer C.free(unsafe.Pointer(text))
	linked = C.nextLinkProgram(c, C.cl_uint(len(devices)), &devices[0], text, C.cl_uint(len(inputs)), &inputs[0], nil, nil, &status)
	return linked, status
}
