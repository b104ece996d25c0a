package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// A module is what a pass works on: the view, and the analyses that have been asked for so far. Those describe the
// module as it was when they were made, so a pass asks before it edits.
type module struct {
	*spirv.View
	addressing spirv.AddressingModel

	// inputs has the variable of each built-in, and listed those that every kernel's interface is known to have.
	inputs map[spirv.BuiltIn]spirv.ID
	listed map[spirv.BuiltIn]bool
	known  analyses
}

type analyses struct {
	memory     *memory
	divergence *divergence
	sources    *sources
	loops      map[*spirv.Function]*spirv.Loops
}

func newModule(view *spirv.View, addressing spirv.AddressingModel) *module {
	m := &module{View: view, addressing: addressing, inputs: map[spirv.BuiltIn]spirv.ID{}, listed: map[spirv.BuiltIn]bool{}}
	for id, operands := range view.Decorations(spirv.DecorationBuiltIn) {
		builtIn := spirv.BuiltIn(operands[0])
		m.inputs[builtIn] = max(m.inputs[builtIn], id) // a linked module can have two
	}
	return m
}

// forget drops the analyses, after a change.
func (m *module) forget() { m.known = analyses{} }

func (m *module) loops(f *spirv.Function) *spirv.Loops {
	if m.known.loops == nil {
		m.known.loops = map[*spirv.Function]*spirv.Loops{}
	}
	if m.known.loops[f] == nil {
		m.known.loops[f] = f.Loops()
	}
	return m.known.loops[f]
}

// contains reports whether the function itself has one of these instructions.
func contains(f *spirv.Function, ops ...spirv.Op) bool {
	for _, in := range f.Instructions() {
		if slices.Contains(ops, in.Op()) {
			return true
		}
	}
	return false
}

// isCollective reports whether work-items meet at an instruction, as at a barrier.
func isCollective(op spirv.Op) bool {
	return op == spirv.OpControlBarrier || spirv.OpGroupAsyncCopy <= op && op <= spirv.OpGroupSMax ||
		spirv.OpGroupReserveReadPipePackets <= op && op <= spirv.OpGroupCommitWritePipe ||
		spirv.OpGroupNonUniformElect <= op && op <= spirv.OpGroupNonUniformLogicalXor || op == spirv.OpGroupNonUniformRotateKHR ||
		spirv.OpGroupIMulKHR <= op && op <= spirv.OpGroupLogicalXorKHR
}

func hasCollective(f *spirv.Function) bool {
	return slices.ContainsFunc(f.Blocks, func(b *spirv.Block) bool {
		return slices.ContainsFunc(b.Code, func(in spirv.Instruction) bool { return isCollective(in.Op()) })
	})
}

// reaching returns the functions for which test holds, and all that can call them.
func (m *module) reaching(test func(*spirv.Function) bool) map[*spirv.Function]bool {
	found := map[*spirv.Function]bool{}
	for _, f := range spirv.Reachable(m.Functions...) {
		if test(f) || slices.ContainsFunc(f.Callees(), func(callee *spirv.Function) bool { return found[callee] }) {
			found[f] = true
		}
	}
	return found
}

// linked returns the functions that the module imports or exports, and so whose body or callers it cannot see.
func (m *module) linked() map[*spirv.Function]bool {
	found := map[*spirv.Function]bool{}
	for id := range m.Decorations(spirv.DecorationLinkageAttributes) {
		if f := m.Function(id); f != nil {
			found[f] = true
		}
	}
	return found
}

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
