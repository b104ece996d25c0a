//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"unsafe"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/forms"
	"github.com/oclcc/oclcc/spirv"
)

// job is a clBuildProgram, clCompileProgram or clLinkProgram in progress.
type job struct {
	build
	context  C.cl_context
	settings oclcc.Options
	form     device.Form
	forced   bool
	// vendorOptions go to the driver as they are.
	vendorOptions []string
}

// request holds the arguments that the three calls share.
type request struct {
	count   C.cl_uint
	devices *C.cl_device_id
	options *C.char
	done    C.program_callback
	data    unsafe.Pointer
}

// newJob checks a request's arguments.
func newJob(c C.cl_context, r request) (*job, C.cl_int) {
	devices, agree := list(r.devices, r.count)
	all := devicesOf(c)
	switch {
	case len(all) == 0:
		return nil, C.CL_INVALID_CONTEXT
	case !agree || r.done == nil && r.data != nil:
		return nil, C.CL_INVALID_VALUE
	case slices.ContainsFunc(devices, func(d C.cl_device_id) bool { return !slices.Contains(all, d) }):
		return nil, C.CL_INVALID_DEVICE
	case devices == nil:
		devices = all
	}
	return &job{context: c, build: build{devices: devices, status: C.CL_BUILD_ERROR, options: C.GoString(r.options)}}, C.CL_SUCCESS
}

// readOptions reports whether the options are valid.
func (j *job) readOptions() bool {
	var err error
	if j.form, j.forced, err = formOf(commonTo(devicesOf(j.context))); err != nil {
		return j.note(nil, err)
	}
	if j.settings, err = oclcc.ParseOptions(j.options); err != nil {
		return j.note(nil, err)
	}
	for word := range strings.FieldsSeq(j.options) {
		if strings.HasPrefix(word, "-cl-nv-") || strings.HasPrefix(word, "-cl-intel-") {
			j.vendorOptions = append(j.vendorOptions, word)
		}
	}
	if j.settings.Std == "" {
		j.settings.Std = "CL1.2" // as a driver would
	}
	j.settings.Device = commonTo(j.devices)
	j.settings = forms.Apply(j.settings, j.form)
	return true
}

// note adds the compiler's messages to the log, and reports whether it succeeded.
func (j *job) note(p *oclcc.Program, err error) bool {
	var failure *oclcc.Error
	switch {
	case err == nil:
		j.log += diag.Printer{}.Format(p.Diagnostics)
	case errors.As(err, &failure):
		j.log += failure.Error() + "\n"
	default:
		j.log += "oclcc: error: " + err.Error() + "\n"
	}
	return err == nil
}

// makeExecutable compiles and links the inputs, has the driver build the result, and reports whether all went well.
func (j *job) makeExecutable(fsys fs.FS, inputs ...oclcc.Input) bool {
	j.settings.Library = false
	compiled, err := forms.Compile(context.Background(), fsys, j.settings, j.form, func(m *descriptor.Module) device.Form {
		if j.forced {
			return j.form
		}
		return j.settings.Device.FormFor(j.form, m)
	}, inputs...)
	if !j.note(compiled, err) {
		return false
	}
	built := j.handOver(compiled.Module)
	if built == nil {
		return false
	}
	if compiled.Descriptor.Pipes == descriptor.SoftwarePipes {
		C.startCheckingArguments()
	}
	j.built, j.description, j.isSource = built, compiled.Descriptor, !spirv.IsModule(compiled.Module)
	j.status, j.binaryType = C.CL_BUILD_SUCCESS, C.CL_PROGRAM_BINARY_TYPE_EXECUTABLE
	return true
}

// handOver gives the driver's built program for a module, or nil.
func (j *job) handOver(module []byte) C.cl_program {
	options, err := forms.DriverOptions(j.settings, spirv.IsModule(module))
	if err != nil {
		j.note(nil, err)
		return nil
	}
	var built C.cl_program
	if m, err := spirv.Read(module); err == nil {
		options = j.settings.Device.WithLanguage(options, m)
		built = C.nextCreateProgramWithIL(j.context, unsafe.Pointer(&module[0]), C.size_t(len(module)), nil)
	} else {
		built = createFromText(j.context, string(module))
	}
	if built == nil {
		j.note(nil, errors.New("the driver refused the compiled module"))
		return nil
	}
	text := C.CString(strings.Join(append(j.vendorOptions, options), " "))
	defer C.free(unsafe.Pointer(text))
	status := C.nextBuildProgram(built, C.cl_uint(len(j.devices)), &j.devices[0], text, nil, nil)
	if status != C.CL_SUCCESS || len(j.vendorOptions) > 0 {
		j.log += askText(buildInfo(built, j.devices[0], C.CL_PROGRAM_BUILD_LOG))
	}
	if status != C.CL_SUCCESS {
		j.note(nil, errors.New("the driver could not build the compiled module"))
		C.nextReleaseProgram(built)
		return nil
	}
	return built
}

func createFromText(c C.cl_context, source string) C.cl_program {
	text := C.CString(source)
	defer C.free(unsafe.Pointer(text))
	texts := &text
	return C.nextCreateProgramWithSource(c, 1, texts, nil, nil)
}

func sourceOf(handle C.cl_program) oclcc.Input {
	return oclcc.Input{Name: oclcc.SourceName, Source: append([]byte{}, askText(programInfo(handle, C.CL_PROGRAM_SOURCE))...)}
}

// rebuild runs a build or a compilation of p, whose call has its own codes for bad options and for failure.
func (p *program) rebuild(r request, badOptions, failure C.cl_int, work func(*job) bool) C.cl_int {
	j, status := newJob(p.context, r)
	if j == nil {
		return status
	}
	p.mutex.Lock()
	busy := p.kernels > 0 || p.status == C.CL_BUILD_IN_PROGRESS || p.isLinked
	if !busy {
		p.status, p.devices = C.CL_BUILD_IN_PROGRESS, j.devices
	}
	p.mutex.Unlock()
	switch {
	case busy:
		return C.CL_INVALID_OPERATION
	case !j.readOptions():
		status = badOptions
	case !work(j):
		status = failure
	}
	p.replace(j.build)
	C.callBack(r.done, p.handle, r.data)
	return status
}

// withKnownLanguage lets a host load a binary with the options that it built the source with, on a device without OpenCL C 2.0.
func withKnownLanguage(handle C.cl_program, options string) (adapted string, changed bool) {
	const option = "-cl-std=CL2.0"
	if !strings.Contains(options, option) {
		return options, false
	}
	devices := ask[C.cl_device_id](programInfo(handle, C.CL_PROGRAM_DEVICES))
	if len(devices) == 0 || slices.Contains(describe(devices[0]).OpenCLC, device.Version{Major: 2}) {
		return options, false
	}
	return strings.ReplaceAll(options, option, ""), true
}

//export goBuildProgram
func goBuildProgram(handle C.cl_program, count C.cl_uint, devices *C.cl_device_id, options *C.char, done C.program_callback, data unsafe.Pointer) C.cl_int {
	p := programs.get(handle)
	if p == nil {
		if adapted, changed := withKnownLanguage(handle, C.GoString(options)); changed {
			options = C.CString(adapted)
			defer C.free(unsafe.Pointer(options))
		}
		return C.nextBuildProgram(handle, count, devices, options, done, data)
	}
	return p.rebuild(request{count, devices, options, done, data}, C.CL_INVALID_BUILD_OPTIONS, C.CL_BUILD_PROGRAM_FAILURE, func(j *job) bool {
		return j.makeExecutable(oclcc.HostFS{}, sourceOf(handle))
	})
}
