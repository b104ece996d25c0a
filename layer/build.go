//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/builds"
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/clbuild"
	"github.com/oclcc/oclcc/spirv"
)

// A request holds the arguments that clBuildProgram, clCompileProgram and clLinkProgram share.
type request struct {
	count   C.cl_uint
	devices *C.cl_device_id
	options *C.char
	done    C.program_callback
	data    unsafe.Pointer
}

// A job is one of those calls.
type job struct {
	step string
	// badOptions and failure are the call's own statuses.
	badOptions, failure C.cl_int
	// work does it with oclcc, for one device.
	work func(t deviceContext, form device.Form, b *build) error
	// byDriver does it with the driver's compiler, or is nil if there is nothing that the driver could compile.
	byDriver func(devices []C.cl_device_id) C.cl_int
}

// check returns the devices that a request is for, each as it is among all.
func (r request) check(all []C.cl_device_id) ([]C.cl_device_id, C.cl_int) {
	if r.done == nil && r.data != nil {
		return nil, C.CL_INVALID_VALUE
	}
	return devicesAmong(all, r.devices, r.count)
}

func devicesAmong(all []C.cl_device_id, list *C.cl_device_id, count C.cl_uint) (devices []C.cl_device_id, status C.cl_int) {
	named, agree := capi.List(list, count)
	switch {
	case len(all) == 0:
		return nil, C.CL_INVALID_CONTEXT
	case !agree:
		return nil, C.CL_INVALID_VALUE
	case named == nil:
		return all, C.CL_SUCCESS
	}
	for _, d := range named {
		i := among(all, d)
		if i < 0 {
			return nil, C.CL_INVALID_DEVICE
		}
		if !slices.Contains(devices, all[i]) {
			devices = append(devices, all[i])
		}
	}
	return devices, C.CL_SUCCESS
}

// run does the job with oclcc, and gives an outcome for each device.
func (j job) run(c C.cl_context, devices []C.cl_device_id, options string) (outcomes []build, status C.cl_int) {
	form, _, unusable := formOf(commonTo(devicesOf(c)))
	if name := C.unfollowedFunction(); name != nil && j.byDriver != nil && mayFallBack() {
		unusable = errors.New("the host uses " + C.GoString(name) + ", which the layer does not support")
	}
	for _, d := range devices {
		b := build{status: C.CL_BUILD_SUCCESS, options: options, byDriver: j.byDriver}
		record := builds.Record{Step: j.step, Compiler: "oclcc", Form: form.String(), Cache: "none", Start: time.Now(), Err: unusable}
		if record.Err == nil {
			record.Err = j.work(deviceContext{c, d}, form, &b)
		}
		if record.Err != nil {
			b.status, b.log, status = C.CL_BUILD_ERROR, b.log+clbuild.Log(nil, explained(record.Err)), j.failure
			if errors.Is(record.Err, clbuild.ErrOptions) || statusOf(record.Err, 0) == C.CL_INVALID_BUILD_OPTIONS {
				status = j.badOptions
			}
		} else if b.executable != nil {
			record.Kernels = b.executable.description.KernelNames()
		}
		record.Write()
		outcomes = append(outcomes, b)
	}
	return outcomes, status
}

// rebuild runs a build or a compilation of p.
func (p *program) rebuild(r request, j job) C.cl_int {
	devices, status := r.check(p.devices)
	if status != C.CL_SUCCESS {
		return status
	}
	if !p.begin(devices) {
		return C.CL_INVALID_OPERATION
	}
	outcomes, status := j.run(p.context, devices, C.GoString(r.options))
	p.replace(devices, outcomes)
	if status != C.CL_SUCCESS && j.byDriver != nil && mayFallBack() && !slices.ContainsFunc(outcomes, func(b build) bool { return b.isFinal }) {
		status = p.fallBack(j, devices)
	}
	p.mutex.Lock()
	p.building = false
	p.mutex.Unlock()
	C.callBack(r.done, p.handle, r.data)
	return status
}

// begin reports whether the program may be built now, and lets go of what the devices had.
func (p *program) begin(devices []C.cl_device_id) bool {
	p.mutex.Lock()
	isFree := p.kernels == 0 && !p.building && p.origin != fromLink
	p.building = p.building || isFree
	p.mutex.Unlock()
	if isFree {
		p.replace(devices, slices.Repeat([]build{{status: C.CL_BUILD_IN_PROGRESS}}, len(devices)))
	}
	return isFree
}

