package memory

import "iter"

// Runs yields the first index and the bytes of each run of elements that are neighbours by both lists of offsets.
func Runs(size uint64, a, b []uint64) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		for first, next := 0, 1; next <= len(a); next++ {
			if next < len(a) && a[next] == a[next-1]+size && b[next] == b[next-1]+size {
				continue
			}
			if !yield(first, uint64(next-first)*size) {
				return
			}
			first = next
		}
	}
}
