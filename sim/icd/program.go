//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/clbuild"
	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/spirv"
)

type program struct {
	object
	// A program starts from source, from a module, or from objects if it is a binary of them or is linked.
	source     *string
	module     []byte
	fromIL     bool
	fromLinker bool
	constants  map[uint32]uint64

	outcome
	// kernels counts those that live.
	kernels atomic.Int32
}

// An outcome is what the last build, compilation or link has left.
type outcome struct {
	status       C.cl_build_status
	binaryType   C.cl_program_binary_type
	options, log string
	objects      *clbuild.Objects

	// The rest are set for an executable.
	built driver.SimulatedProgram
	desc  *descriptor.Module
}

func (*program) invalid() C.cl_int { return C.CL_INVALID_PROGRAM }

func (c *call) publishProgram(p *program, ctx *context, status *C.cl_int) C.cl_program {
	p.status = C.CL_BUILD_NONE
	return C.cl_program(publish(c, p, ctx, status))
}

//export goCreateProgramWithSource
func goCreateProgramWithSource(handle C.cl_context, count C.cl_uint, texts **C.char, firstLength *C.size_t, status *C.cl_int) C.cl_program {
	var c call
	var source []byte
	ctx := find[context](&c, handle)
	lengths, _ := capi.List(firstLength, count)
	for i, text := range list(&c, texts, count) {
		if c.refuse(text == nil, C.CL_INVALID_VALUE); lengths == nil || lengths[i] == 0 {
			source = append(source, C.GoString(text)...)
		} else {
			// Some hosts count the final zero.
			source = append(source, bytes.TrimRight(c.hostBytes(unsafe.Pointer(text), number(lengths[i])), "\x00")...)
		}
	}
	return c.publishProgram(&program{source: new(string(source))}, ctx, status)
}

//export goCreateProgramWithIL
func goCreateProgramWithIL(handle C.cl_context, il unsafe.Pointer, size C.size_t, status *C.cl_int) C.cl_program {
	var c call
	ctx := find[context](&c, handle)
	p := &program{module: bytes.Clone(c.hostBytes(il, number(size))), fromIL: true, constants: map[uint32]uint64{}}
	c.checkModule(p.module, C.CL_INVALID_VALUE)
	return c.publishProgram(p, ctx, status)
}

// checkModule reports what is wrong, since a program that is not made has no log.
func (c *call) checkModule(module []byte, code C.cl_int) {
	if _, err := spirv.Verify(module); err != nil && c.ok() {
		report(err)
		c.refuse(true, code)
	}
}

//export goCreateProgramWithBinary
func goCreateProgramWithBinary(handle C.cl_context, count C.cl_uint, devices *C.cl_device_id, lengths *C.size_t, binaries **C.uchar, statuses, status *C.cl_int) C.cl_program {
	var c call
	ctx, p := find[context](&c, handle), new(program)
	c.checkDevice(list(&c, devices, count)...)
	if c.refuse(lengths == nil || binaries == nil, C.CL_INVALID_VALUE); !c.ok() {
		return c.publishProgram(p, ctx, status)
	}
	c.refuse(*lengths == 0, C.CL_INVALID_VALUE)
	if binary := c.hostBytes(unsafe.Pointer(*binaries), number(*lengths)); clbuild.IsBinary(binary) {
		objects := clbuild.ReadBinary(binary)
		if c.refuse(objects == nil, C.CL_INVALID_BINARY); c.ok() {
			p.keep(objects)
		}
	} else {
		p.module, p.binaryType = bytes.Clone(binary), C.CL_PROGRAM_BINARY_TYPE_EXECUTABLE
		c.checkModule(p.module, C.CL_INVALID_BINARY)
	}
	for i := 0; statuses != nil && i < int(count); i++ {
		unsafe.Slice(statuses, count)[i] = c.code
	}
	return c.publishProgram(p, ctx, status)
}

// goCreateProgramWithBuiltInKernels finds none of the names, since the simulator has no such kernel.
//
//export goCreateProgramWithBuiltInKernels
func goCreateProgramWithBuiltInKernels(handle C.cl_context, count C.cl_uint, devices *C.cl_device_id, _ *C.char, status *C.cl_int) C.cl_program {
	var c call
	find[context](&c, handle)
	c.checkDevice(list(&c, devices, count)...)
	capi.Set(status, cmp.Or(c.code, C.CL_INVALID_VALUE))
	return nil
}

//export goRetainProgram
func goRetainProgram(handle C.cl_program) C.cl_int { return retain[program](handle) }

//export goReleaseProgram
func goReleaseProgram(handle C.cl_program) C.cl_int { return release[program](handle) }