func (p *program) replace(devices []C.cl_device_id, outcomes []build) {
	var earlier []build
	p.mutex.Lock()
	for i, d := range devices {
		b := &p.builds[slices.Index(p.devices, d)]
		earlier, *b = append(earlier, *b), outcomes[i]
	}
	p.mutex.Unlock()
	release(earlier)
}

// compileExecutable is the work of a build or a link.
func compileExecutable(t deviceContext, form device.Form, b *build,
	compile func(*clbuild.Call) (*oclcc.Program, error), makeOriginal func() (driverProgram, error),
) error {
	call, err := clbuild.NewCall(describe(t.device), form, b.options)
	if err != nil {
		return err
	}
	compiled, err := compile(call)
	if err != nil {
		return err
	}
	b.log = clbuild.Log(compiled, nil)
	in, err := call.ForBuilds(compiled)
	if err != nil {
		return err
	}
	b.executable, err = newExecutable(t, in, compiled.Descriptor, makeOriginal)
	// Hosts take a log as a warning, so they get the driver's chatter only if they have spoken to it.
	if err == nil && call.ForDriver != nil {
		b.log += b.executable.parts.Log()
	}
	return err
}

func (p *program) buildFromSource(t deviceContext, form device.Form, b *build) error {
	source, options := sourceOf(p.handle), b.options
	return compileExecutable(t, form, b,
		func(call *clbuild.Call) (*oclcc.Program, error) {
			compiled, err := call.Build([]byte(source))
			// A host that tests for a feature must get the same answer from the compiler as from the device.
			b.isFinal = err != nil && call.StopsAt(additionsTo(call.Settings.Device).names("", nil), []byte(source))
			return compiled, err
		},
		func() (driverProgram, error) { return builds.Now(t.NewProgramFromSource, source, options) })
}

func (p *program) buildFromIL(t deviceContext, form device.Form, b *build) error {
	if b.isFinal = p.refusal != nil; b.isFinal {
		return p.refusal
	}
	m, err := spirv.Read(p.module)
	if err == nil {
		options, _ := withKnownLanguage(p.handle, b.options)
		b.executable, err = newExecutable(t, builds.Input{Device: describe(t.device), Code: p.module, Form: form, Options: options}, describedModule(m), nil)
	}
	return err
}

func (p *program) buildFromObjects(t deviceContext, form device.Form, b *build) error {
	return linkExecutable(t, form, b, p.stored[slices.Index(p.devices, t.device)].List)
}

// withKnownLanguage lets a host build a binary or a module with its source's options, on a device without OpenCL C 2.0.
func withKnownLanguage(handle C.cl_program, options string) (adapted string, changed bool) {
	const option = "-cl-std=CL2.0"
	if !strings.Contains(options, option) || sourceOf(handle) != "" {
		return options, false
	}
	devices := devicesOfProgram(handle)
	if len(devices) == 0 || slices.Contains(describe(devices[0]).OpenCLC, device.Version{Major: 2}) {
		return options, false
	}
	return strings.ReplaceAll(options, option, ""), true
}

//export goBuildProgram
func goBuildProgram(handle C.cl_program, count C.cl_uint, devices *C.cl_device_id, options *C.char, done C.program_callback, data unsafe.Pointer) C.cl_int {
	p, text := toRebuild(handle), C.GoString(options)
	if p == nil {
		if adapted, changed := withKnownLanguage(handle, text); changed {
			options = C.CString(adapted)
			defer C.free(unsafe.Pointer(options))
		}
		return C.nextBuildProgram(handle, count, devices, options, done, data)
	}
	j := job{
		step: "build", badOptions: C.CL_INVALID_BUILD_OPTIONS, failure: C.CL_BUILD_PROGRAM_FAILURE, work: p.buildFromSource,
		byDriver: func(devices []C.cl_device_id) C.cl_int { return buildByDriver(handle, devices, text) },
	}
	switch p.origin {
	case fromIL:
		j.work = p.buildFromIL
	case fromObjects:
		j.work, j.byDriver = p.buildFromObjects, nil
	}
	return p.rebuild(request{count, devices, options, done, data}, j)
}
