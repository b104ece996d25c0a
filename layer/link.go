//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"cmp"
	"errors"
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/clbuild"
)

//export goCompileProgram
func goCompileProgram(handle C.cl_program, count C.cl_uint, devices *C.cl_device_id, options *C.char,
	headerCount C.cl_uint, headerList *C.cl_program, nameList **C.char, done C.program_callback, data unsafe.Pointer,
) C.cl_int {
	p := toRebuild(handle)
	switch {
	case p == nil, p.origin == fromIL && p.refusal == nil && p.leaveToDriver():
		return C.nextCompileProgram(handle, count, devices, options, headerCount, headerList, nameList, done, data)
	case p.origin != fromSource:
		return C.CL_INVALID_OPERATION
	}
	sources, sourcesAgree := capi.List(headerList, headerCount)
	names, namesAgree := capi.List(nameList, headerCount)
	if !sourcesAgree || !namesAgree {
		return C.CL_INVALID_VALUE
	}
	var headers []clbuild.Header
	for i, header := range sources {
		if programs.get(header) == nil {
			return C.CL_INVALID_PROGRAM
		}
		headers = append(headers, clbuild.Header{Name: C.GoString(names[i]), Source: []byte(sourceOf(header))})
	}
	text := C.GoString(options)
	return p.rebuild(request{count, devices, options, done, data}, job{
		step: "compile", badOptions: C.CL_INVALID_COMPILER_OPTIONS, failure: C.CL_COMPILE_PROGRAM_FAILURE,
		work: func(t deviceContext, form device.Form, b *build) error {
			return compileObject(t, form, b, sourceOf(handle), headers)
		},
		byDriver: func(devices []C.cl_device_id) C.cl_int {
			return compileByDriver(p.context, handle, devices, text, headers)
		},
	})
}

// leaveToDriver reports whether the program, which has no source for oclcc to compile, could be given up.
func (p *program) leaveToDriver() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.isDrivers = p.kernels == 0 && !p.building
	return p.isDrivers
}

func compileObject(t deviceContext, form device.Form, b *build, source string, headers []clbuild.Header) error {
	call, err := clbuild.NewCall(describe(t.device), form, b.options)
	if err != nil {
		return err
	}
	object, checked, err := call.Compile([]byte(source), headers)
	if err == nil {
		b.objects, b.log = &clbuild.Objects{List: []clbuild.Object{object}}, clbuild.Log(checked, nil)
	}
	return err
}

//export goLinkProgram
func goLinkProgram(c C.cl_context, count C.cl_uint, devices *C.cl_device_id, options *C.char,
	inputCount C.cl_uint, inputs *C.cl_program, done C.program_callback, data unsafe.Pointer, status *C.cl_int,
) C.cl_program {
	l := link{context: c, options: C.GoString(options)}
	handles, _ := capi.List(inputs, inputCount)
	for _, handle := range handles {
		if p := ownProgram(handle); p != nil {
			l.own = append(l.own, p)
		} else {
			l.others = append(l.others, handle)
		}
	}
	if l.own == nil {
		return C.nextLinkProgram(c, count, devices, options, inputCount, inputs, done, data, status)
	}
	handle, result := l.run(request{count, devices, options, done, data})
	if capi.Set(status, result); handle != nil {
		C.callBack(done, handle, data)
	}
	return handle
}

// A link is a clLinkProgram, whose inputs are the layer's own programs and any others.
type link struct {
	context C.cl_context
	options string
	own     []*program
	others  []C.cl_program
}

func (l link) run(r request) (C.cl_program, C.cl_int) {
	all, status := r.check(devicesOf(l.context))
	if status != C.CL_SUCCESS {
		return nil, status
	}
	// A device is left out if no input has been compiled for it.
	devices := slices.DeleteFunc(slices.Clone(all), func(d C.cl_device_id) bool { _, some := l.objectsFor(d); return !some })
	switch {
	case slices.Contains(l.others, nil):
		return nil, C.CL_INVALID_PROGRAM
	case len(devices) == 0, slices.ContainsFunc(devices, func(d C.cl_device_id) bool { objects, _ := l.objectsFor(d); return objects == nil }):
		return nil, C.CL_INVALID_OPERATION
	}
	j := job{step: "link", badOptions: C.CL_INVALID_LINKER_OPTIONS, failure: C.CL_LINK_PROGRAM_FAILURE, work: l.work}
	outcomes, status := j.run(l.context, devices, l.options)
	if status != C.CL_SUCCESS && mayFallBack() {
		if linked := l.fallBack(devices, outcomes); linked != nil {
			return linked, C.CL_SUCCESS
		}
	}
	p := &program{context: l.context, devices: all, origin: fromLink}
	if status != C.CL_INVALID_LINKER_OPTIONS {
		p.handle, _ = createFromText(l.context, placeholder)
	}
	if track(p) == nil {
		release(outcomes)
		return nil, cmp.Or(status, C.CL_OUT_OF_HOST_MEMORY)
	}
	p.replace(devices, outcomes)
	return p.handle, status
}

// objectsFor returns nil unless each of the layer's inputs has been compiled for the device, and says whether any has.
func (l link) objectsFor(d C.cl_device_id) (objects []clbuild.Object, some bool) {
	all := true
	for _, p := range l.own {
		var own *clbuild.Objects
		if i := among(p.devices, d); i >= 0 {
			own = p.outcomes()[i].objects
		}
		if all = all && own != nil; own != nil {
			objects = append(objects, own.List...)
		}
	}
	if !all {
		return nil, objects != nil
	}
	return objects, true
}

func (l link) work(t deviceContext, form device.Form, b *build) error {
	if l.others != nil {
		return errors.New("some of the inputs were compiled by the driver")
	}
	call, err := clbuild.NewCall(describe(t.device), form, b.options)
	if err != nil {
		return err
	}
	objects, _ := l.objectsFor(t.device)
	if call.Settings.Library {
		b.objects = &clbuild.Objects{IsLibrary: true, List: objects}
		return nil
	}
	return linkExecutable(t, form, b, objects)
}

func linkExecutable(t deviceContext, form device.Form, b *build, objects []clbuild.Object) error {
	options := b.options
	return compileExecutable(t, form, b, func(call *clbuild.Call) (*oclcc.Program, error) { return call.Link(objects) }, func() (driverProgram, error) {
		linked, status := linkByDriver(t.context, []C.cl_device_id{t.device}, options, objects, nil)
		if status != C.CL_SUCCESS && linked != nil {
			C.nextReleaseProgram(linked)
			linked = nil
		}
		return driverProgram{linked, t.device}, errorOf(status)
	})
}

// fallBack returns the driver's own link, or adds its log to the outcomes.
func (l link) fallBack(devices []C.cl_device_id, outcomes []build) C.cl_program {
	record := fallbackRecord("link")
	objects, _ := l.objectsFor(devices[0])
	linked, status := linkByDriver(l.context, devices, l.options, objects, l.others)
	record.Err = errorOf(status)
	record.Write()
	if linked == nil {
		return nil
	}
	if status != C.CL_SUCCESS {
		for i, d := range devices {
			outcomes[i].log += driversLog(linked, d)
		}
		C.nextReleaseProgram(linked)
		return nil
	}
	release(outcomes)
	p := &program{handle: linked, context: l.context, devices: devices, origin: fromLink, isDrivers: true}
	track(p)
	for i := range p.builds {
		p.builds[i].log = outcomes[i].log + fallbackNote
	}
	return linked
}