//export goSetProgramSpecializationConstant
func goSetProgramSpecializationConstant(handle C.cl_program, id C.cl_uint, size C.size_t, value unsafe.Pointer) C.cl_int {
	var c call
	p := find[program](&c, handle)
	if c.refuse(!p.fromIL, C.CL_INVALID_PROGRAM); !c.ok() {
		return c.code
	}
	want := constantSize(p.module, uint32(id))
	c.refuse(want == 0, C.CL_INVALID_SPEC_ID)
	c.refuse(number(size) != want, C.CL_INVALID_VALUE)
	var bits [8]byte
	if copy(bits[:], c.hostBytes(value, want)); c.ok() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.constants[uint32(id)] = binary.LittleEndian.Uint64(bits[:])
	}
	return c.code
}

// constantSize returns the bytes in a specialisation constant, or 0 if the module has none with that id.
func constantSize(module []byte, id uint32) int {
	m, _ := spirv.Read(module) // it was read when its program was made
	var constant spirv.ID
	widths := map[spirv.ID]int{}
	for in := range m.Code.Instructions() {
		switch in.Op() {
		case spirv.OpDecorate:
			if spirv.Decoration(in.Operand(2)) == spirv.DecorationSpecId && uint32(in.Operand(3)) == id {
				constant = in.Operand(1)
			}
		case spirv.OpTypeInt, spirv.OpTypeFloat:
			widths[in.Operand(1)] = int(in.Operand(2)) / 8
		case spirv.OpSpecConstant, spirv.OpSpecConstantTrue, spirv.OpSpecConstantFalse:
			if in.Operand(2) == constant {
				return cmp.Or(widths[in.Operand(1)], 1)
			}
		}
	}
	return 0
}

func (p *program) binary() []byte {
	switch {
	case p.built != nil:
		binary, _ := p.built.Binary() // the simulator always has one
		return binary
	case p.objects != nil:
		return p.objects.Binary()
	case p.binaryType != C.CL_PROGRAM_BINARY_TYPE_NONE:
		return p.module
	}
	return nil
}

//export goGetProgramInfo
func goGetProgramInfo(handle C.cl_program, name C.cl_program_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	p := find[program](&c, handle)
	p.mu.Lock()
	defer p.mu.Unlock()
	c.refuse((name == C.CL_PROGRAM_NUM_KERNELS || name == C.CL_PROGRAM_KERNEL_NAMES) && p.built == nil, C.CL_INVALID_PROGRAM_EXECUTABLE)
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_PROGRAM_REFERENCE_COUNT:
			return p.referenceCount()
		case C.CL_PROGRAM_CONTEXT:
			return p.context.asAnswer()
		case C.CL_PROGRAM_NUM_DEVICES:
			return word(1)
		case C.CL_PROGRAM_DEVICES:
			return deviceAnswer()
		case C.CL_PROGRAM_SOURCE:
			return capi.Text(*cmp.Or(p.source, new("")))
		case C.CL_PROGRAM_IL:
			if p.fromIL {
				return p.module
			}
			return []byte{}
		case C.CL_PROGRAM_BINARY_SIZES:
			return sizes(len(p.binary()))
		case C.CL_PROGRAM_BINARIES:
			// The answer is the host's own pointer, and the binary goes where that points.
			var to *byte
			if value != nil && uintptr(size) >= unsafe.Sizeof(to) {
				to = *(**byte)(value)
			}
			if binary := p.binary(); to != nil {
				copy(unsafe.Slice(to, len(binary)), binary)
			}
			return capi.Values(to)
		case C.CL_PROGRAM_NUM_KERNELS:
			return sizes(len(p.desc.Kernels))
		case C.CL_PROGRAM_KERNEL_NAMES:
			var names []string
			for _, k := range p.desc.Kernels {
				names = append(names, k.Name)
			}
			return capi.Text(strings.Join(names, ";"))
		case C.CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, C.CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
			return capi.Bool(false)
		}
		return nil
	})
}

//export goGetProgramBuildInfo
func goGetProgramBuildInfo(handle C.cl_program, d C.cl_device_id, name C.cl_program_build_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	p := find[program](&c, handle)
	c.checkDevice(d)
	p.mu.Lock()
	defer p.mu.Unlock()
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_PROGRAM_BUILD_STATUS:
			return capi.Values(p.status)
		case C.CL_PROGRAM_BUILD_OPTIONS:
			return capi.Text(p.options)
		case C.CL_PROGRAM_BUILD_LOG:
			return capi.Text(p.log)
		case C.CL_PROGRAM_BINARY_TYPE:
			return capi.Values(p.binaryType)
		case C.CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
			if p.built == nil {
				return sizes(0)
			}
			return sizes(p.built.GlobalSize())
		}
		return nil
	})
}
