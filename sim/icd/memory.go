//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"cmp"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

// A memory is a buffer, an image or a pipe.
type memory struct {
	object
	impl       driver.Object
	kind       C.cl_mem_object_type
	flags      C.cl_mem_flags
	properties []C.cl_mem_properties
	size       int
	// host is the memory that CL_MEM_USE_HOST_PTR has named.
	host unsafe.Pointer
	// parent is what a sub-buffer or an image was made from, and origin where it starts there.
	parent   *memory
	origin   int
	mappings []*mapping

	// unit is the bytes in a pixel or a packet.
	unit  int
	image driver.ImageSpec
}

func (*memory) invalid() C.cl_int { return C.CL_INVALID_MEM_OBJECT }

const (
	kernelAccess = C.CL_MEM_READ_WRITE | C.CL_MEM_WRITE_ONLY | C.CL_MEM_READ_ONLY
	hostAccess   = C.CL_MEM_HOST_WRITE_ONLY | C.CL_MEM_HOST_READ_ONLY | C.CL_MEM_HOST_NO_ACCESS
	hostPointer  = C.CL_MEM_USE_HOST_PTR | C.CL_MEM_ALLOC_HOST_PTR | C.CL_MEM_COPY_HOST_PTR
)

func several(flags C.cl_mem_flags) bool { return flags&(flags-1) != 0 }

func (c *call) checkFlags(flags C.cl_mem_flags) {
	c.refuse(flags&^(kernelAccess|hostAccess|hostPointer) != 0 || several(flags&kernelAccess) || several(flags&hostAccess) ||
		flags&C.CL_MEM_USE_HOST_PTR != 0 && several(flags&hostPointer), C.CL_INVALID_VALUE)
}

// newMemory checks what buffers and images are both made from.
func (c *call) newMemory(kind C.cl_mem_object_type, given *C.cl_mem_properties, flags C.cl_mem_flags, host unsafe.Pointer) *memory {
	m := &memory{kind: kind, flags: flags}
	m.properties, _ = properties(c, given, C.CL_INVALID_PROPERTY)
	c.checkFlags(flags)
	c.refuse((host != nil) != (flags&(C.CL_MEM_USE_HOST_PTR|C.CL_MEM_COPY_HOST_PTR) != 0), C.CL_INVALID_HOST_PTR)
	if flags&C.CL_MEM_USE_HOST_PTR != 0 {
		m.host = host
	}
	return m
}

// inherit makes m a view of its parent, which allows no more than the parent does.
func (c *call) inherit(m, parent *memory) {
	c.refuse(m.flags&hostPointer != 0, C.CL_INVALID_VALUE)
	for _, group := range [...]struct{ all, harmless, anyAllowed C.cl_mem_flags }{
		{kernelAccess, 0, C.CL_MEM_READ_WRITE},
		{hostAccess, C.CL_MEM_HOST_NO_ACCESS, 0},
	} {
		own, limit := m.flags&group.all, parent.flags&group.all
		c.refuse(limit != 0 && limit != group.anyAllowed && own != 0 && own != limit && own != group.harmless, C.CL_INVALID_VALUE)
		if own == 0 {
			m.flags |= limit
		}
	}
	m.parent, m.flags = parent, m.flags|parent.flags&hostPointer
}

func (c *call) publishMemory(m *memory, ctx *context, status *C.cl_int) C.cl_mem {
	m.farewells = []func(){m.unpinAll}
	if m.parent != nil {
		return C.cl_mem(publish(c, m, ctx, status, &m.parent.object))
	}
	return C.cl_mem(publish(c, m, ctx, status))
}

//export goCreateBuffer
func goCreateBuffer(handle C.cl_context, flags C.cl_mem_flags, size C.size_t, host unsafe.Pointer, status *C.cl_int) C.cl_mem {
	return goCreateBufferWithProperties(handle, nil, flags, size, host, status)
}

//export goCreateBufferWithProperties
func goCreateBufferWithProperties(handle C.cl_context, given *C.cl_mem_properties, flags C.cl_mem_flags, size C.size_t, host unsafe.Pointer, status *C.cl_int) C.cl_mem {
	var c call
	ctx, m := find[context](&c, handle), c.newMemory(C.CL_MEM_OBJECT_BUFFER, given, flags, host)
	m.size = number(size)
	if c.refuse(int64(m.size) > description().Limits.BufferSize, C.CL_INVALID_BUFFER_SIZE); c.ok() {
		var data []byte
		if host != nil {
			data = c.hostBytes(host, m.size)
		}
		var err error
		m.impl, err = ctx.impl.NewBuffer(driver.MemoryFlags(flags), m.size, data)
		c.fail(err)
	}
	return c.publishMemory(m, ctx, status)
}

