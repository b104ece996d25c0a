package lower

import (
	"encoding/binary"
	"math/bits"
)

// repeats tells which 32-bit words a table has only once. It keeps two bits for each hash, so it misses the cache far
// less often than a search would.
type repeats struct {
	marks []struct{ once, again uint64 }
	shift int
	// singles counts the words that isSingle holds for.
	singles int
}

func findRepeats(data []byte) (r repeats) {
	const shortest, hashesPerByte = 16 << 10, 2
	if len(data) < shortest {
		return r
	}
	width := bits.Len(uint(hashesPerByte * len(data)))
	r.marks, r.shift = make([]struct{ once, again uint64 }, 1<<width/64), 64-width
	clear(r.marks) // a fresh page that is read first faults again when it is written
	for ; len(data) >= 4; data = data[4:] {
		index, bit := r.place(binary.LittleEndian.Uint32(data))
		mark := &r.marks[index]
		mark.again |= mark.once & bit
		mark.once |= bit
	}
	for _, mark := range r.marks {
		r.singles += bits.OnesCount64(mark.once &^ mark.again)
	}
	return r
}

// isSingle may miss a word that shares its hash with another.
func (r *repeats) isSingle(word uint32) bool {
	index, bit := r.place(word)
	return r.marks != nil && r.marks[index].once&^r.marks[index].again&bit != 0
}

func (r *repeats) place(word uint32) (index, bit uint64) {
	const multiplier = 0x9e3779b97f4a7c15 // Fibonacci hashing
	hash := uint64(word) * multiplier >> r.shift
	return hash / 64, 1 << (hash % 64)
}
