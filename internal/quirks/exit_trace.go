package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// An exitTrace has what, within a loop, the tests at the ends of some of its blocks depend on.
type exitTrace struct {
	*module
	loop  *spirv.Loop
	exits []*spirv.Block

	seen map[spirv.ID]bool
	// counters are integer phis of the loop's header.
	counters                  []spirv.Instruction
	readsPrivate, readsShared bool
}

func (m *module) traceExits(l *spirv.Loop, exits ...*spirv.Block) *exitTrace {
	t := &exitTrace{module: m, loop: l, exits: exits, seen: map[spirv.ID]bool{}}
	var pending []spirv.ID
	for _, b := range exits {
		pending = append(pending, b.Terminator()[1])
	}
	followsBranches := false
	for len(pending) > 0 {
		id := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; t.seen[id] || !t.loop.Contains(t.BlockOf(id)) {
			continue
		}
		t.seen[id] = true
		in := t.Definition(id)
		lane, _ := t.shape(t.TypeOf(id).Operand(1))
		switch op := in.Op(); {
		case op == spirv.OpLabel, lane.Op() == spirv.OpTypeFloat:
			continue
		case op == spirv.OpLoad && !t.isFixed(in[3], 8):
			continue // data, which makes the loop one that cannot be counted
		case op == spirv.OpLoad:
			class, _ := t.storageOf(in[3])
			t.readsPrivate = t.readsPrivate || t.mayBePrivate(in[3])
			t.readsShared = t.readsShared || class != spirv.StorageClassInput
		case op == spirv.OpFunctionCall:
			t.readsPrivate = t.readsPrivate || slices.ContainsFunc(in[4:], t.mayBePrivate)
			t.readsShared = true
		case t.opensRound(in, t.loop) && lane.Op() == spirv.OpTypeInt:
			t.counters = append(t.counters, in)
		case op == spirv.OpPhi && !followsBranches && (lane.Op() == spirv.OpTypeBool || slices.ContainsFunc(in[3:], t.isLiteral)):
			followsBranches = true // a flag
			for _, b := range t.loop.Blocks {
				if len(b.Succs) > 1 {
					pending = append(pending, b.Terminator()[1])
				}
			}
		}
		t.Operands(in, func(operand *spirv.ID) { pending = append(pending, *operand) })
	}
	return t
}

// isFixed reports whether a value may be the same in every round.
func (t *exitTrace) isFixed(id spirv.ID, depth int) bool {
	in := t.Definition(id)
	fixed := true
	if depth > 0 && t.loop.Contains(t.BlockOf(id)) {
		fixed = in.Op() != spirv.OpPhi
		t.Operands(in, func(operand *spirv.ID) { fixed = fixed && t.isFixed(*operand, depth-1) })
	}
	return fixed
}

// mayCountInMemory reports whether the counter may be one whose start is out of reach.
func (t *exitTrace) mayCountInMemory() bool {
	return t.readsPrivate || t.readsShared && len(t.counters) == 0
}
