//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"strings"
	"sync"
	"unsafe"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
	_ "github.com/oclcc/oclcc/sim" // sets driver.Simulator
)

var (
	platform    = sync.OnceValue(func() driver.Platform { return driver.Simulator() })
	description = sync.OnceValue(func() *device.Description {
		d := device.Describe(simulator().Info)
		d.Platform = platform().Name
		return &d
	})
)

func simulator() driver.Device { return platform().Devices[0] }

// goReady returns once Go has started.
//
//export goReady
func goReady() {}

// checkPlatform takes null too, which the specification leaves to the driver.
func (c *call) checkPlatform(handle C.cl_platform_id) {
	c.refuse(handle != nil && handle != &C.the_platform, C.CL_INVALID_PLATFORM)
}

func (c *call) checkDevice(handles ...C.cl_device_id) {
	for _, handle := range handles {
		c.refuse(handle != &C.the_device, C.CL_INVALID_DEVICE)
	}
}

// checkType lets the simulator stand for any type of device, so that a host that asks for a GPU can be checked.
func (c *call) checkType(types C.cl_device_type) {
	const ordinary = C.CL_DEVICE_TYPE_DEFAULT | C.CL_DEVICE_TYPE_CPU | C.CL_DEVICE_TYPE_GPU | C.CL_DEVICE_TYPE_ACCELERATOR
	c.refuse(types == C.CL_DEVICE_TYPE_CUSTOM, C.CL_DEVICE_NOT_FOUND)
	c.refuse(types&ordinary == 0, C.CL_INVALID_DEVICE_TYPE)
}

func deviceAnswer() []byte { return capi.Values(&C.the_device) }

//export goGetPlatformIDs
func goGetPlatformIDs(room C.cl_uint, to *C.cl_platform_id, count *C.cl_uint) C.cl_int {
	var c call
	c.refuse(to == nil && count == nil, C.CL_INVALID_VALUE)
	return giveList(&c, []C.cl_platform_id{&C.the_platform}, room, to, count)
}

//export goGetPlatformInfo
func goGetPlatformInfo(handle C.cl_platform_id, name C.cl_platform_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	const icdSuffix = 0x0920
	var c call
	c.checkPlatform(handle)
	return c.reply(size, value, needed, func() []byte {
		switch p := platform(); name {
		case C.CL_PLATFORM_NAME:
			return capi.Text(p.Name)
		case C.CL_PLATFORM_VENDOR:
			return capi.Text(p.Vendor)
		case C.CL_PLATFORM_VERSION:
			return capi.Text(p.Version)
		case C.CL_PLATFORM_NUMERIC_VERSION:
			return simulator().Info(C.CL_DEVICE_NUMERIC_VERSION)
		case C.CL_PLATFORM_PROFILE:
			return simulator().Info(C.CL_DEVICE_PROFILE)
		case C.CL_PLATFORM_EXTENSIONS:
			return capi.Text(strings.Join(p.Extensions, " "))
		case C.CL_PLATFORM_EXTENSIONS_WITH_VERSION:
			return capi.Named(capi.Version(1, 0), p.Extensions...)
		case C.CL_PLATFORM_HOST_TIMER_RESOLUTION:
			return capi.Values[C.cl_ulong](0)
		case icdSuffix:
			return capi.Text("OCLCC")
		}
		return nil
	})
}

//export goUnloadPlatformCompiler
func goUnloadPlatformCompiler(handle C.cl_platform_id) C.cl_int {
	var c call
	c.checkPlatform(handle)
	return c.code
}

//export goGetDeviceIDs
func goGetDeviceIDs(handle C.cl_platform_id, types C.cl_device_type, room C.cl_uint, to *C.cl_device_id, count *C.cl_uint) C.cl_int {
	var c call
	c.checkPlatform(handle)
	c.refuse(to == nil && count == nil, C.CL_INVALID_VALUE)
	c.checkType(types)
	capi.Set(count, 0)
	return giveList(&c, []C.cl_device_id{&C.the_device}, room, to, count)
}

//export goGetDeviceInfo
func goGetDeviceInfo(handle C.cl_device_id, name C.cl_device_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	c.checkDevice(handle)
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_DEVICE_PLATFORM:
			return capi.Values(&C.the_platform)
		case C.CL_DEVICE_PARENT_DEVICE:
			return capi.Values[C.cl_device_id](nil)
		}
		return simulator().Info(uint32(name))
	})
}

// A root device has no count of references.

//export goRetainDevice
func goRetainDevice(handle C.cl_device_id) C.cl_int {
	var c call
	c.checkDevice(handle)
	return c.code
}

//export goReleaseDevice
func goReleaseDevice(handle C.cl_device_id) C.cl_int { return goRetainDevice(handle) }
