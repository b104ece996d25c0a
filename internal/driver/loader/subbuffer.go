package loader

import (
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

const bufferRegion, memReferenceCount = 0x1220, 0x1105

// PoCL walks a buffer's sub-buffers, with no lock, for each command on it, and a
// sub-buffer is freed by whichever thread lets go of it last. So there, enqueueing
// takes the context's lock, and a sub-buffer is released only under that lock and
// once no command holds it, or else along with its parent.

func (m *memory) Sub(flags driver.MemoryFlags, offset, size int) (driver.Buffer, error) {
	create := m.createSub
	if m.ctx.device.isNVIDIA {
		create = func(r region) (uintptr, error) { return m.regions.of(r, m.createSub) }
	}
	id, err := create(region{flags, offset, size})
	if err != nil {
		return nil, err
	}
	m.retain()
	return &memory{handle: handle{id: id}, ctx: m.ctx, parent: m, isSub: true}, nil
}

func (m *memory) createSub(r region) (uintptr, error) {
	m.ctx.isExclusive.Store(m.ctx.isNeeded)
	defer m.ctx.unlock(m.ctx.lock())
	place := [2]int{r.offset, r.size}
	return clCreateSubBuffer.create(m.id, uintptr(r.flags), bufferRegion, uintptr(unsafe.Pointer(&place)))
}

// subBuffers are those of one buffer that await their release.
type subBuffers struct {
	dropped []uintptr
	// busy is how many the last sweep left, which spaces the sweeps out.
	busy int
}

func (s *subBuffers) add(id uintptr) {
	if s.dropped = append(s.dropped, id); len(s.dropped) <= 2*s.busy {
		return
	}
	s.dropped = slices.DeleteFunc(s.dropped, func(id uintptr) bool {
		references, _ := query[uint32](clGetMemObjectInfo, id, memReferenceCount)
		if references == 1 {
			clReleaseMemObject.release(id)
		}
		return references == 1
	})
	s.busy = len(s.dropped)
}

func (m *memory) Release() {
	if !m.drop() {
		return
	}
	isShared := m.ctx.lock()
	for _, id := range m.subBuffers.dropped {
		clReleaseMemObject.release(id)
	}
	switch {
	case m.isSub && m.ctx.device.isPoCL:
		m.parent.subBuffers.add(m.id)
	case m.isSub && m.ctx.device.isNVIDIA: // it goes with its parent
	default:
		clReleaseMemObject.release(m.id)
	}
	m.ctx.unlock(isShared)
	m.regions.release()
	if m.parent != nil {
		m.parent.Release()
	}
}
