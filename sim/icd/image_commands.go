//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

// A region is part of an image that a command uses.
type region struct {
	*memory
	impl         driver.Image
	origin, size [3]int
}

func (c *command) region(handle C.cl_mem, origin, size *C.size_t) region {
	r := region{memory: c.memory(handle)}
	c.refuse(!isImage(r.kind), C.CL_INVALID_MEM_OBJECT)
	r.impl, _ = r.memory.impl.(driver.Image)
	r.origin, r.size = c.triple(origin), c.triple(size)
	for i, extent := range r.image.Extent() {
		c.refuse(r.size[i] == 0 || r.origin[i]+r.size[i] > extent, C.CL_INVALID_VALUE)
	}
	return r
}

func (c *command) transferImage(direction driver.Direction, r region, rowPitch, slicePitch C.size_t, host unsafe.Pointer) C.cl_int {
	pitches := driver.Pitches{RowPitch: number(rowPitch), SlicePitch: number(slicePitch)}
	data := c.hostBytes(host, c.checkPitches(r.memory, pitches, r.size, C.CL_INVALID_VALUE))
	c.checkHostAccess(r.memory, direction)
	return c.enqueue(&driver.TransferImage{Direction: direction, Image: r.impl, Origin: r.origin, Size: r.size, Host: data, Pitches: pitches})
}

//export goEnqueueReadImage
func goEnqueueReadImage(q C.cl_command_queue, handle C.cl_mem, blocking C.cl_bool, origin, size *C.size_t, rowPitch, slicePitch C.size_t,
	host unsafe.Pointer, count C.cl_uint, wait, made *C.cl_event,
) C.cl_int {
	c := begin(q, C.CL_COMMAND_READ_IMAGE, count, wait, made).blockIf(blocking)
	return c.transferImage(driver.Read, c.region(handle, origin, size), rowPitch, slicePitch, host)
}

//export goEnqueueWriteImage
func goEnqueueWriteImage(q C.cl_command_queue, handle C.cl_mem, blocking C.cl_bool, origin, size *C.size_t, rowPitch, slicePitch C.size_t,
	host unsafe.Pointer, count C.cl_uint, wait, made *C.cl_event,
) C.cl_int {
	c := begin(q, C.CL_COMMAND_WRITE_IMAGE, count, wait, made).blockIf(blocking)
	return c.transferImage(driver.Write, c.region(handle, origin, size), rowPitch, slicePitch, host)
}

//export goEnqueueCopyImage
func goEnqueueCopyImage(q C.cl_command_queue, fromHandle, toHandle C.cl_mem, fromOrigin, toOrigin, size *C.size_t, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_COPY_IMAGE, count, wait, made)
	from, to := c.region(fromHandle, fromOrigin, size), c.region(toHandle, toOrigin, size)
	return c.enqueue(&driver.CopyImage{From: from.impl, To: to.impl, FromOrigin: from.origin, ToOrigin: to.origin, Size: from.size})
}

func (c *command) copyPixels(direction driver.Direction, r region, handle C.cl_mem, offset C.size_t) C.cl_int {
	m, impl := c.buffer(handle, number(offset)+r.size[0]*r.size[1]*r.size[2]*r.unit)
	c.refuse(m == r.parent, C.CL_INVALID_MEM_OBJECT)
	return c.enqueue(&driver.CopyPixels{Direction: direction, Image: r.impl, Origin: r.origin, Size: r.size, Buffer: impl, Offset: number(offset)})
}

//export goEnqueueCopyImageToBuffer
func goEnqueueCopyImageToBuffer(q C.cl_command_queue, from, to C.cl_mem, origin, size *C.size_t, offset C.size_t, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_COPY_IMAGE_TO_BUFFER, count, wait, made)
	return c.copyPixels(driver.Read, c.region(from, origin, size), to, offset)
}

//export goEnqueueCopyBufferToImage
func goEnqueueCopyBufferToImage(q C.cl_command_queue, from, to C.cl_mem, offset C.size_t, origin, size *C.size_t, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_COPY_BUFFER_TO_IMAGE, count, wait, made)
	return c.copyPixels(driver.Write, c.region(to, origin, size), from, offset)
}

//export goEnqueueFillImage
func goEnqueueFillImage(q C.cl_command_queue, handle C.cl_mem, color unsafe.Pointer, origin, size *C.size_t, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_FILL_IMAGE, count, wait, made)
	r := c.region(handle, origin, size)
	what := &driver.FillImage{Image: r.impl, Origin: r.origin, Size: r.size}
	channels := C.cl_uint(len(what.Color))
	if r.image.Format.Order == C.CL_DEPTH {
		channels = 1
	}
	copy(what.Color[:], list(&c.call, (*uint32)(color), channels))
	return c.enqueue(what)
}
