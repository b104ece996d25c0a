package memory

import (
	"sync/atomic"
	"unsafe"
)

// Alignment is that of the bytes that this package allocates. It suits the widest type, long16.
const Alignment = 128

// A Buffer is a range of bytes. Offsets outside it are the caller's mistake, and panic.
type Buffer struct {
	whole        *allocation
	origin, size int
}

type allocation struct {
	data []byte
	// set has a one for each bit of data that has a value. It is nil once they all have.
	set atomic.Pointer[[]byte]
}

// New returns a buffer whose bytes read as zero, and count as unset.
func New(size int) *Buffer {
	b, set := Wrap(Allocate(size)), make([]byte, size)
	b.whole.set.Store(&set)
	return b
}

// Wrap returns a buffer over bytes that the host can write at any time, and that therefore all count as set.
func Wrap(data []byte) *Buffer { return &Buffer{whole: &allocation{data: data}, size: len(data)} }

// Allocate returns aligned zeros. The byte after them belongs to no other allocation, so a pointer to their end is
// never taken for a pointer to a neighbour.
func Allocate(size int) []byte {
	room := make([]byte, size+Alignment)
	skip := int(-Address(room) % Alignment)
	return room[skip : skip+size : skip+size]
}

// Address returns the host's address of data.
func Address(data []byte) uint64 { return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(data)))) }

// Slice returns a sub-buffer, which shares its bytes with b.
func (b *Buffer) Slice(offset, size int) *Buffer {
	_ = b.Bytes()[offset : offset+size]
	return &Buffer{b.whole, b.origin + offset, size}
}

// Whole returns the buffer that b is a slice of, and where b starts in it.
func (b *Buffer) Whole() (whole Buffer, origin int) {
	return Buffer{whole: b.whole, size: len(b.whole.data)}, b.origin
}

// Len returns the size in bytes.
func (b *Buffer) Len() int { return b.size }

// Bytes returns the contents, to read or to map. Whoever writes them calls [Buffer.MarkSet].
func (b *Buffer) Bytes() []byte { return b.part(b.whole.data) }

// SetBits returns a one for each bit that has a value, or nil if all have.
func (b *Buffer) SetBits() []byte {
	if set := b.whole.set.Load(); set != nil {
		return b.part(*set)
	}
	return nil
}

func (b *Buffer) part(all []byte) []byte { return all[b.origin : b.origin+b.size : b.origin+b.size] }

// MarkSet records that a range was written.
func (b *Buffer) MarkSet(offset, size int) {
	if size == len(b.whole.data) {
		b.whole.set.Store(nil)
	} else if set := b.SetBits(); set != nil {
		Repeat(set[offset:offset+size], 0xff)
	}
}

// Write copies data to an offset.
func (b *Buffer) Write(offset int, data []byte) {
	b.MarkSet(offset, copy(b.Bytes()[offset:offset+len(data)], data))
}

// Fill repeats a pattern over a range.
func (b *Buffer) Fill(offset, size int, pattern []byte) {
	Repeat(b.Bytes()[offset:offset+size], pattern...)
	b.MarkSet(offset, size)
}

// Copy copies a range of another buffer, or of b, to an offset. What was unset stays so.
func (b *Buffer) Copy(offset int, from *Buffer, fromOffset, size int) {
	copy(b.Bytes()[offset:offset+size], from.Bytes()[fromOffset:fromOffset+size])
	if set, fromSet := b.SetBits(), from.SetBits(); set != nil && fromSet != nil {
		copy(set[offset:offset+size], fromSet[fromOffset:])
	} else {
		b.MarkSet(offset, size)
	}
}

// Repeat fills a slice with a pattern, which must not be empty.
func Repeat[T any](all []T, pattern ...T) {
	for n := copy(all, pattern); n < len(all); n *= 2 {
		copy(all[n:], all[:n])
	}
}
