package slab

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestValuesKeepApart(t *testing.T) {
	t.Run("small", func(t *testing.T) { keepsApart(t, func(n int) int { return n }) })
	t.Run("larger than a first chunk", func(t *testing.T) { keepsApart(t, func(n int) [300]int { return [300]int{n} }) })
}

func keepsApart[T comparable](t *testing.T, valueOf func(int) T) {
	t.Helper()
	var s Of[T]
	var got, want [][]T
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		dropped := s.New()
		if *dropped != *new(T) {
			t.Fatalf("value %d is not zero", i)
		}
		*dropped = valueOf(-1)
		s.Undo(dropped)
		values := slices.Repeat([]T{valueOf(i + 1)}, r.IntN(1+r.IntN(60)))
		got, want = append(got, s.Copy(values)), append(want, values)
	}
	for i := range want {
		if !slices.Equal(got[i], want[i]) || cap(got[i]) != len(want[i]) {
			t.Fatalf("copy %d has changed, or has room to grow into another", i)
		}
	}
}
