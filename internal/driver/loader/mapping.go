package loader

import (
	"sync/atomic"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

// A staging is the state of a map for which the host gets a copy, which transfers fill
// and write back. For a held map, the driver would give its address too late.
type staging struct{ filled atomic.Bool }

func stage(c *driver.Map) {
	c.State = new(staging)
	switch m := c.Memory.(type) {
	case *shared:
		c.Data = m.Bytes()[c.Origin[0]:][:c.Size[0]]
	case *image:
		size := m.inBytes(c.Size)
		box := driver.Rect{}.Box(size)
		c.Data, c.Pitches = make([]byte, box.End(size)), box.Pitches(m.kind)
	default:
		c.Data = make([]byte, c.Size[0])
	}
}

// transferStaged moves the bytes of a staged map.
func (r *request) transferStaged(direction driver.Direction, c *driver.Map) error {
	if m, ok := c.Memory.(*image); ok {
		return r.translate(&driver.TransferImage{Direction: direction, Image: m, Origin: c.Origin, Size: c.Size, Host: c.Data})
	}
	return r.translate(&driver.Transfer{Direction: direction, Buffer: c.Memory.(*memory), Offset: c.Origin[0], Host: c.Data})
}

func (r *request) mapMemory(c *driver.Map) (err error) {
	// PoCL finds the mapping to end by its address, and so may free another's before that is filled.
	if m := storageOf(c); m != nil && m.ctx.device.isPoCL && c.State == nil && m.isMapped.Swap(true) {
		stage(c)
	}
	staged, isStaged := c.State.(*staging)
	size := c.Size[0]
	switch m := c.Memory.(type) {
	case *shared:
		r.mapped = m.id + uintptr(c.Origin[0])
		err = r.call(clEnqueueSVMMap, nonBlocking, uintptr(c.Flags), r.mapped, uintptr(size))
	case *memory:
		if isStaged {
			err = r.transferStaged(driver.Read, c)
			break
		}
		err = r.call(clEnqueueMapBuffer, m.id, nonBlocking, uintptr(c.Flags), uintptr(c.Origin[0]), uintptr(size))
	case *image:
		if isStaged {
			err = r.transferStaged(driver.Read, c)
			break
		}
		err = r.call(clEnqueueMapImage, m.id, nonBlocking, uintptr(c.Flags), sizes(&c.Origin), sizes(&c.Size),
			uintptr(unsafe.Pointer(&c.RowPitch)), uintptr(unsafe.Pointer(&c.SlicePitch)))
		size = c.OfImage(m.kind, m.inBytes(c.Size)).End(m.inBytes(c.Size))
	}
	switch {
	case err != nil:
	case isStaged:
		staged.filled.Store(true)
	default:
		c.Data = foreignSlice[byte](r.mapped, size)
	}
	return err
}

func (r *request) unmap(c *driver.Map) error {
	staged, isStaged := c.State.(*staging)
	_, isShared := c.Memory.(*shared)
	switch {
	case isStaged && (!staged.filled.Load() || !isShared && c.Flags == driver.MapRead):
		return r.call(clEnqueueMarkerWithWaitList)
	case isShared:
		return r.call(clEnqueueSVMUnmap, address(c.Data))
	case isStaged:
		return r.transferStaged(driver.Write, c)
	}
	defer storageOf(c).isMapped.Store(false)
	return r.call(clEnqueueUnmapMemObject, Handle(c.Memory), address(c.Data))
}

// storageOf returns nil for shared memory.
func storageOf(c *driver.Map) *memory {
	if m, ok := c.Memory.(*image); ok {
		return &m.memory
	}
	m, _ := c.Memory.(*memory)
	return m
}
