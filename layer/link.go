//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"
	"unsafe"

	"github.com/oclcc/oclcc"
)

// object is a compiled source: its checked text after preprocessing, which later links need no file or macro to read.
type object struct {
	text     []byte
	settings oclcc.Options
}

// withHeaders is the host's files, behind the headers that it passed as programs.
type withHeaders fstest.MapFS

func (h withHeaders) Open(name string) (fs.File, error) {
	if name = path.Clean(name); h[name] != nil {
		return fstest.MapFS{"header": h[name]}.Open("header")
	}
	return oclcc.HostFS{}.Open(name)
}

//export goCompileProgram
func goCompileProgram(handle C.cl_program, count C.cl_uint, devices *C.cl_device_id, options *C.char,
	headerCount C.cl_uint, headers *C.cl_program, names **C.char, done C.program_callback, data unsafe.Pointer,
) C.cl_int {
	p := programs.get(handle)
	if p == nil {
		return C.nextCompileProgram(handle, count, devices, options, headerCount, headers, names, done, data)
	}
	sources, sourcesAgree := list(headers, headerCount)
	paths, pathsAgree := list(names, headerCount)
	if !sourcesAgree || !pathsAgree {
		return C.CL_INVALID_VALUE
	}
	files := withHeaders{}
	for i, header := range slices.Backward(sources) { // of two with one name, the first counts
		if programs.get(header) == nil {
			return C.CL_INVALID_PROGRAM
		}
		files[path.Clean(C.GoString(paths[i]))] = &fstest.MapFile{Data: sourceOf(header).Source}
	}
	return p.rebuild(request{count, devices, options, done, data}, C.CL_INVALID_COMPILER_OPTIONS, C.CL_COMPILE_PROGRAM_FAILURE, func(j *job) bool {
		return j.makeObject(files, sourceOf(handle))
	})
}

func (j *job) makeObject(files withHeaders, source oclcc.Input) bool {
	if len(files) > 0 {
		j.settings.IncludeDirs = slices.Insert(j.settings.IncludeDirs, 0, ".")
	}
	if !j.note(oclcc.Check(context.Background(), files, j.settings, source)) {
		return false
	}
	preprocessed, err := oclcc.Preprocess(context.Background(), files, j.settings, true, source)
	if err != nil {
		return j.note(nil, err)
	}
	j.objects = []object{{append([]byte{}, preprocessed.Module...), j.settings}}
	j.status, j.binaryType = C.CL_BUILD_SUCCESS, C.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
	return true
}

//export goLinkProgram
func goLinkProgram(c C.cl_context, count C.cl_uint, devices *C.cl_device_id, options *C.char,
	inputCount C.cl_uint, inputs *C.cl_program, done C.program_callback, data unsafe.Pointer, status *C.cl_int,
) C.cl_program {
	handles, _ := list(inputs, inputCount)
	if !slices.ContainsFunc(handles, func(h C.cl_program) bool { return programs.get(h) != nil }) {
		return C.nextLinkProgram(c, count, devices, options, inputCount, inputs, done, data, status)
	}
	handle, result := link(c, request{count, devices, options, done, data}, handles)
	set(status, result)
	return handle
}

func link(c C.cl_context, r request, inputs []C.cl_program) (C.cl_program, C.cl_int) {
	j, status := newJob(c, r)
	if j == nil {
		return nil, status
	}
	objects := objectsOf(inputs)
	switch {
	case objects == nil:
		return nil, C.CL_INVALID_OPERATION
	case !j.readOptions():
		return nil, C.CL_INVALID_LINKER_OPTIONS
	}
	handle := createFromText(c, "/* linked by oclcc */")
	if handle == nil {
		return nil, C.CL_OUT_OF_HOST_MEMORY
	}
	if j.settings.Library {
		j.objects, j.status, j.binaryType = objects, C.CL_BUILD_SUCCESS, C.CL_PROGRAM_BINARY_TYPE_LIBRARY
	} else if !j.linkObjects(objects) {
		status = C.CL_LINK_PROGRAM_FAILURE
	}
	p := track(handle, c)
	p.isLinked = true
	p.replace(j.build)
	C.callBack(r.done, handle, r.data)
	return handle, status
}

// objectsOf gives the contents of compiled objects and libraries, or nil if an input is something else.
func objectsOf(inputs []C.cl_program) (objects []object) {
	for _, handle := range inputs {
		p := programs.get(handle)
		if p == nil {
			return nil
		}
		p.mutex.Lock()
		own := p.objects
		p.mutex.Unlock()
		if own == nil {
			return nil
		}
		objects = append(objects, own...)
	}
	return objects
}

// linkObjects compiles the objects as one program, each with its own options. Their warnings have been given.
func (j *job) linkObjects(objects []object) bool {
	inputs := make([]oclcc.Input, len(objects))
	s := &j.settings
	s.NoWarnings, s.UniformWorkGroupSize = true, true
	for i, o := range objects {
		inputs[i] = oclcc.Input{Name: oclcc.SourceName, Source: o.text, Options: &o.settings}
		s.Std = max(strings.ToUpper(s.Std), strings.ToUpper(o.settings.Std))
		s.UniformWorkGroupSize = s.UniformWorkGroupSize && o.settings.UniformWorkGroupSize
		s.FP32CorrectlyRoundedDivideSqrt = s.FP32CorrectlyRoundedDivideSqrt || o.settings.FP32CorrectlyRoundedDivideSqrt
		o.settings.Defines, o.settings.Includes = nil, nil
	}
	return j.makeExecutable(nil, inputs...)
}
