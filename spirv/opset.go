package spirv

import (
	"math/bits"
	"slices"
)

// An OpSet is a set of opcodes. Its zero value is empty.
type OpSet struct {
	core   [coreOps / 64]uint64
	others []Op
}

// coreOps is past all the opcodes that are not from an extension.
const coreOps = 448

// Add puts an opcode in the set.
func (s *OpSet) Add(op Op) {
	if op < coreOps {
		s.core[op/64] |= 1 << (op % 64)
	} else if !s.Has(op) {
		s.others = append(s.others, op)
	}
}

// Has reports whether the set has one of the opcodes.
func (s *OpSet) Has(ops ...Op) bool {
	for _, op := range ops {
		if op < coreOps && s.core[op/64]&(1<<(op%64)) != 0 || op >= coreOps && slices.Contains(s.others, op) {
			return true
		}
	}
	return false
}

// All yields each opcode in the set.
func (s *OpSet) All(yield func(Op) bool) {
	for i, word := range s.core {
		for ; word != 0; word &= word - 1 {
			if !yield(Op(64*i + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
	slices.Values(s.others)(yield)
}
