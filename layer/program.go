//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/clbuild"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/internal/softpipes"
	"github.com/oclcc/oclcc/spirv"
)

// An origin is what a program was made from.
type origin int

const (
	fromSource origin = iota
	fromIL
	// The handles of these two have only a placeholder for source.
	fromObjects // the binaries of compiled objects or libraries
	fromLink
)

// A program is one of the host's that the layer has a part in.
type program struct {
	handle  C.cl_program
	context C.cl_context
	devices []C.cl_device_id
	origin  origin
	// il is the host's module. module is that with the context's kind of pipes, unless there is a refusal.
	il, module []byte
	refusal    error
	// stored has the host's objects for each device.
	stored []*clbuild.Objects
	// references counts the host's, and one for each stand-in.
	references atomic.Int64

	mutex sync.Mutex
	// builds has the last outcome for each device.
	builds   []build
	kernels  int
	building bool
	// isDrivers says that the driver has built the handle itself, and takes every call from then on. Only the logs of
	// builds still count, which say why.
	isDrivers bool
}

// A build is the outcome for one device of clBuildProgram, clCompileProgram or clLinkProgram.
type build struct {
	status       C.cl_build_status
	options, log string
	// A success has one of these two.
	executable *executable
	objects    *clbuild.Objects
	// isFinal says that a failure must stand, whatever the driver's compiler would say.
	isFinal bool
	// byDriver makes the same call of the driver.
	byDriver func(devices []C.cl_device_id) C.cl_int
}

var programs registry[C.cl_program, program]

// track starts to follow a program that has only its first fields.
func track(p *program) C.cl_program {
	if p.handle == nil {
		return nil
	}
	if p.devices == nil {
		p.devices = devicesOfProgram(p.handle)
	}
	p.builds = slices.Repeat([]build{{status: C.CL_BUILD_NONE}}, len(p.devices))
	for i, objects := range p.stored {
		p.builds[i].objects = objects
	}
	p.references.Store(1)
	programs.put(p.handle, p)
	return p.handle
}

// ownProgram returns nil for a program that is the driver's business.
func ownProgram(handle C.cl_program) *program {
	p := programs.get(handle)
	if p == nil {
		return nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.isDrivers {
		return nil
	}
	return p
}

// toRebuild is ownProgram for a build or a compilation, which outdates the reasons that a driver's program has in its logs.
func toRebuild(handle C.cl_program) *program {
	own := ownProgram(handle)
	if p := programs.get(handle); p != nil && own == nil {
		p.replace(p.devices, make([]build, len(p.devices)))
	}
	return own
}

func (p *program) outcomes() []build {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clone(p.builds)
}

//export goCreateProgramWithSource
func goCreateProgramWithSource(c C.cl_context, count C.cl_uint, texts **C.char, sizes *C.size_t, status *C.cl_int) C.cl_program {
	return track(&program{handle: C.nextCreateProgramWithSource(c, count, texts, sizes, status), context: c})
}

// goCreateProgramWithIL gives the driver a module with its workarounds and the context's kind of pipes, unless it is damaged.
// What is not one is the driver's to judge.
//
//export goCreateProgramWithIL
func goCreateProgramWithIL(c C.cl_context, data unsafe.Pointer, size C.size_t, status *C.cl_int) C.cl_program {
	devices := devicesOf(c)
	il, _ := capi.List((*byte)(data), size)
	if devices == nil || il == nil {
		return C.nextCreateProgramWithIL(c, data, size, status)
	}
	m, err := spirv.Verify(il)
	if err != nil && !errors.Is(err, spirv.ErrDamaged) {
		return createFromIL(c, devices[0], il, status)
	}
	if err != nil {
		capi.Set(status, C.CL_INVALID_VALUE)
		return nil
	}
	p := &program{context: c, origin: fromIL, il: il, module: il}
	if d := commonTo(devices); m.Has(spirv.CapabilityPipes) && hasSoftwarePipes(d) && len(d.SPIRV) > 0 {
		if p.module, p.refusal = softpipes.Convert(context.Background(), m, d); p.refusal != nil {
			// Only a build has a log in which to say why.
			var result C.cl_int
			p.handle, result = createFromText(c, placeholder)
			capi.Set(status, result)
			return track(p)
		}
	}
	var workarounds quirks.Set
	for _, d := range devices {
		needed, _ := quirks.AtLoad(describe(d)) // a build reports a bad list
		workarounds |= needed
	}
	cured, err := quirks.Apply(p.module, workarounds)
	if err != nil {
		cured = p.module
	}
	p.handle, p.isDrivers = createFromIL(c, devices[0], cured, status), describedModule(m) == nil
	return track(p)
}

//export goCreateProgramWithBinary
func goCreateProgramWithBinary(c C.cl_context, count C.cl_uint, deviceList *C.cl_device_id, sizeList *C.size_t, binaryList **C.uchar,
	statusList *C.cl_int, status *C.cl_int,
) C.cl_program {
	devices, _ := capi.List(deviceList, count)
	sizes, _ := capi.List(sizeList, count)
	addresses, _ := capi.List(binaryList, count)
	var binaries [][]byte
	for i := range min(len(devices), len(sizes), len(addresses)) {
		var binary []byte
		if addresses[i] != nil {
			binary = unsafe.Slice((*byte)(addresses[i]), sizes[i])
		}
		binaries = append(binaries, binary)
	}
	if !slices.ContainsFunc(binaries, clbuild.IsBinary) {
		return C.nextCreateProgramWithBinary(c, count, deviceList, sizeList, binaryList, statusList, status)
	}
	p := &program{context: c, origin: fromObjects}
	var result C.cl_int
	if p.devices, result = devicesAmong(devicesOf(c), deviceList, count); result == C.CL_SUCCESS {
		result = p.readObjects(binaries, statusList)
	}
	if result == C.CL_SUCCESS {
		p.devices = devices
		p.handle, result = createFromText(c, placeholder)
	}
	capi.Set(status, result)
	return track(p)
}

const placeholder = "/* made by oclcc */"

func (p *program) readObjects(binaries [][]byte, statusList *C.cl_int) (result C.cl_int) {
	for i, binary := range binaries {
		objects, status := clbuild.ReadBinary(binary), C.cl_int(C.CL_SUCCESS)
		if objects == nil {
			status, result = C.CL_INVALID_BINARY, C.CL_INVALID_BINARY
		}
		if p.stored = append(p.stored, objects); statusList != nil {
			unsafe.Slice(statusList, len(binaries))[i] = status
		}
	}
	return result
}

//export goRetainProgram
func goRetainProgram(handle C.cl_program) C.cl_int {
	if p := programs.get(handle); p != nil {
		p.references.Add(1)
	}
	return C.nextRetainProgram(handle)
}

//export goReleaseProgram
func goReleaseProgram(handle C.cl_program) C.cl_int {
	if p := programs.get(handle); p != nil && p.references.Add(-1) == 0 {
		programs.remove(handle)
		release(p.builds)
	}
	return C.nextReleaseProgram(handle)
}

func release(outcomes []build) {
	for _, b := range outcomes {
		if b.executable != nil {
			b.executable.release()
		}
	}
}
