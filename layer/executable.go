//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/builds"
	"github.com/oclcc/oclcc/internal/clbuild"
	"github.com/oclcc/oclcc/spirv"
)

// An executable is what oclcc has made of a program for one device. The driver builds it a part at a time.
type executable struct {
	deviceContext
	parts       *builds.Program[driverProgram]
	description *descriptor.Module
	// binary is kept, since a host asks twice and must get the size that it was told.
	binary func() ([]byte, C.cl_int)

	mutex sync.Mutex
	// makeOriginal has the driver build what the host gave. It runs once, if the driver refuses a part.
	makeOriginal func() (driverProgram, error)
	original     driverProgram
	log          string
}

func newExecutable(t deviceContext, in builds.Input, description *descriptor.Module, makeOriginal func() (driverProgram, error)) (*executable, error) {
	parts, err := builds.Open(t, in)
	if err != nil {
		return nil, err
	}
	e := &executable{deviceContext: t, parts: parts, description: description, makeOriginal: makeOriginal}
	e.binary = sync.OnceValues(func() (binary []byte, status C.cl_int) {
		status = e.askWhole(func(whole driverProgram) C.cl_int {
			var err error
			binary, err = whole.Binary()
			return statusOf(err, C.CL_OUT_OF_RESOURCES)
		})
		return binary, status
	})
	return e, nil
}

// describedModule returns the description of a module that is oclcc's alone, or nil.
func describedModule(m *spirv.Module) *descriptor.Module {
	if description, _ := descriptor.Decode(m.Strings); description != nil && len(description.Kernels) == len(m.EntryPoints) {
		return description
	}
	return nil
}

func (e *executable) askWhole(get func(driverProgram) C.cl_int) C.cl_int {
	whole, _ := e.orOriginal(e.parts.Whole())
	if whole.handle == nil {
		return C.CL_INVALID_PROGRAM_EXECUTABLE
	}
	return get(whole)
}

// orOriginal falls back on the driver's compiler if the driver has refused a part. It gives no handle if that fails too.
func (e *executable) orOriginal(part driverProgram, err error) (_ driverProgram, isOriginal bool) {
	if err == nil {
		return part, false
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if reason := clbuild.Log(nil, explained(err)); !strings.Contains(e.log, reason) {
		e.log += reason
	}
	if makeOriginal := e.makeOriginal; makeOriginal != nil && mayFallBack() {
		e.makeOriginal = nil
		record := fallbackRecord("driver")
		if e.original, record.Err = makeOriginal(); record.Err == nil {
			e.log += fallbackNote
		}
		record.Write()
	}
	return e.original, true
}

func explained(err error) error {
	if refused, ok := errors.AsType[*builds.Error](err); ok {
		return fmt.Errorf("the driver could not build the compiled program: %w", refused)
	}
	return err
}

// laterLog returns what has gone wrong since the host's build call. There may be no executable.
func (e *executable) laterLog() string {
	if e == nil {
		return ""
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.log
}

func (e *executable) release() {
	e.parts.Release()
	if e.original.handle != nil {
		e.original.Release()
	}
}
