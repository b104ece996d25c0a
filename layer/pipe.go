//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"unsafe"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/pipebuf"
)

// pipe is a software pipe, which to the driver is a buffer.
type pipe struct {
	flags                C.cl_mem_flags
	packetSize, capacity C.cl_uint
	// properties is empty, or the terminator alone if the host passed a list.
	properties []C.cl_pipe_properties
}

var pipes registry[C.cl_mem, pipe]

//export goCreatePipe
func goCreatePipe(c C.cl_context, flags C.cl_mem_flags, packetSize, capacity C.cl_uint, properties *C.cl_pipe_properties, status *C.cl_int) C.cl_mem {
	devices := devicesOf(c)
	if len(devices) == 0 {
		capi.Set(status, C.CL_INVALID_CONTEXT)
		return nil
	}
	d := commonTo(devices)
	if !hasSoftwarePipes(d) {
		return C.nextCreatePipe(c, flags, packetSize, capacity, properties, status)
	}
	const allowed = C.CL_MEM_READ_WRITE | C.CL_MEM_HOST_NO_ACCESS
	p := &pipe{flags: flags, packetSize: packetSize, capacity: capacity}
	if flags == 0 {
		p.flags = allowed
	}
	if properties != nil {
		p.properties = []C.cl_pipe_properties{*properties}
	}
	var buffer C.cl_mem
	var result C.cl_int
	switch size, err := pipebuf.Size(int(packetSize), int(capacity)); {
	case flags&^allowed != 0 || properties != nil && *properties != 0:
		result = C.CL_INVALID_VALUE
	case packetSize == 0 || capacity == 0 || packetSize > maxPacketSize:
		result = C.CL_INVALID_PIPE_SIZE
	case err != nil || size > d.Limits.BufferSize:
		result = C.CL_MEM_OBJECT_ALLOCATION_FAILURE
	default:
		buffer, result = p.create(c, devices, size)
	}
	capi.Set(status, result)
	return buffer
}

func (p *pipe) create(c C.cl_context, devices []C.cl_device_id, size int64) (buffer C.cl_mem, status C.cl_int) {
	if buffer = C.nextCreateBuffer(c, C.CL_MEM_READ_WRITE, C.size_t(size), nil, &status); buffer == nil {
		return nil, status
	}
	if status = p.writeHeader(c, devices, buffer); status == C.CL_SUCCESS {
		status = C.forgetPipeWhenFreed(buffer)
	}
	if status != C.CL_SUCCESS {
		C.nextReleaseMemObject(buffer)
		return nil, status
	}
	pipes.put(buffer, p)
	return buffer, status
}

// writeHeader uses a queue of its own, which none of the host's commands can hold up.
func (p *pipe) writeHeader(c C.cl_context, devices []C.cl_device_id, buffer C.cl_mem) (status C.cl_int) {
	described := make([]*device.Description, len(devices))
	for i, d := range devices {
		described[i] = describe(d)
	}
	header, err := pipebuf.Header(int(p.packetSize), int(p.capacity), described...)
	if err != nil {
		return C.CL_INVALID_PIPE_SIZE
	}
	queue := C.nextCreateCommandQueue(c, devices[0], 0, &status)
	if queue == nil {
		return status
	}
	defer C.nextReleaseCommandQueue(queue)
	if status = C.writeAtStart(queue, buffer, C.size_t(len(header)), unsafe.Pointer(&header[0])); status != C.CL_SUCCESS {
		return status
	}
	// A blocking write may return before the data has reached the device.
	return C.nextFinish(queue)
}

//export goForgetPipe
func goForgetPipe(buffer C.cl_mem) { pipes.remove(buffer) }

func memoryInfo(m C.cl_mem, name C.cl_mem_info) func(query) C.cl_int {
	return func(q query) C.cl_int { return C.nextGetMemObjectInfo(m, name, q.size, q.value, q.needed) }
}

//export goGetPipeInfo
func goGetPipeInfo(m C.cl_mem, name C.cl_pipe_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	q, p := query{size, value, needed}, pipes.get(m)
	if p == nil {
		// A driver without pipes may have no such function.
		if askOne[C.cl_mem_object_type](memoryInfo(m, C.CL_MEM_TYPE)) != C.CL_MEM_OBJECT_PIPE {
			return C.CL_INVALID_MEM_OBJECT
		}
		return C.nextGetPipeInfo(m, name, size, value, needed)
	}
	switch name {
	case C.CL_PIPE_PACKET_SIZE:
		return answer(q, p.packetSize)
	case C.CL_PIPE_MAX_PACKETS:
		return answer(q, p.capacity)
	case C.CL_PIPE_PROPERTIES:
		return answer(q, p.properties...)
	}
	return C.CL_INVALID_VALUE
}

//export goGetMemObjectInfo
func goGetMemObjectInfo(m C.cl_mem, name C.cl_mem_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	if q, p := (query{size, value, needed}), pipes.get(m); p != nil {
		switch name {
		case C.CL_MEM_TYPE:
			return answer[C.cl_mem_object_type](q, C.CL_MEM_OBJECT_PIPE)
		case C.CL_MEM_FLAGS:
			return answer(q, p.flags)
		}
	}
	return C.nextGetMemObjectInfo(m, name, size, value, needed)
}
