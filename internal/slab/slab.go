// Package slab hands out many small values from few allocations.
package slab

import "unsafe"

// Chunks double from the first length to the last size, so that a small compilation
// touches little memory and a large one rarely allocates.
const firstLength, lastBytes = 16, 64 << 10

// Of allocates values of one type. Its zero value is ready to use.
type Of[T any] struct {
	// chunk[:left] is unused.
	chunk []T
	left  int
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
		if n > len(s.chunk)/2 && n > firstLength {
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
	s.chunk = make([]T, min(max(2*len(s.chunk), firstLength), lastBytes/int(unsafe.Sizeof(*new(T)))))
	s.left = len(s.chunk)
}
