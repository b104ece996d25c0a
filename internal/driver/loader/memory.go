package loader

import (
	"fmt"
	"structs"
	"sync/atomic"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

const (
	memHostNoAccess  = 1 << 9
	imageElementSize = 0x1111

	firstAddressing, filterNearest = 0x1130, 0x1140
)

// A memory is a buffer, a pipe, or an image's storage.
type memory struct {
	handle
	ctx *context
	// parent is the buffer that a sub-buffer or an image lies in, which it retains.
	parent     *memory
	isSub      bool
	subBuffers subBuffers
	regions    regions
	// isMapped says, on PoCL, that the driver has a mapping of it.
	isMapped atomic.Bool
}

func (c *context) newMemory(id uintptr, err error) (driver.Buffer, error) {
	if err != nil {
		return nil, err
	}
	return &memory{handle: handle{id: id}, ctx: c}, nil
}

func (c *context) NewBuffer(flags driver.MemoryFlags, size int, host []byte) (driver.Buffer, error) {
	return c.newMemory(clCreateBuffer.create(c.id, uintptr(flags), uintptr(size), uintptr(unsafe.Pointer(unsafe.SliceData(host)))))
}

func (c *context) NewPipe(packetSize, capacity int) (driver.Pipe, error) {
	return c.newMemory(clCreatePipe.create(c.id, uintptr(driver.ReadWrite|memHostNoAccess), uintptr(packetSize), uintptr(capacity), 0))
}

type image struct {
	memory
	kind      driver.ImageKind
	pixelSize int
}

// imageDesc is cl_image_desc.
type imageDesc struct {
	_                                                  structs.HostLayout
	kind                                               driver.ImageKind
	width, height, depth, layers, rowPitch, slicePitch int
	_, _                                               uint32
	buffer                                             uintptr
}

func (c *context) NewImage(spec driver.ImageSpec) (driver.Image, error) {
	desc := imageDesc{
		kind: spec.Kind, width: spec.Width, height: spec.Height, depth: spec.Depth, layers: spec.Layers,
		rowPitch: spec.RowPitch, slicePitch: spec.SlicePitch,
	}
	parent, _ := spec.Pixels.(*memory)
	if parent != nil {
		desc.buffer = parent.id
	}
	id, err := clCreateImage.create(c.id, uintptr(spec.Flags), uintptr(unsafe.Pointer(&spec.Format)), uintptr(unsafe.Pointer(&desc)),
		uintptr(unsafe.Pointer(unsafe.SliceData(spec.Host))))
	if err != nil {
		return nil, err
	}
	if parent != nil {
		parent.retain()
	}
	m := &image{memory: memory{handle: handle{id: id}, ctx: c, parent: parent}, kind: spec.Kind}
	if m.pixelSize, err = query[int](clGetImageInfo, id, imageElementSize); err != nil {
		m.Release()
		return nil, err
	}
	return m, nil
}

func (m *image) PixelSize() int { return m.pixelSize }

// inBytes converts the first coordinate from pixels.
func (m *image) inBytes(size [3]int) [3]int { return [3]int{size[0] * m.pixelSize, size[1], size[2]} }

func (c *context) ImageFormats(kind driver.ImageKind, flags driver.MemoryFlags) ([]driver.ImageFormat, error) {
	return fetchAll[driver.ImageFormat](clGetSupportedImageFormats, 1, c.id, uintptr(flags), uintptr(kind))
}

type sampler struct{ handle }

func (c *context) NewSampler(spec driver.SamplerSpec) (driver.Sampler, error) {
	id, err := clCreateSampler.create(c.id, flag(spec.Normalized, 1), firstAddressing+uintptr(spec.Addressing), filterNearest+flag(spec.Linear, 1))
	if err != nil {
		return nil, err
	}
	return &sampler{handle{id: id}}, nil
}

func (s *sampler) Release() { s.releaseWith(clReleaseSampler) }

// The handle of shared memory is its address.
type shared struct {
	handle
	ctx  *context
	size int
}

func (c *context) NewShared(flags driver.MemoryFlags, size, alignment int) (driver.Shared, error) {
	c.device.allocating.Lock()
	defer c.device.allocating.Unlock()
	address, err := clSVMAlloc.invoke(nil, c.id, uintptr(flags), uintptr(size), uintptr(alignment))
	if err != nil {
		return nil, err
	}
	if address == 0 {
		return nil, fmt.Errorf("clSVMAlloc of %d bytes: %w", size, driver.ErrMemObjectAllocationFailure)
	}
	return &shared{handle{id: address}, c, size}, nil
}

func (s *shared) Bytes() []byte { return foreignSlice[byte](s.id, s.size) }

func (s *shared) Release() {
	if s.drop() {
		s.ctx.device.allocating.Lock()
		defer s.ctx.device.allocating.Unlock()
		_, _ = clSVMFree.invoke(nil, s.ctx.id, s.id)
	}
}
