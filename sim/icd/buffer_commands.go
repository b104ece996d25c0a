//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

// memory adds any memory object to a command.
func (c *command) memory(handle C.cl_mem) *memory {
	m := find[memory](&c.call, handle)
	c.use(&m.object)
	return m
}

// buffer adds a buffer whose bytes before end the command uses.
func (c *command) buffer(handle C.cl_mem, end int) (*memory, driver.Buffer) {
	m := c.memory(handle)
	c.refuse(m.kind != C.CL_MEM_OBJECT_BUFFER, C.CL_INVALID_MEM_OBJECT)
	c.refuse(end > m.size, C.CL_INVALID_VALUE)
	impl, _ := m.impl.(driver.Buffer)
	return m, impl
}

// checkHostAccess compares a transfer with the flags that the memory was made with.
func (c *command) checkHostAccess(m *memory, direction driver.Direction) {
	forbidding := C.cl_mem_flags(C.CL_MEM_HOST_NO_ACCESS | C.CL_MEM_HOST_WRITE_ONLY)
	if direction == driver.Write {
		forbidding = C.CL_MEM_HOST_NO_ACCESS | C.CL_MEM_HOST_READ_ONLY
	}
	c.refuse(m.flags&forbidding != 0, C.CL_INVALID_OPERATION)
}

// unlessEmpty enqueues a command on a number of bytes. The driver interface takes none on zero.
func (c *command) unlessEmpty(size C.size_t, what driver.Command) C.cl_int {
	if size == 0 {
		return c.nothing()
	}
	return c.enqueue(what)
}

func (c *command) transfer(direction driver.Direction, handle C.cl_mem, offset, size C.size_t, host unsafe.Pointer) C.cl_int {
	m, impl := c.buffer(handle, number(offset)+number(size))
	data := c.hostBytes(host, number(size))
	c.checkHostAccess(m, direction)
	return c.unlessEmpty(size, &driver.Transfer{Direction: direction, Buffer: impl, Offset: number(offset), Host: data})
}

//export goEnqueueReadBuffer
func goEnqueueReadBuffer(q C.cl_command_queue, handle C.cl_mem, blocking C.cl_bool, offset, size C.size_t, host unsafe.Pointer, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	return begin(q, C.CL_COMMAND_READ_BUFFER, count, wait, made).blockIf(blocking).transfer(driver.Read, handle, offset, size, host)
}

//export goEnqueueWriteBuffer
func goEnqueueWriteBuffer(q C.cl_command_queue, handle C.cl_mem, blocking C.cl_bool, offset, size C.size_t, host unsafe.Pointer, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	return begin(q, C.CL_COMMAND_WRITE_BUFFER, count, wait, made).blockIf(blocking).transfer(driver.Write, handle, offset, size, host)
}

//export goEnqueueCopyBuffer
func goEnqueueCopyBuffer(q C.cl_command_queue, from, to C.cl_mem, fromOffset, toOffset, size C.size_t, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_COPY_BUFFER, count, wait, made)
	what := &driver.Copy{FromOffset: number(fromOffset), ToOffset: number(toOffset), Size: number(size)}
	_, what.From = c.buffer(from, what.FromOffset+what.Size)
	_, what.To = c.buffer(to, what.ToOffset+what.Size)
	return c.unlessEmpty(size, what)
}

// pattern copies the pattern of a fill, which must divide its place and its size.
func (c *command) pattern(first unsafe.Pointer, patternSize, place, size C.size_t) []byte {
	c.refuse(patternSize == 0 || patternSize > 128 || patternSize&(patternSize-1) != 0 || (place|size)&(patternSize-1) != 0, C.CL_INVALID_VALUE)
	return bytes.Clone(c.hostBytes(first, number(patternSize)))
}

//export goEnqueueFillBuffer
func goEnqueueFillBuffer(q C.cl_command_queue, handle C.cl_mem, pattern unsafe.Pointer, patternSize, offset, size C.size_t, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_FILL_BUFFER, count, wait, made)
	_, impl := c.buffer(handle, number(offset)+number(size))
	return c.unlessEmpty(size, &driver.Fill{Buffer: impl, Offset: number(offset), Size: number(size), Pattern: c.pattern(pattern, patternSize, offset, size)})
}

// fits reports whether a box of a size, which starts at 0, can be measured without overflow.
func fits(box driver.Box, size [3]int) bool {
	return float64(box.Steps[0])*float64(size[1]) < tooLarge && float64(box.Steps[1])*float64(size[2]) < tooLarge
}

