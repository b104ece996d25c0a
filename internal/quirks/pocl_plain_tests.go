package quirks

// PoCL is right about the barriers behind a loop's test or an early return, unless LLVM has joined that with other branches.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// plainTests has the blocks of a function that end in such tests.
type plainTests struct{ returns, loops []*spirv.Block }

func (w *waits) plainTests(f *spirv.Function, conditions []condition) (tests plainTests) {
	for _, b := range f.ReversePostorder() {
		if returnsEarly(b, conditions[b.Index]) && w.mayBeUniform(b) {
			tests.returns = append(tests.returns, b)
		}
	}
	for _, loop := range f.Loops().All {
		if b := firstTest(loop); w.collective[f] && endsRound(b) && loopHas(loop, w.meetsGroup) && w.chooses(loop.Blocks) {
			tests.loops = append(tests.loops, b)
		}
	}
	return tests
}

// keepApart hides the tests, which LLVM would join with the next uniform one in a switch.
func (m *module) keepApart(f *spirv.Function, tests plainTests) (changed bool) {
	e := m.edit(f)
	for _, b := range slices.Concat(tests.returns, tests.loops) {
		if branch := b.Terminator(); branch.Op() == spirv.OpBranchConditional {
			branch[1], changed = e.value(spirv.OpLogicalNotEqual, e.boolType(), branch[1], e.lateFalse()), true
			e.insert(b, b.End())
		}
	}
	if len(tests.returns) > 0 {
		e.meetBeforeReturning(tests.returns)
	}
	if changed {
		f.Refresh()
	}
	return changed
}

// meetBeforeReturning gives all but the early returns a place to meet, which a fence that never runs keeps in being.
// PoCL makes a choice for the whole group if its sides meet only where an early return does.
func (e *editor) meetBeforeReturning(early []*spirv.Block) {
	f, word := e.f, e.TypeInt(32)
	returns := slices.DeleteFunc(slices.Clone(f.Blocks), func(b *spirv.Block) bool { return b.Terminator().Op() != spirv.OpReturn })
	meeting, fence, exit := f.AddBlock(nil), f.AddBlock(nil), f.AddBlock(nil)
	isEarly := map[*spirv.Block]bool{}
	for _, b := range early {
		if way := b.Succs[slices.IndexFunc(b.Succs, onlyReturns)]; len(way.Preds) == 1 {
			isEarly[way] = true
		} else {
			e.redirect(b, way.Label, exit.Label)
		}
	}
	for _, b := range returns {
		if !isEarly[b] {
			b.Code[b.End()] = e.Make(spirv.OpBranch, meeting.Label)
		}
	}
	e.do(spirv.OpBranchConditional, e.lateFalse(), fence.Label, exit.Label)
	e.insert(meeting, 0)
	e.do(spirv.OpMemoryBarrier, e.constant(word, uint64(spirv.ScopeWorkgroup)), e.constant(word, uint64(localFence)))
	e.do(spirv.OpBranch, exit.Label)
	e.insert(fence, 0)
	e.do(spirv.OpReturn)
	e.insert(exit, 0)
}

// chooses reports whether these blocks, or what they call, may have a uniform branch that is not a loop's test.
func (w *waits) chooses(blocks []*spirv.Block) bool {
	return slices.ContainsFunc(blocks, func(b *spirv.Block) bool {
		return len(b.Succs) > 1 && !endsRound(b) && w.mayBeUniform(b) || slices.ContainsFunc(b.Code, w.callsChooser)
	})
}

func (w *waits) callsChooser(in spirv.Instruction) bool {
	callee := w.Callee(in)
	if _, known := w.choosers[callee]; callee != nil && !known {
		w.choosers[callee] = false
		w.choosers[callee] = w.chooses(callee.Blocks)
	}
	return w.choosers[callee]
}
