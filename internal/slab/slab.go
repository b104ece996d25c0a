// Package slab hands out many small values from few allocations.
package slab

// Chunks double from the first size to the last, so that a small compilation
// touches little memory and a large one rarely allocates.
const firstChunk, lastChunk = 16, 1024

// Of allocates values of one type. Its zero value is ready to use.
type Of[T any] struct {
	chunk []T
	used  int
}

// New gives a zeroed value.
func (s *Of[T]) New() *T {
	if s.used == len(s.chunk) {
		s.grow(1)
	}
	s.used++
	return &s.chunk[s.used-1]
}

// Copy gives a copy of values that has no spare capacity.
func (s *Of[T]) Copy(values []T) []T {
	n := len(values)
	if s.used+n > len(s.chunk) {
		s.grow(n)
	}
	made := s.chunk[s.used : s.used+n : s.used+n]
	s.used += n
	copy(made, values)
	return made
}

//go:noinline
func (s *Of[T]) grow(need int) {
	s.chunk, s.used = make([]T, max(need, min(max(2*len(s.chunk), firstChunk), lastChunk))), 0
}