// rect reads where a box lies, and returns the offset of its end too.
func (c *command) rect(origin *C.size_t, size [3]int, rowPitch, slicePitch C.size_t) (r driver.Rect, end int) {
	r.Pitches = driver.Pitches{RowPitch: number(rowPitch), SlicePitch: number(slicePitch)}
	box := r.Box(size)
	r.Origin = c.triple(origin)
	if c.refuse(slices.Min(size[:]) == 0 || !fits(box, size) || !fits(box, r.Origin), C.CL_INVALID_VALUE); c.ok() {
		row, slice := box.Steps[0], box.Steps[1]
		c.refuse(row < size[0] || slice < row*size[1] || slice%row != 0, C.CL_INVALID_VALUE)
	}
	return r, r.Box(size).End(size)
}

func (c *command) transferRect(direction driver.Direction, handle C.cl_mem, bufferOrigin, hostOrigin, region *C.size_t, pitches [4]C.size_t, host unsafe.Pointer) C.cl_int {
	what := &driver.TransferRect{Direction: direction, Size: c.triple(region)}
	var bufferEnd, hostEnd int
	var m *memory
	what.BufferRect, bufferEnd = c.rect(bufferOrigin, what.Size, pitches[0], pitches[1])
	what.HostRect, hostEnd = c.rect(hostOrigin, what.Size, pitches[2], pitches[3])
	m, what.Buffer = c.buffer(handle, bufferEnd)
	what.Host = c.hostBytes(host, hostEnd)
	c.checkHostAccess(m, direction)
	return c.enqueue(what)
}

//export goEnqueueReadBufferRect
func goEnqueueReadBufferRect(q C.cl_command_queue, handle C.cl_mem, blocking C.cl_bool, bufferOrigin, hostOrigin, region *C.size_t,
	bufferRow, bufferSlice, hostRow, hostSlice C.size_t, host unsafe.Pointer, count C.cl_uint, wait, made *C.cl_event,
) C.cl_int {
	return begin(q, C.CL_COMMAND_READ_BUFFER_RECT, count, wait, made).blockIf(blocking).
		transferRect(driver.Read, handle, bufferOrigin, hostOrigin, region, [...]C.size_t{bufferRow, bufferSlice, hostRow, hostSlice}, host)
}

//export goEnqueueWriteBufferRect
func goEnqueueWriteBufferRect(q C.cl_command_queue, handle C.cl_mem, blocking C.cl_bool, bufferOrigin, hostOrigin, region *C.size_t,
	bufferRow, bufferSlice, hostRow, hostSlice C.size_t, host unsafe.Pointer, count C.cl_uint, wait, made *C.cl_event,
) C.cl_int {
	return begin(q, C.CL_COMMAND_WRITE_BUFFER_RECT, count, wait, made).blockIf(blocking).
		transferRect(driver.Write, handle, bufferOrigin, hostOrigin, region, [...]C.size_t{bufferRow, bufferSlice, hostRow, hostSlice}, host)
}

//export goEnqueueCopyBufferRect
func goEnqueueCopyBufferRect(q C.cl_command_queue, from, to C.cl_mem, fromOrigin, toOrigin, region *C.size_t,
	fromRow, fromSlice, toRow, toSlice C.size_t, count C.cl_uint, wait, made *C.cl_event,
) C.cl_int {
	c := begin(q, C.CL_COMMAND_COPY_BUFFER_RECT, count, wait, made)
	what := &driver.CopyRect{Size: c.triple(region)}
	var fromEnd, toEnd int
	what.FromRect, fromEnd = c.rect(fromOrigin, what.Size, fromRow, fromSlice)
	what.ToRect, toEnd = c.rect(toOrigin, what.Size, toRow, toSlice)
	_, what.From = c.buffer(from, fromEnd)
	_, what.To = c.buffer(to, toEnd)
	return c.enqueue(what)
}

func (c *command) checkMigration(flags C.cl_mem_migration_flags) {
	c.refuse(flags&^(C.CL_MIGRATE_MEM_OBJECT_HOST|C.CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) != 0, C.CL_INVALID_VALUE)
}

//export goEnqueueMigrateMemObjects
func goEnqueueMigrateMemObjects(q C.cl_command_queue, objectCount C.cl_uint, handles *C.cl_mem, flags C.cl_mem_migration_flags, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_MIGRATE_MEM_OBJECTS, count, wait, made)
	for _, handle := range list(&c.call, handles, objectCount) {
		c.memory(handle)
	}
	c.checkMigration(flags)
	return c.nothing()
}
