//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"runtime"
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

// A mapping pins the simulator's memory for as long as the host has its address.
type mapping struct {
	driver.Map
	pinner runtime.Pinner
}

func (p *mapping) address() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(p.Data)) }

func (m *memory) unpinAll() {
	for _, p := range m.mappings {
		p.pinner.Unpin()
	}
}

func (c *command) checkMapFlags(flags C.cl_map_flags) {
	c.refuse(flags&^(C.CL_MAP_READ|C.CL_MAP_WRITE) != 0 && flags != C.CL_MAP_WRITE_INVALIDATE_REGION, C.CL_INVALID_VALUE)
}

// mapMemory ends a call with a mapping, which is empty after an error.
func (c *command) mapMemory(m *memory, flags C.cl_map_flags, origin, size [3]int, status *C.cl_int) *mapping {
	c.checkMapFlags(flags)
	if flags&C.CL_MAP_READ != 0 {
		c.checkHostAccess(m, driver.Read)
	}
	if flags&^C.CL_MAP_READ != 0 {
		c.checkHostAccess(m, driver.Write)
	}
	p := &mapping{Map: driver.Map{Memory: m.impl, Flags: driver.MapFlags(flags), Origin: origin, Size: size}}
	if capi.Set(status, c.enqueue(&p.Map)); !c.ok() {
		return new(mapping)
	}
	p.pinner.Pin(p.address())
	m.mu.Lock()
	defer m.mu.Unlock()
	m.mappings = append(m.mappings, p)
	return p
}

//export goEnqueueMapBuffer
func goEnqueueMapBuffer(q C.cl_command_queue, handle C.cl_mem, blocking C.cl_bool, flags C.cl_map_flags, offset, size C.size_t,
	count C.cl_uint, wait, made *C.cl_event, status *C.cl_int,
) unsafe.Pointer {
	c := begin(q, C.CL_COMMAND_MAP_BUFFER, count, wait, made).blockIf(blocking)
	m, _ := c.buffer(handle, number(offset)+number(size))
	c.refuse(size == 0, C.CL_INVALID_VALUE)
	return c.mapMemory(m, flags, [3]int{number(offset)}, [3]int{number(size)}, status).address()
}

//export goEnqueueMapImage
func goEnqueueMapImage(q C.cl_command_queue, handle C.cl_mem, blocking C.cl_bool, flags C.cl_map_flags, origin, size, rowPitch, slicePitch *C.size_t,
	count C.cl_uint, wait, made *C.cl_event, status *C.cl_int,
) unsafe.Pointer {
	c := begin(q, C.CL_COMMAND_MAP_IMAGE, count, wait, made).blockIf(blocking)
	r := c.region(handle, origin, size)
	c.refuse(rowPitch == nil || slicePitch == nil && r.image.SlicePitch != 0, C.CL_INVALID_VALUE)
	p := c.mapMemory(r.memory, flags, r.origin, r.size, status)
	capi.Set(rowPitch, C.size_t(p.RowPitch))
	capi.Set(slicePitch, C.size_t(p.SlicePitch))
	return p.address()
}

//export goEnqueueUnmapMemObject
func goEnqueueUnmapMemObject(q C.cl_command_queue, handle C.cl_mem, address unsafe.Pointer, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_UNMAP_MEM_OBJECT, count, wait, made)
	m := c.memory(handle)
	m.mu.Lock()
	defer m.mu.Unlock()
	i := slices.IndexFunc(m.mappings, func(p *mapping) bool { return p.address() == address })
	if c.refuse(i < 0, C.CL_INVALID_VALUE); c.ok() && c.enqueue(&driver.Unmap{Map: &m.mappings[i].Map}) == C.CL_SUCCESS {
		c.event.Notify(m.mappings[i].pinner.Unpin)
		m.mappings = slices.Delete(m.mappings, i, i+1)
	}
	return c.code
}
