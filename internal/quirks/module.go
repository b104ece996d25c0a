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
	// opaqueBits counts those that have been given out.
	opaqueBits uint64
	// triggers are those of the pass that is running.
	triggers []spirv.Op
	// All editors share these, to save memory. added has the instructions that their function has yet to be told of.
	added []spirv.Use
	room  []spirv.Instruction
}

type analyses struct {
	memory       *memory
	traffic      *traffic
	origins      *origins
	divergence   *divergence
	sources      *sources
	calleesFirst []*spirv.Function
}

func newModule(view *spirv.View, addressing spirv.AddressingModel) *module {
	m := &module{View: view, addressing: addressing, inputs: map[spirv.BuiltIn]spirv.ID{}, listed: map[spirv.BuiltIn]bool{}}
	for id, operands := range view.Decorations(spirv.DecorationBuiltIn) {
		builtIn := spirv.BuiltIn(operands[0])
		m.inputs[builtIn] = max(m.inputs[builtIn], id) // a linked module can have two
	}
	return m
}

// forget drops the analyses, after a change. A pass that adds no private memory and changes no value leaves those that
// take whatever is new to be divergent and unknown. One that adds no access that is ever made leaves those of addresses too.
// One that adds only ways that are never taken leaves each value its sources.
func (m *module) forget(after *Workaround) {
	old := m.known
	if m.known = (analyses{}); after.keepsValues {
		m.known.memory, m.known.divergence, m.known.sources = old.memory, old.divergence, old.sources
	}
	if after.keepsSources {
		m.known.sources = old.sources
	}
	if after.keepsAccesses {
		m.known.traffic, m.known.origins = old.traffic, old.origins
	}
}

// isCollective reports whether work-items meet at an instruction, as at a barrier.
func isCollective(op spirv.Op) bool {
	return op == spirv.OpControlBarrier || spirv.OpGroupAsyncCopy <= op && op <= spirv.OpGroupSMax ||
		spirv.OpGroupReserveReadPipePackets <= op && op <= spirv.OpGroupCommitWritePipe ||
		spirv.OpGroupNonUniformElect <= op && op <= spirv.OpGroupNonUniformLogicalXor || op == spirv.OpGroupNonUniformRotateKHR ||
		spirv.OpGroupIMulKHR <= op && op <= spirv.OpGroupLogicalXorKHR
}

func hasCollective(f *spirv.Function) bool {
	for op := range f.Ops() {
		if isCollective(op) {
			return true
		}
	}
	return false
}

func hasLoop(f *spirv.Function) bool { return len(f.Loops().All) > 0 }

// calleesFirst returns every function, each after those that it calls.
func (m *module) calleesFirst() []*spirv.Function {
	if m.known.calleesFirst == nil {
		m.known.calleesFirst = spirv.Reachable(m.Functions...)
	}
	return m.known.calleesFirst
}

// reaching returns the functions for which test holds, and all that can call them.
func (m *module) reaching(test func(*spirv.Function) bool) map[*spirv.Function]bool {
	found := map[*spirv.Function]bool{}
	for _, f := range m.calleesFirst() {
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
