package cl

import (
	"fmt"
	"sync"

	"github.com/oclcc/oclcc/internal/driver"
)

// A Mapping is device memory that the host can reach until [Mapping.Unmap].
// Kernels must not use that memory meanwhile.
type Mapping[T any] struct {
	// RowPitch and SlicePitch are the bytes from one row or slice of a mapped
	// image to the next.
	RowPitch, SlicePitch int

	mu   sync.Mutex
	data []T
	// The mapping is a user of its memory and queue, so that closing them can
	// neither free its data nor prevent Unmap.
	memory *object
	queue  *Queue
	mapped *driver.Map
}

func (a Access) mapFlags() driver.MapFlags {
	switch a {
	case ReadOnly:
		return driver.MapRead
	case WriteOnly:
		return driver.MapDiscard
	}
	return driver.MapRead | driver.MapWrite
}

// enqueueMap ends a command by mapping part of the memory that it uses.
func enqueueMap[T any](c *command, memory owner, access Access, origin, size [3]int) (*Mapping[T], *Event, error) {
	mapped := &driver.Map{Memory: c.hold(memory), Flags: access.mapFlags(), Origin: origin, Size: size}
	var m *Mapping[T]
	if c.send(unlessEmpty(size[0], mapped)); c.err == nil {
		m = &Mapping[T]{
			RowPitch: mapped.RowPitch, SlicePitch: mapped.SlicePitch,
			data: elementsOf[T](mapped.Data), memory: memory.base(), queue: c.queue, mapped: mapped,
		}
		m.memory.retain()
		m.queue.retain()
	}
	e, err := c.end()
	return m, e, err
}

func awaitMap[T any](m *Mapping[T], e *Event, err error) (*Mapping[T], error) {
	if err := await(e, err); err != nil {
		if m != nil {
			m.letGo()
		}
		return nil, err
	}
	return m, nil
}

// Data returns the mapped elements, or nil after Unmap. The slice is the
// driver's memory, and must not be touched after Unmap.
func (m *Mapping[T]) Data() []T {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.data
}

// Unmap gives the memory back to the device, on the queue that mapped it.
func (m *Mapping[T]) Unmap(wait ...*Event) (*Event, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.memory == nil {
		return nil, fmt.Errorf("mapping: %w", ErrClosed)
	}
	c := m.queue.beginHeld(wait)
	c.lingering = append(c.lingering, m.memory)
	e, err := c.enqueue(unlessEmpty(len(m.data), &driver.Unmap{Map: m.mapped}))
	if err == nil {
		m.letGo()
	}
	return e, err
}

// Close unmaps the memory, unless that has been done, and waits.
func (m *Mapping[T]) Close() error {
	if m == nil || m.Data() == nil {
		return nil
	}
	return await(m.Unmap())
}

func (m *Mapping[T]) letGo() {
	m.memory.release()
	m.queue.release()
	m.data, m.memory, m.queue, m.mapped = nil, nil, nil, nil
}
