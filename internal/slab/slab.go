// Package slab hands out many small values from few allocations.
package slab

import "unsafe"

// Chunks grow fourfold from the first size to the last, so that a small compilation touches little memory and a large one
// rarely allocates. All types share these few sizes, since each further one costs the allocator fresh pages.
const firstBytes, lastBytes = 2 << 10, 32 << 10

// header is what the allocator adds to a chunk.
const header = 8

// longCopy is the length past which a copy may get an allocation of its own.
const longCopy = 16

// Of allocates values of one type. Its zero value is ready to use.
type Of[T any] struct {
	// chunk[:left] is unused.
	chunk []T
	left  int
	bytes int // of chunk's allocation
}

// New gives a zeroed value.
func (s *Of[T]) New() *T {
	if s.left == 0 {
		s.grow()
	}
	s.left--
	return &s.chunk[s.left]
}

// Undo takes back a value that nothing refers to any more, if it is the latest.
func (s *Of[T]) Undo(value *T) {
	if s.left < len(s.chunk) && value == &s.chunk[s.left] {
		*value = *new(T)
		s.left++
	}
}

// Copy gives a copy of values that has no spare capacity.
func (s *Of[T]) Copy(values []T) []T {
	n := len(values)
	if n > s.left {
		if n > len(s.chunk)/2 && n > longCopy {
			return append(make([]T, 0, n), values...)
		}
		s.grow()
	}
	s.left -= n
	made := s.chunk[s.left : s.left+n : s.left+n]
	copy(made, values)
	return made
}

//go:noinline
func (s *Of[T]) grow() {
	s.bytes = min(max(4*s.bytes, firstBytes), lastBytes)
	s.chunk = make([]T, max((s.bytes-header)/int(unsafe.Sizeof(*new(T))), longCopy))
	s.left = len(s.chunk)
}
