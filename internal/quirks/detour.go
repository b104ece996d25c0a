package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// A detour leaves the edge from one block into another, and goes to a third. It is never taken.
type detour struct{ from, into, to *spirv.Block }

// addDetour adds a detour on a condition that never holds. Call mendUses after the last.
func (m *module) addDetour(f *spirv.Function, d detour, never func(*editor) spirv.ID) {
	e, fork := m.edit(f), f.AddBlock(d.from)
	m.redirect(d.from, d.into.Label, fork.Label)
	d.into.RenamePred(d.from.Label, fork.Label)
	e.feedPhis(fork, d.to)
	e.do(spirv.OpBranchConditional, never(e), d.to.Label, d.into.Label)
	e.insert(fork, 0)
}

// addNeverRun starts the function with a branch on a late zero. fill writes the block that is never run.
func (e *editor) addNeverRun(fill func(never, rest *spirv.Block)) {
	entry := e.f.Blocks[0]
	rest := e.f.Split(entry, entry.FirstOrdinary())
	never := e.f.AddBlock(entry)
	e.do(spirv.OpBranchConditional, e.lateFalse(), never.Label, rest.Label)
	entry.Code = entry.Code[:entry.End()]
	e.insert(entry, len(entry.Code))
	fill(never, rest)
	e.prepend()
}

// redirect makes a block branch to one label in place of another.
func (m *module) redirect(b *spirv.Block, from, to spirv.ID) {
	for label := range m.Targets(b.Terminator()) {
		if *label == from {
			*label = to
		}
	}
}

// feedPhis gives the phis of a block a value for a new edge, which is never taken. What it adds belongs in from.
func (e *editor) feedPhis(from, to *spirv.Block) {
	for i, in := range to.Code[:to.FirstOrdinary()] {
		if in.Op() == spirv.OpPhi {
			to.Code[i] = e.Make(spirv.OpPhi, append(in[1:], e.placeholder(in[1]), from.Label)...)
		}
	}
}

// placeholder adds a value for a way that is never taken. An optimiser would drop one that led to the use of a null pointer.
func (e *editor) placeholder(typ spirv.ID) spirv.ID {
	if e.Definition(typ).Op() == spirv.OpTypePointer {
		return e.value(spirv.OpConvertUToPtr, typ, e.opaqueZero(e.TypeInt(e.sizeBits())))
	}
	return e.anyValue(typ)
}

func (m *module) anyValue(typ spirv.ID) spirv.ID {
	if m.hasNull(typ) {
		return m.ConstantOf(spirv.OpConstantNull, typ)
	}
	return m.ConstantOf(spirv.OpUndef, typ)
}

// exitOf returns a block that follows a loop, if possible the one where all its exits meet.
func exitOf(loop *spirv.Loop, postDominators *spirv.DominatorTree) *spirv.Block {
	meeting := loop.Header
	for loop.Contains(meeting) {
		meeting = postDominators.Parent(meeting)
	}
	if meeting != nil {
		return meeting
	}
	ways := loop.Exiting()[0].Succs
	return ways[slices.IndexFunc(ways, func(b *spirv.Block) bool { return !loop.Contains(b) })]
}

// mendUses passes through a variable each value whose use a detour can reach without its definition.
func (m *module) mendUses(f *spirv.Function) {
	f.Refresh()
	start, dominators, slots := m.edit(f), f.Dominators(), map[spirv.ID]spirv.ID{}
	mend := func(e *editor, operand *spirv.ID, at *spirv.Block) {
		home := m.BlockOf(*operand)
		if home == nil || home.Label == *operand || !dominators.Has(at) || dominators.Dominates(home, at) {
			return
		}
		typ := m.TypeOf(*operand)[1]
		if slots[*operand] == 0 {
			slots[*operand] = start.variable(typ)
			start.do(spirv.OpStore, slots[*operand], m.anyValue(typ))
		}
		*operand = e.value(spirv.OpLoad, typ, slots[*operand])
	}
	m.rewrite(f, func(e *editor, b *spirv.Block, in spirv.Instruction) bool {
		if &in[0] == &b.Code[b.End()][0] {
			for _, next := range b.Succs {
				for _, phi := range next.Phis() {
					if i := slices.Index(phi[3:], b.Label); i >= 0 {
						mend(e, &phi[2+i], b)
					}
				}
			}
		}
		if in.Op() != spirv.OpPhi {
			m.Operands(in, func(operand *spirv.ID) { mend(e, operand, b) })
		}
		return false
	})
	var defined []spirv.ID
	m.rewrite(f, func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if op := in.Op(); op != spirv.OpPhi && op != spirv.OpLine && op != spirv.OpNoLine {
			for _, id := range defined {
				e.do(spirv.OpStore, slots[id], id)
			}
			defined = defined[:0]
		}
		if id, _ := in.Result(); slots[id] != 0 {
			defined = append(defined, id)
		}
		return false
	})
	start.prepend()
}
