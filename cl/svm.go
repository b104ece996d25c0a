package cl

import "fmt"

// An SVM is shared virtual memory: an array with the same addresses on the host
// and the device. Offsets and counts are in elements.
//
// It is not freed when it is collected, since its slices and addresses may
// still be in use; call Close.
type SVM[T any] struct {
	object
	length int
	fine   bool
}

// The default alignment is that of the device's largest type.
const svmFineGrain, svmDefaultAlign = 1 << 10, 0

// NewSVM returns n elements of coarse-grained memory, which the host reaches by
// mapping or copying. Its contents are undefined.
func NewSVM[T any](c *Context, n int) (*SVM[T], error) { return newSVM[T](c, n, false) }

// NewFineSVM returns n elements of fine-grained memory, which the host can also
// reach directly, through [SVM.Data].
func NewFineSVM[T any](c *Context, n int) (*SVM[T], error) { return newSVM[T](c, n, true) }

func newSVM[T any](c *Context, n int, fine bool) (*SVM[T], error) {
	size, err := allocationSize[T](c, n)
	switch {
	case err != nil:
		return nil, err
	case !c.device.CoarseSVM:
		return nil, c.device.unsupported("shared virtual memory")
	case fine && !c.device.FineSVM:
		return nil, c.device.unsupported("fine-grained shared virtual memory")
	}
	// The memory stays a user of the context, which freeing it needs.
	if err := c.acquire(); err != nil {
		return nil, err
	}
	address, err := clSVMAlloc.invoke(nil, c.id, memReadWrite|flag(fine, svmFineGrain), uintptr(size), svmDefaultAlign)
	if err == nil && address == 0 {
		err = fmt.Errorf("clSVMAlloc of %d bytes: %w", size, ErrMemObjectAllocationFailure)
	}
	if err != nil {
		c.release()
		return nil, err
	}
	s := &SVM[T]{length: n, fine: fine}
	s.init(c, "shared virtual memory", address, func(address uintptr) {
		_, _ = clSVMFree.invoke(nil, c.id, address)
		c.release()
	})
	return s, nil
}

// use adds a range to a command. clSVMFree does not wait for commands, so the
// memory is held until this one is complete.
func (s *SVM[T]) use(c *command, offset, n int) (address, size uintptr) {
	address = c.useUntilComplete(s)
	start, size, err := span[T](s.Len(), offset, n)
	c.check(err)
	return address + start, size
}

// Len returns the number of elements.
func (s *SVM[T]) Len() int {
	if s == nil {
		return 0
	}
	return s.length
}

// Address returns the address of element i, to store where a kernel expects a
// pointer. A kernel that reaches memory only that way needs [Kernel.SetIndirect].
func (s *SVM[T]) Address(i int) uint64 { return uint64(s.id) + uint64(i*sizeOf[T]()) }

// Data returns fine-grained memory, and nil for coarse-grained or closed
// memory. The slice must not be touched after Close.
func (s *SVM[T]) Data() []T {
	if s.base().acquire() != nil {
		return nil
	}
	defer s.release()
	if !s.fine {
		return nil
	}
	return foreignSlice[T](s.id, s.length)
}

// EnqueueRead is like [Buffer.EnqueueRead].
func (s *SVM[T]) EnqueueRead(q *Queue, offset int, dst []T, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	address, size := s.use(c, offset, len(dst))
	return c.copySVM(pin(c, dst), address, size)
}

// EnqueueWrite is like [Buffer.EnqueueWrite].
func (s *SVM[T]) EnqueueWrite(q *Queue, offset int, src []T, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	address, size := s.use(c, offset, len(src))
	return c.copySVM(address, pin(c, src), size)
}

// Read is [SVM.EnqueueRead], and waits.
func (s *SVM[T]) Read(q *Queue, offset int, dst []T, wait ...*Event) error {
	return await(s.EnqueueRead(q, offset, dst, wait...))
}

// Write is [SVM.EnqueueWrite], and waits.
func (s *SVM[T]) Write(q *Queue, offset int, src []T, wait ...*Event) error {
	return await(s.EnqueueWrite(q, offset, src, wait...))
}

// CopyTo is like [Buffer.CopyTo].
func (s *SVM[T]) CopyTo(q *Queue, offset, n int, dst *SVM[T], dstOffset int, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	from, size := s.use(c, offset, n)
	to, _ := dst.use(c, dstOffset, int(size)/max(sizeOf[T](), 1))
	// PoCL crashes on this.
	if from < to+size && to < from+size {
		c.check(refuse(ErrMemCopyOverlap, "the source and destination of a copy overlap"))
	}
	return c.copySVM(to, from, size)
}

func (c *command) copySVM(to, from, size uintptr) (*Event, error) {
	return c.enqueueUnlessEmpty(int(size), clEnqueueSVMMemcpy, nonBlocking, to, from, size)
}

// Fill is like [Buffer.Fill].
func (s *SVM[T]) Fill(q *Queue, offset, n int, value T, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	address, size := s.use(c, offset, n)
	pattern, ok := fillPattern(value)
	if !ok {
		return c.copySVM(address, pin(c, repeat(pattern, size)), size)
	}
	return c.fill(clEnqueueSVMMemFill, pattern, size, func(pattern, patternSize, offset, size uintptr) []uintptr {
		return []uintptr{address + offset, pattern, patternSize, size}
	})
}

// EnqueueMap is like [Buffer.EnqueueMap].
func (s *SVM[T]) EnqueueMap(q *Queue, access Access, offset, n int, wait ...*Event) (*Mapping[T], *Event, error) {
	c := q.begin(wait)
	address, size := s.use(c, offset, n)
	c.callUnlessEmpty(int(size), clEnqueueSVMMap, []uintptr{nonBlocking, access.mapFlags(), address, size})
	return endMap[T](c, s, address, size, clEnqueueSVMUnmap, address)
}

// Map is [SVM.EnqueueMap], and waits.
func (s *SVM[T]) Map(q *Queue, access Access, offset, n int, wait ...*Event) (*Mapping[T], error) {
	return awaitMap(s.EnqueueMap(q, access, offset, n, wait...))
}

// Close frees the memory once its commands and mappings are done with it.
func (s *SVM[T]) Close() error { return s.base().close() }
