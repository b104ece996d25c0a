//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
	pixels "github.com/oclcc/oclcc/sim/internal/image"
)

func isImage(kind C.cl_mem_object_type) bool {
	return C.CL_MEM_OBJECT_IMAGE2D <= kind && kind <= C.CL_MEM_OBJECT_IMAGE1D_BUFFER
}

// pixelSize fails the call for a format that the simulator lacks.
func (c *call) pixelSize(format *C.cl_image_format) (driver.ImageFormat, int) {
	if c.refuse(format == nil, C.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR); !c.ok() {
		return driver.ImageFormat{}, 0
	}
	order, channel := format.image_channel_order, format.image_channel_data_type
	c.refuse(order < C.CL_R || order > C.CL_ABGR || channel < C.CL_SNORM_INT8 || channel > C.CL_UNORM_INT_101010_2, C.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
	named := driver.ImageFormat{Order: driver.ChannelOrder(order), Type: driver.ChannelType(channel)}
	known := pixels.FormatOf(named)
	if c.refuse(known == nil, C.CL_IMAGE_FORMAT_NOT_SUPPORTED); known == nil {
		return named, 0
	}
	return named, known.PixelSize
}

// inBytes converts the first coordinate from pixels.
func (m *memory) inBytes(size [3]int) [3]int {
	size[0] *= m.unit
	return size
}

// checkPitches fails the call with code unless pixels of a size can lie at the pitches, and returns the bytes that they span.
func (c *call) checkPitches(m *memory, pitches driver.Pitches, size [3]int, code C.cl_int) int {
	size = m.inBytes(size)
	box := pitches.OfImage(m.image.Kind, size)
	c.refuse(!fits(box, size) || box.Steps[0] < size[0] || size[2] > 1 && box.Steps[1] < box.Steps[0]*size[1], code)
	return box.End(size)
}

//export goCreateImageWithProperties
func goCreateImageWithProperties(handle C.cl_context, given *C.cl_mem_properties, flags C.cl_mem_flags,
	format *C.cl_image_format, desc *C.cl_image_desc, host unsafe.Pointer, status *C.cl_int,
) C.cl_mem {
	var c call
	ctx, m := find[context](&c, handle), c.newMemory(0, given, flags, host)
	spec := &m.image
	spec.Format, m.unit = c.pixelSize(format)
	if c.refuse(desc == nil || !isImage(desc.image_type) || desc.num_mip_levels != 0 || desc.num_samples != 0, C.CL_INVALID_IMAGE_DESCRIPTOR); !c.ok() {
		return c.publishMemory(m, ctx, status)
	}
	m.kind, spec.Kind, spec.Flags = desc.image_type, driver.ImageKind(desc.image_type), driver.MemoryFlags(flags)
	spec.Width, spec.Height, spec.Depth, spec.Layers = number(desc.image_width), number(desc.image_height), number(desc.image_depth), number(desc.image_array_size)
	spec.Pitches = driver.Pitches{RowPitch: number(desc.image_row_pitch), SlicePitch: number(desc.image_slice_pitch)}
	extent := spec.Extent()
	c.refuse(slices.Min(extent[:]) == 0, C.CL_INVALID_IMAGE_DESCRIPTOR)
	c.refuse(!fits(driver.Rect{}.Box(extent), extent), C.CL_INVALID_IMAGE_SIZE)
	// The parent is in a union without a name.
	if parent := *(*C.cl_mem)(unsafe.Pointer(&desc.anon0)); parent != nil {
		c.viewAsImage(m, parent)
	} else {
		c.refuse(host == nil && spec.Pitches != driver.Pitches{}, C.CL_INVALID_IMAGE_DESCRIPTOR)
	}
	if span := c.checkPitches(m, spec.Pitches, extent, C.CL_INVALID_IMAGE_DESCRIPTOR); host != nil {
		spec.Host = c.hostBytes(host, span)
	}
	if c.ok() {
		var err error
		m.impl, err = ctx.impl.NewImage(*spec)
		c.fail(err)
	}
	if m.host == nil && m.parent == nil {
		spec.Pitches = driver.Pitches{} // a copy has no gaps
	}
	box := spec.OfImage(spec.Kind, m.inBytes(extent))
	spec.Pitches, m.size = box.Pitches(spec.Kind), box.Steps[1]*extent[2]
	return c.publishMemory(m, ctx, status)
}

// viewAsImage lays m over a buffer's bytes, or another 2D image's.
func (c *call) viewAsImage(m *memory, handle C.cl_mem) {
	var lookup call
	parent, spec := find[memory](&lookup, handle), &m.image
	switch {
	case parent.kind == C.CL_MEM_OBJECT_BUFFER && (spec.Kind == driver.Image1DBuffer || spec.Kind == driver.Image2D):
	case parent.image.Kind == driver.Image2D && spec.Kind == driver.Image2D && spec.Extent() == parent.image.Extent():
		c.refuse(m.unit != parent.unit, C.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
		spec.Pitches = parent.image.Pitches
	default:
		c.refuse(true, C.CL_INVALID_IMAGE_DESCRIPTOR)
	}
	c.inherit(m, parent)
	spec.Pixels, m.host = parent.impl, parent.host
}

//export goCreateImage
func goCreateImage(handle C.cl_context, flags C.cl_mem_flags, format *C.cl_image_format, desc *C.cl_image_desc, host unsafe.Pointer, status *C.cl_int) C.cl_mem {
	return goCreateImageWithProperties(handle, nil, flags, format, desc, host, status)
}

// createOldImage is for the calls of OpenCL 1.1, which have another error for a bad size.
func createOldImage(handle C.cl_context, flags C.cl_mem_flags, format *C.cl_image_format, desc C.cl_image_desc, host unsafe.Pointer, status *C.cl_int) C.cl_mem {
	made := goCreateImage(handle, flags, format, &desc, host, status)
	if status != nil && *status == C.CL_INVALID_IMAGE_DESCRIPTOR {
		*status = C.CL_INVALID_IMAGE_SIZE
	}
	return made
}

//export goCreateImage2D
func goCreateImage2D(handle C.cl_context, flags C.cl_mem_flags, format *C.cl_image_format, width, height, rowPitch C.size_t, host unsafe.Pointer, status *C.cl_int) C.cl_mem {
	return createOldImage(handle, flags, format, C.cl_image_desc{
		image_type: C.CL_MEM_OBJECT_IMAGE2D, image_width: width, image_height: height, image_row_pitch: rowPitch,
	}, host, status)
}

//export goCreateImage3D
func goCreateImage3D(handle C.cl_context, flags C.cl_mem_flags, format *C.cl_image_format, width, height, depth, rowPitch, slicePitch C.size_t, host unsafe.Pointer, status *C.cl_int) C.cl_mem {
	return createOldImage(handle, flags, format, C.cl_image_desc{
		image_type: C.CL_MEM_OBJECT_IMAGE3D, image_width: width, image_height: height, image_depth: depth,
		image_row_pitch: rowPitch, image_slice_pitch: slicePitch,
	}, host, status)
}

//export goGetSupportedImageFormats
func goGetSupportedImageFormats(handle C.cl_context, flags C.cl_mem_flags, kind C.cl_mem_object_type, room C.cl_uint, to *C.cl_image_format, count *C.cl_uint) C.cl_int {
	var c call
	var formats []driver.ImageFormat
	ctx := find[context](&c, handle)
	c.checkFlags(flags &^ C.CL_MEM_KERNEL_READ_AND_WRITE)
	if c.refuse(!isImage(kind), C.CL_INVALID_VALUE); c.ok() {
		var err error
		formats, err = ctx.impl.ImageFormats(driver.ImageKind(kind), driver.MemoryFlags(flags))
		c.fail(err)
	}
	return giveList(&c, formats, room, (*driver.ImageFormat)(unsafe.Pointer(to)), count)
}

//export goGetImageInfo
func goGetImageInfo(handle C.cl_mem, name C.cl_image_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	m := find[memory](&c, handle)
	c.refuse(!isImage(m.kind), C.CL_INVALID_MEM_OBJECT)
	sizeFor := func(size int, kinds ...driver.ImageKind) []byte {
		if !slices.Contains(kinds, m.image.Kind) {
			size = 0
		}
		return sizes(size)
	}
	return c.reply(size, value, needed, func() []byte {
		switch spec := &m.image; name {
		case C.CL_IMAGE_FORMAT:
			return capi.Values(spec.Format)
		case C.CL_IMAGE_ELEMENT_SIZE:
			return sizes(m.unit)
		case C.CL_IMAGE_ROW_PITCH:
			return sizes(spec.RowPitch)
		case C.CL_IMAGE_SLICE_PITCH:
			return sizes(spec.SlicePitch)
		case C.CL_IMAGE_WIDTH:
			return sizes(spec.Width)
		case C.CL_IMAGE_HEIGHT:
			return sizeFor(spec.Height, driver.Image2D, driver.Image2DArray, driver.Image3D)
		case C.CL_IMAGE_DEPTH:
			return sizeFor(spec.Depth, driver.Image3D)
		case C.CL_IMAGE_ARRAY_SIZE:
			return sizeFor(spec.Layers, driver.Image1DArray, driver.Image2DArray)
		case C.CL_IMAGE_BUFFER:
			return cmp.Or(m.parent, new(memory)).asAnswer()
		case C.CL_IMAGE_NUM_MIP_LEVELS, C.CL_IMAGE_NUM_SAMPLES:
			return word(0)
		}
		return nil
	})
}
