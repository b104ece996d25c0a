package cl

import "github.com/oclcc/oclcc/internal/driver"

// An SVM is shared virtual memory: an array with the same addresses on the host
// and the device. Offsets and counts are in elements.
//
// It is not freed when it is collected, since its slices and addresses may
// still be in use; call Close.
type SVM[T any] struct {
	object
	length  int
	fine    bool
	address uintptr
}

// NewSVM returns n elements of coarse-grained memory, which the host reaches by
// mapping or copying. Its contents are undefined.
func NewSVM[T any](c *Context, n int) (*SVM[T], error) { return newSVM[T](c, n, false) }

// NewFineSVM returns n elements of fine-grained memory, which the host can also
// reach directly, through [SVM.Data].
func NewFineSVM[T any](c *Context, n int) (*SVM[T], error) { return newSVM[T](c, n, true) }

func newSVM[T any](c *Context, n int, fine bool) (*SVM[T], error) {
	if err := c.base().acquire(); err != nil {
		return nil, err
	}
	defer c.release()
	size, err := allocationSize[T](c, n)
	flags := driver.ReadWrite
	switch {
	case err != nil:
		return nil, err
	case !c.device.CoarseSVM:
		return nil, c.device.unsupported("shared virtual memory")
	case fine && !c.device.FineSVM:
		return nil, c.device.unsupported("fine-grained shared virtual memory")
	case fine:
		flags |= driver.FineGrain
	}
	impl, err := c.driver().NewShared(flags, size, 0)
	if err != nil {
		return nil, err
	}
	s := &SVM[T]{length: n, fine: fine, address: addressOf(impl.Bytes())}
	// The memory stays a user of the context, which freeing it needs.
	c.retain()
	s.init(c, "shared virtual memory", impl, c.release)
	return s, nil
}

// use adds a range to a command, and returns its place and its bytes.
func (s *SVM[T]) use(c *command, offset, n int) (start int, data []byte) {
	data = c.useShared(s)
	start, size, err := span[T](s.Len(), offset, n)
	if c.check(err); c.err != nil {
		return 0, nil
	}
	return start, data[start:][:size]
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
func (s *SVM[T]) Address(i int) uint64 { return uint64(s.address) + uint64(i*sizeOf[T]()) }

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
	return elementsOf[T](s.impl.(driver.Shared).Bytes())
}

// EnqueueRead is like [Buffer.EnqueueRead].
func (s *SVM[T]) EnqueueRead(q *Queue, offset int, dst []T, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	_, from := s.use(c, offset, len(dst))
	return c.copySVM(bytesOf(dst), from)
}

// EnqueueWrite is like [Buffer.EnqueueWrite].
func (s *SVM[T]) EnqueueWrite(q *Queue, offset int, src []T, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	_, to := s.use(c, offset, len(src))
	return c.copySVM(to, bytesOf(src))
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
	_, from := s.use(c, offset, n)
	_, to := dst.use(c, dstOffset, len(from)/max(sizeOf[T](), 1))
	return c.copySVM(to, from)
}

func (c *command) copySVM(to, from []byte) (*Event, error) {
	// PoCL crashes on this.
	if a, b, size := addressOf(from), addressOf(to), uintptr(len(from)); a < b+size && b < a+size {
		c.check(refuse(ErrMemCopyOverlap, "the source and destination of a copy overlap"))
	}
	return c.enqueue(unlessEmpty(len(from), &driver.CopyShared{From: from, To: to}))
}

// Fill is like [Buffer.Fill].
func (s *SVM[T]) Fill(q *Queue, offset, n int, value T, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	_, to := s.use(c, offset, n)
	pattern, ok := fillPattern(value)
	if !ok {
		return c.copySVM(to, repeat(pattern, len(to)))
	}
	return c.fill(len(to), func(offset, size int) driver.Command {
		return &driver.FillShared{To: to[offset:][:size], Pattern: pattern}
	})
}

// EnqueueMap is like [Buffer.EnqueueMap].
func (s *SVM[T]) EnqueueMap(q *Queue, access Access, offset, n int, wait ...*Event) (*Mapping[T], *Event, error) {
	c := q.begin(wait)
	start, data := s.use(c, offset, n)
	return enqueueMap[T](c, s, access, [3]int{start}, [3]int{len(data)})
}

// Map is [SVM.EnqueueMap], and waits.
func (s *SVM[T]) Map(q *Queue, access Access, offset, n int, wait ...*Event) (*Mapping[T], error) {
	return awaitMap(s.EnqueueMap(q, access, offset, n, wait...))
}

// Close frees the memory once its commands and mappings are done with it.
func (s *SVM[T]) Close() error { return s.base().close() }
