package cl

import (
	"cmp"
	"math"
	"reflect"

	"github.com/oclcc/oclcc/internal/driver"
)

// All is the count of elements that reaches the end.
const All = -1

// A Buffer is an array in the device's memory. Offsets and counts are in
// elements. T must hold no pointer and have the layout that kernels expect.
type Buffer[T any] struct {
	object
	length int
	access driver.MemoryFlags
	// A sub-buffer starts at origin in root, of which it is a user.
	root   *object
	origin int
}

// Access limits what kernels may do with memory, or the host with a mapping.
type Access uint8

// The kinds of access.
const (
	ReadWrite Access = iota
	ReadOnly
	// WriteOnly, for a mapping, also discards the old contents.
	WriteOnly
)

// memoryFlags returns 0, the default, if no access is given.
func memoryFlags(access ...Access) (flags driver.MemoryFlags) {
	for _, a := range access {
		switch a {
		case ReadWrite:
			flags |= driver.ReadWrite
		case ReadOnly:
			flags |= driver.ReadOnly
		case WriteOnly:
			flags |= driver.WriteOnly
		}
	}
	return flags
}

// NewBuffer returns a buffer of n elements, whose contents are undefined.
func NewBuffer[T any](c *Context, n int, access ...Access) (*Buffer[T], error) {
	return newBuffer[T](c, n, memoryFlags(access...), nil)
}

// NewBufferFrom returns a buffer that holds a copy of data.
func NewBufferFrom[T any](c *Context, data []T, access ...Access) (*Buffer[T], error) {
	return newBuffer(c, len(data), memoryFlags(access...)|driver.CopyHost, data)
}

func newBuffer[T any](c *Context, n int, flags driver.MemoryFlags, data []T) (*Buffer[T], error) {
	if err := c.base().acquire(); err != nil {
		return nil, err
	}
	defer c.release()
	size, err := allocationSize[T](c, n)
	if err != nil {
		return nil, err
	}
	impl, err := c.driver().NewBuffer(flags, size, bytesOf(data))
	if err != nil {
		return nil, err
	}
	b := &Buffer[T]{length: n, access: flags &^ driver.CopyHost}
	b.initCollected(c, "buffer", impl, nil)
	return b, nil
}

// allocationSize checks that the device can hold n elements in one piece.
func allocationSize[T any](c *Context, n int) (int, error) {
	if err := checkPlain(reflect.TypeFor[T]()); err != nil {
		return 0, err
	}
	size, limit := sizeOf[T](), c.device.Limits.BufferSize
	if n <= 0 || size == 0 || int64(n) > min(limit, math.MaxInt)/int64(size) {
		return 0, refuse(ErrInvalidBufferSize, "cannot allocate %d elements of %d bytes; %s takes 1 to %d bytes", n, size, c.device, limit)
	}
	return n * size, nil
}

// span checks a range of elements, resolves [All], and returns it in bytes.
func span[T any](length, offset, n int) (start, size int, err error) {
	if n == All && offset <= length {
		n = length - offset
	}
	if offset < 0 || n < 0 || offset > length || n > length-offset {
		return 0, 0, refuse(ErrInvalidValue, "%d elements at offset %d do not fit in %d", n, offset, length)
	}
	return offset * sizeOf[T](), n * sizeOf[T](), nil
}

// use adds a range of the buffer to a command.
func (b *Buffer[T]) use(c *command, offset, n int) (impl driver.Buffer, start, size int) {
	impl = use[driver.Buffer](c, b)
	start, size, err := span[T](b.Len(), offset, n)
	c.check(err)
	return impl, start, size
}

func (b *Buffer[T]) isReadOnly() bool { return b != nil && b.access == driver.ReadOnly }

// Len returns the number of elements.
func (b *Buffer[T]) Len() int {
	if b == nil {
		return 0
	}
	return b.length
}

// Sub returns a buffer that shares n elements with b. It must start at a
// multiple of the device's Limits.SubBufferAlign bytes.
func (b *Buffer[T]) Sub(offset, n int, access ...Access) (*Buffer[T], error) {
	if err := b.base().acquire(); err != nil {
		return nil, err
	}
	defer b.release()
	start, size, err := span[T](b.length, offset, n)
	if err != nil {
		return nil, err
	}
	// OpenCL has no sub-buffer of a sub-buffer.
	root := b.root
	if root == nil {
		root = &b.object
	}
	start += b.origin * sizeOf[T]()
	if align := b.ctx.device.Limits.SubBufferAlign; align > 0 && start%align != 0 {
		return nil, refuse(ErrMisalignedSubBufferOffset, "a sub-buffer starts at byte %d, which is no multiple of %d", start, align)
	}
	// The driver knows only the root, which may allow more than b does.
	flags := cmp.Or(memoryFlags(access...), b.access)
	if b.access != 0 && b.access != driver.ReadWrite && flags != b.access {
		return nil, refuse(ErrInvalidValue, "a sub-buffer cannot allow kernels more than its buffer does")
	}
	impl, err := root.impl.(driver.Buffer).Sub(flags, start, size)
	if err != nil {
		return nil, err
	}
	root.retain()
	sub := &Buffer[T]{length: size / sizeOf[T](), root: root, origin: b.origin + offset, access: flags}
	sub.initCollected(b.ctx, "sub-buffer", impl, root.release)
	return sub, nil
}

