package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// A module is what a pass works on: the view, and the analyses that have been asked for so far.
type module struct {
	*spirv.View
	addressing spirv.AddressingModel
}

// forget drops the analyses, after a change.
func (m *module) forget() {}

// An opSet has a bit for each opcode. Those of vendors share bits with others, which at worst wakes a pass for nothing.
type opSet [8]uint64

func opsOf(code spirv.Code) (s opSet) {
	for in := range code.Instructions() {
		s.add(in.Op())
	}
	return s
}

func (s *opSet) add(op spirv.Op)      { s[op/64%8] |= 1 << (op % 64) }
func (s *opSet) has(op spirv.Op) bool { return s[op/64%8]&(1<<(op%64)) != 0 }

func (s *opSet) hasAny(ops []spirv.Op) bool { return slices.ContainsFunc(ops, s.has) }