//export goCreateSubBuffer
func goCreateSubBuffer(handle C.cl_mem, flags C.cl_mem_flags, how C.cl_buffer_create_type, info unsafe.Pointer, status *C.cl_int) C.cl_mem {
	var c call
	parent, m := find[memory](&c, handle), &memory{kind: C.CL_MEM_OBJECT_BUFFER, flags: flags}
	c.refuse(parent.kind != m.kind || parent.parent != nil, C.CL_INVALID_MEM_OBJECT)
	c.checkFlags(flags)
	c.inherit(m, parent)
	if c.refuse(how != C.CL_BUFFER_CREATE_TYPE_REGION || info == nil, C.CL_INVALID_VALUE); c.ok() {
		region := (*C.cl_buffer_region)(info)
		m.origin, m.size = number(region.origin), number(region.size)
	}
	c.refuse(m.origin+m.size > parent.size, C.CL_INVALID_VALUE)
	if c.refuse(m.origin%description().Limits.SubBufferAlign != 0, C.CL_MISALIGNED_SUB_BUFFER_OFFSET); c.ok() {
		if parent.host != nil {
			m.host = unsafe.Add(parent.host, m.origin)
		}
		var err error
		m.impl, err = parent.impl.(driver.Buffer).Sub(driver.MemoryFlags(flags), m.origin, m.size)
		c.fail(err)
	}
	return c.publishMemory(m, parent.context, status)
}

//export goCreatePipe
func goCreatePipe(handle C.cl_context, flags C.cl_mem_flags, packetSize, capacity C.cl_uint, given *C.cl_pipe_properties, status *C.cl_int) C.cl_mem {
	const only = C.CL_MEM_READ_WRITE | C.CL_MEM_HOST_NO_ACCESS
	var c call
	ctx := find[context](&c, handle)
	m := &memory{kind: C.CL_MEM_OBJECT_PIPE, flags: cmp.Or(flags, only), unit: int(packetSize), size: int(packetSize) * int(capacity)}
	if c.refuse(flags&^only != 0 || given != nil, C.CL_INVALID_VALUE); c.ok() {
		var err error
		m.impl, err = ctx.impl.NewPipe(m.unit, int(capacity))
		c.fail(err)
	}
	return c.publishMemory(m, ctx, status)
}

//export goRetainMemObject
func goRetainMemObject(handle C.cl_mem) C.cl_int { return retain[memory](handle) }

//export goReleaseMemObject
func goReleaseMemObject(handle C.cl_mem) C.cl_int { return release[memory](handle) }

//export goSetMemObjectDestructorCallback
func goSetMemObjectDestructorCallback(handle C.cl_mem, function, data unsafe.Pointer) C.cl_int {
	return onEnd[memory](handle, function, data)
}

//export goGetMemObjectInfo
func goGetMemObjectInfo(handle C.cl_mem, name C.cl_mem_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	m := find[memory](&c, handle)
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_MEM_TYPE:
			return capi.Values(m.kind)
		case C.CL_MEM_FLAGS:
			return capi.Values(m.flags)
		case C.CL_MEM_SIZE:
			return sizes(m.size)
		case C.CL_MEM_HOST_PTR:
			return capi.Values(m.host)
		case C.CL_MEM_MAP_COUNT:
			m.mu.Lock()
			defer m.mu.Unlock()
			return word(len(m.mappings))
		case C.CL_MEM_REFERENCE_COUNT:
			return m.referenceCount()
		case C.CL_MEM_CONTEXT:
			return m.context.asAnswer()
		case C.CL_MEM_ASSOCIATED_MEMOBJECT:
			return cmp.Or(m.parent, new(memory)).asAnswer()
		case C.CL_MEM_OFFSET:
			return sizes(m.origin)
		case C.CL_MEM_USES_SVM_POINTER:
			return capi.Bool(m.context.roomAt(m.host) > 0)
		case C.CL_MEM_PROPERTIES:
			return capi.Values(m.properties...)
		}
		return nil
	})
}

//export goGetPipeInfo
func goGetPipeInfo(handle C.cl_mem, name C.cl_pipe_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	m := find[memory](&c, handle)
	c.refuse(m.kind != C.CL_MEM_OBJECT_PIPE, C.CL_INVALID_MEM_OBJECT)
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_PIPE_PACKET_SIZE:
			return word(m.unit)
		case C.CL_PIPE_MAX_PACKETS:
			return word(m.size / m.unit)
		case C.CL_PIPE_PROPERTIES:
			return capi.Values[C.cl_pipe_properties]()
		}
		return nil
	})
}
