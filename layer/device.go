//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/device"
)

// The limits that software pipes report. Only the packet size is enforced, since the specification asks for that error.
const (
	maxPipeArgs           = 16
	maxActiveReservations = 16
	maxPacketSize         = 16384
)

// descriptions has the root devices, whose handles are not reused until the loader is closed.
var descriptions registry[C.cl_device_id, device.Description]

//export goForgetDevices
func goForgetDevices() { descriptions.clear() }

func deviceInfo(d C.cl_device_id, name C.cl_device_info) func(query) C.cl_int {
	return func(q query) C.cl_int { return C.nextGetDeviceInfo(d, name, q.size, q.value, q.needed) }
}

// describe gives what the driver itself says of a device, or nil if the handle is not one.
func describe(d C.cl_device_id) *device.Description {
	if known := descriptions.get(d); known != nil {
		return known
	}
	platform := ask[C.cl_platform_id](deviceInfo(d, C.CL_DEVICE_PLATFORM))
	if len(platform) == 0 {
		return nil
	}
	if parent := parentOf(d); parent != nil {
		return describe(parent)
	}
	described := device.Describe(func(name uint32) []byte { return ask[byte](deviceInfo(d, C.cl_device_info(name))) })
	described.Platform = askText(func(q query) C.cl_int {
		return C.nextGetPlatformInfo(platform[0], C.CL_PLATFORM_NAME, q.size, q.value, q.needed)
	})
	descriptions.put(d, &described)
	return &described
}

func parentOf(d C.cl_device_id) C.cl_device_id {
	return askOne[C.cl_device_id](deviceInfo(d, C.CL_DEVICE_PARENT_DEVICE))
}

// among returns the place in a list of a device, or else of the nearest that it is part of, or -1.
func among(devices []C.cl_device_id, d C.cl_device_id) int {
	for ; d != nil; d = parentOf(d) {
		if i := slices.Index(devices, d); i >= 0 {
			return i
		}
	}
	return -1
}

func devicesOf(c C.cl_context) []C.cl_device_id {
	return ask[C.cl_device_id](func(q query) C.cl_int {
		return C.nextGetContextInfo(c, C.CL_CONTEXT_DEVICES, q.size, q.value, q.needed)
	})
}

// commonTo describes what all the devices can do, since they share their pipes.
func commonTo(devices []C.cl_device_id) *device.Description {
	common := *describe(devices[0])
	for _, handle := range devices[1:] {
		d := describe(handle)
		common.SPIRV, common.Extensions, common.Features = both(common.SPIRV, d.SPIRV), both(common.Extensions, d.Extensions), both(common.Features, d.Features)
		common.Pipes, common.SubGroups, common.Images = common.Pipes && d.Pipes, common.SubGroups && d.SubGroups, common.Images && d.Images
		common.GenericAddressSpace = common.GenericAddressSpace && d.GenericAddressSpace
		common.NonUniformWorkGroups = common.NonUniformWorkGroups && d.NonUniformWorkGroups
		common.Limits.BufferSize = min(common.Limits.BufferSize, d.Limits.BufferSize)
	}
	return &common
}

func both[T comparable](a, b []T) []T {
	return slices.DeleteFunc(slices.Clone(a), func(x T) bool { return !slices.Contains(b, x) })
}

// formVariable is a C string. Go's own copy of the environment would miss what the host has set.
var formVariable = C.CString(device.FormVariable)

// formOf gives the form of a context's programs, which decides what its pipes are, and whether the user chose it.
func formOf(d *device.Description) (form device.Form, forced bool, err error) {
	if form, err = device.ParseForm(C.GoString(C.getenv(formVariable))); err != nil {
		return form, true, err
	}
	if form != device.Auto {
		return form, true, d.Check(form)
	}
	// The host may give the same pipes to programs from IL or binaries, so a driver's own pipes stay in use.
	if d.Pipes {
		return device.Native, false, nil
	}
	return device.Choose(d), false, nil
}

func hasSoftwarePipes(d *device.Description) bool {
	form, _, err := formOf(d)
	return err == nil && form != device.Native
}

//export goGetDeviceInfo
func goGetDeviceInfo(handle C.cl_device_id, name C.cl_device_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	q, driver := query{size, value, needed}, deviceInfo(handle, name)
	if d := describe(handle); d != nil {
		if status, answered := additionsTo(d).answer(q, d, name, driver); answered {
			return status
		}
	}
	return driver(q)
}
