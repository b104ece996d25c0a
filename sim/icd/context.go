//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"fmt"
	"os"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

type context struct {
	object
	impl       driver.Context
	properties []C.cl_context_properties
	// shared holds the allocations of shared virtual memory, by address.
	shared map[uintptr]*sharedMemory
}

func (*context) invalid() C.cl_int { return C.CL_INVALID_CONTEXT }

type hostOutput struct{}

func (hostOutput) Write(text []byte) (int, error) {
	C.printForKernel(unsafe.Pointer(unsafe.SliceData(text)), C.size_t(len(text)))
	return len(text), nil
}

func report(err error) { fmt.Fprintln(os.Stderr, err) }

func (c *call) newContext(given *C.cl_context_properties, notify, data unsafe.Pointer, status *C.cl_int) C.cl_context {
	ctx := &context{shared: map[uintptr]*sharedMemory{}}
	var values map[C.cl_context_properties]C.cl_context_properties
	ctx.properties, values = properties(c, given, C.CL_INVALID_PROPERTY, C.CL_CONTEXT_PLATFORM, C.CL_CONTEXT_INTEROP_USER_SYNC)
	named, isNamed := values[C.CL_CONTEXT_PLATFORM]
	c.refuse(isNamed && uintptr(named) != uintptr(unsafe.Pointer(&C.the_platform)), C.CL_INVALID_PLATFORM)
	c.refuse(values[C.CL_CONTEXT_INTEROP_USER_SYNC]&^C.CL_TRUE != 0, C.CL_INVALID_PROPERTY)
	if c.refuse(notify == nil && data != nil, C.CL_INVALID_VALUE); c.ok() {
		var err error
		if ctx.impl, err = simulator().NewContext(driver.ContextOptions{Output: hostOutput{}, OnFailure: report}); err != nil {
			// The code alone would not say which variable of the environment is wrong.
			report(err)
			c.fail(err)
		}
		ctx.farewells = []func(){ctx.freeAllShared}
	}
	return C.cl_context(publish(c, ctx, ctx, status))
}

//export goCreateContext
func goCreateContext(given *C.cl_context_properties, count C.cl_uint, devices *C.cl_device_id, notify, data unsafe.Pointer, status *C.cl_int) C.cl_context {
	var c call
	c.checkDevice(list(&c, devices, count)...)
	return c.newContext(given, notify, data, status)
}

//export goCreateContextFromType
func goCreateContextFromType(given *C.cl_context_properties, types C.cl_device_type, notify, data unsafe.Pointer, status *C.cl_int) C.cl_context {
	var c call
	c.checkType(types)
	return c.newContext(given, notify, data, status)
}

//export goRetainContext
func goRetainContext(handle C.cl_context) C.cl_int { return retain[context](handle) }

//export goReleaseContext
func goReleaseContext(handle C.cl_context) C.cl_int { return release[context](handle) }

//export goSetContextDestructorCallback
func goSetContextDestructorCallback(handle C.cl_context, function, data unsafe.Pointer) C.cl_int {
	return onEnd[context](handle, function, data)
}

//export goGetContextInfo
func goGetContextInfo(handle C.cl_context, name C.cl_context_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	ctx := find[context](&c, handle)
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_CONTEXT_REFERENCE_COUNT:
			return ctx.referenceCount()
		case C.CL_CONTEXT_NUM_DEVICES:
			return word(1)
		case C.CL_CONTEXT_DEVICES:
			return deviceAnswer()
		case C.CL_CONTEXT_PROPERTIES:
			return capi.Values(ctx.properties...)
		}
		return nil
	})
}