// EnqueueRead starts to copy len(dst) elements from offset into dst, which must
// be left alone until the event is complete.
func (b *Buffer[T]) EnqueueRead(q *Queue, offset int, dst []T, wait ...*Event) (*Event, error) {
	return b.transfer(q.begin(wait), driver.Read, offset, dst)
}

// EnqueueWrite starts to copy src to offset. It must not be changed until the
// event is complete.
func (b *Buffer[T]) EnqueueWrite(q *Queue, offset int, src []T, wait ...*Event) (*Event, error) {
	return b.transfer(q.begin(wait), driver.Write, offset, src)
}

// Read is [Buffer.EnqueueRead], and waits.
func (b *Buffer[T]) Read(q *Queue, offset int, dst []T, wait ...*Event) error {
	_, err := b.transfer(q.begin(wait).block(), driver.Read, offset, dst)
	return err
}

// Write is [Buffer.EnqueueWrite], and waits.
func (b *Buffer[T]) Write(q *Queue, offset int, src []T, wait ...*Event) error {
	_, err := b.transfer(q.begin(wait).block(), driver.Write, offset, src)
	return err
}

// ReadAll returns a copy of the whole buffer.
func (b *Buffer[T]) ReadAll(q *Queue, wait ...*Event) ([]T, error) {
	data := make([]T, b.Len())
	if err := b.Read(q, 0, data, wait...); err != nil {
		return nil, err
	}
	return data, nil
}

func (b *Buffer[T]) transfer(c *command, direction driver.Direction, offset int, data []T) (*Event, error) {
	impl, start, size := b.use(c, offset, len(data))
	return c.enqueue(unlessEmpty(size, &driver.Transfer{Direction: direction, Buffer: impl, Offset: start, Host: bytesOf(data)}))
}

// CopyTo copies n elements from offset to dstOffset in dst, on the device.
func (b *Buffer[T]) CopyTo(q *Queue, offset, n int, dst *Buffer[T], dstOffset int, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	from, start, size := b.use(c, offset, n)
	n = size / max(sizeOf[T](), 1)
	to, dstStart, _ := dst.use(c, dstOffset, n)
	return c.enqueue(unlessEmpty(size, &driver.Copy{From: from, To: to, FromOffset: start, ToOffset: dstStart, Size: size}))
}

// Fill sets n elements from offset to value. Unless value repeats a pattern of
// 1, 2, 4 and so on up to 128 bytes, the elements are made on the host and written.
func (b *Buffer[T]) Fill(q *Queue, offset, n int, value T, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	impl, start, size := b.use(c, offset, n)
	pattern, ok := fillPattern(value)
	if !ok {
		return c.enqueue(unlessEmpty(size, &driver.Transfer{Direction: driver.Write, Buffer: impl, Offset: start, Host: repeat(pattern, size)}))
	}
	return c.fill(size, func(offset, size int) driver.Command {
		return &driver.Fill{Buffer: impl, Offset: start + offset, Size: size, Pattern: pattern}
	})
}

// EnqueueMap starts to map n elements from offset into the host's memory. The
// mapping's data is there once the event is complete.
func (b *Buffer[T]) EnqueueMap(q *Queue, access Access, offset, n int, wait ...*Event) (*Mapping[T], *Event, error) {
	c := q.begin(wait)
	_, start, size := b.use(c, offset, n)
	return enqueueMap[T](c, b, access, [3]int{start}, [3]int{size})
}

// Map is [Buffer.EnqueueMap], and waits.
func (b *Buffer[T]) Map(q *Queue, access Access, offset, n int, wait ...*Event) (*Mapping[T], error) {
	return awaitMap(b.EnqueueMap(q, access, offset, n, wait...))
}

// Close releases the buffer once its commands, mappings and sub-buffers are done with it.
func (b *Buffer[T]) Close() error { return b.base().close() }
