//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"errors"
	"maps"
	"unsafe"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/clbuild"
	"github.com/oclcc/oclcc/internal/driver"
)

// A request holds the arguments that building, compiling and linking share.
type request struct {
	count      C.cl_uint
	devices    *C.cl_device_id
	options    *C.char
	done, data unsafe.Pointer
}

func (c *call) checkRequest(r request) {
	devices, agree := capi.List(r.devices, r.count)
	c.refuse(!agree || r.done == nil && r.data != nil, C.CL_INVALID_VALUE)
	c.checkDevice(devices...)
}

// run replaces the program's outcome with that of work. The call has its own codes for bad options and for failure.
func (c *call) run(p *program, r request, badOptions, failure C.cl_int, work func(*clbuild.Call) error) {
	if c.checkRequest(r); !c.ok() {
		return
	}
	p.mu.Lock()
	if c.refuse(p.kernels.Load() > 0, C.CL_INVALID_OPERATION); c.ok() {
		before := p.outcome
		p.outcome = outcome{status: C.CL_BUILD_SUCCESS, options: C.GoString(r.options)}
		if p.source == nil {
			p.objects = before.objects
		}
		compiler, err := clbuild.NewCall(description(), device.Native, p.options)
		if c.refuse(err != nil, badOptions); c.ok() {
			compiler.Settings.Debug = true
			err = work(compiler)
		}
		if c.refuse(err != nil, failure); err != nil {
			p.status, p.log = C.CL_BUILD_ERROR, p.log+clbuild.Log(nil, err)
		}
	}
	p.mu.Unlock()
	if r.done != nil && c.code != C.CL_INVALID_OPERATION {
		C.callWithHandle(r.done, p.handle, r.data)
	}
}

// load makes the program an executable. It takes the results of compiling or linking.
func (p *program) load(compiled *oclcc.Program, err error) error {
	if err != nil {
		return err
	}
	p.log = clbuild.Log(compiled, nil)
	impl, err := p.context.impl.NewProgramFromIL(compiled.Module)
	if err != nil {
		return err
	}
	built := impl.(driver.SimulatedProgram)
	built.Specialize(maps.Clone(p.constants))
	if built.Build(p.options) != nil {
		return errors.New(built.Log())
	}
	if p.desc, _, err = built.Describe(); err == nil {
		p.built, p.binaryType = built, C.CL_PROGRAM_BINARY_TYPE_EXECUTABLE
	}
	return err
}

// keep makes the program a compiled object or a library.
func (p *program) keep(objects *clbuild.Objects) {
	p.objects, p.binaryType = objects, C.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
	if objects.IsLibrary {
		p.binaryType = C.CL_PROGRAM_BINARY_TYPE_LIBRARY
	}
}

//export goBuildProgram
func goBuildProgram(handle C.cl_program, count C.cl_uint, devices *C.cl_device_id, options *C.char, done, data unsafe.Pointer) C.cl_int {
	var c call
	p := find[program](&c, handle)
	c.refuse(p.fromLinker, C.CL_INVALID_OPERATION)
	c.run(p, request{count, devices, options, done, data}, C.CL_INVALID_BUILD_OPTIONS, C.CL_BUILD_PROGRAM_FAILURE, func(compiler *clbuild.Call) error {
		switch {
		case p.source != nil:
			return p.load(compiler.Build([]byte(*p.source)))
		case p.objects != nil:
			return p.load(compiler.Link(p.objects.List))
		}
		return p.load(&oclcc.Program{Module: p.module}, nil)
	})
	return c.code
}

//export goCompileProgram
func goCompileProgram(handle C.cl_program, count C.cl_uint, devices *C.cl_device_id, options *C.char,
	headerCount C.cl_uint, firstHeader *C.cl_program, firstName **C.char, done, data unsafe.Pointer,
) C.cl_int {
	var c call
	p := find[program](&c, handle)
	c.refuse(p.source == nil && !p.fromIL, C.CL_INVALID_OPERATION)
	handles, handlesAgree := capi.List(firstHeader, headerCount)
	names, namesAgree := capi.List(firstName, headerCount)
	c.refuse(!handlesAgree || !namesAgree, C.CL_INVALID_VALUE)
	var headers []clbuild.Header
	for i := 0; c.ok() && i < len(handles); i++ {
		source := find[program](&c, handles[i]).source
		if c.refuse(source == nil, C.CL_INVALID_PROGRAM); c.ok() {
			headers = append(headers, clbuild.Header{Name: C.GoString(names[i]), Source: []byte(*source)})
		}
	}
	c.run(p, request{count, devices, options, done, data}, C.CL_INVALID_COMPILER_OPTIONS, C.CL_COMPILE_PROGRAM_FAILURE, func(compiler *clbuild.Call) error {
		if p.fromIL {
			p.binaryType = C.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
			return nil
		}
		object, checked, err := compiler.Compile([]byte(*p.source), headers)
		if err == nil {
			p.log = clbuild.Log(checked, nil)
			p.keep(&clbuild.Objects{List: []clbuild.Object{object}})
		}
		return err
	})
	return c.code
}

//export goLinkProgram
func goLinkProgram(handle C.cl_context, count C.cl_uint, devices *C.cl_device_id, options *C.char,
	inputCount C.cl_uint, inputs *C.cl_program, done, data unsafe.Pointer, status *C.cl_int,
) C.cl_program {
	var c call
	var objects []clbuild.Object
	ctx, p, r := find[context](&c, handle), &program{fromLinker: true}, request{count, devices, options, done, data}
	c.checkRequest(r)
	for _, handle := range list(&c, inputs, inputCount) {
		input := find[program](&c, handle)
		input.mu.Lock()
		c.refuse(input.binaryType != C.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT && input.binaryType != C.CL_PROGRAM_BINARY_TYPE_LIBRARY, C.CL_INVALID_OPERATION)
		if input.objects != nil {
			objects = append(objects, input.objects.List...)
		} else {
			p.module, p.constants = input.module, maps.Clone(input.constants)
		}
		input.mu.Unlock()
	}
	made := c.publishProgram(p, ctx, status)
	c.run(p, r, C.CL_INVALID_LINKER_OPTIONS, C.CL_LINK_PROGRAM_FAILURE, func(linker *clbuild.Call) error {
		switch {
		case p.module != nil && (inputCount > 1 || linker.Settings.Library):
			return errors.New("the simulator links no SPIR-V modules; join them with spirv-link first")
		case p.module != nil:
			return p.load(&oclcc.Program{Module: p.module}, nil)
		case linker.Settings.Library:
			p.keep(&clbuild.Objects{IsLibrary: true, List: objects})
			return nil
		}
		return p.load(linker.Link(objects))
	})
	capi.Set(status, c.code)
	return made
}
