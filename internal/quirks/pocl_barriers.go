package quirks

// PoCL copies what follows a barrier that may be skipped, and lets the first work-item choose a copy for all
// (BarrierTailReplication.cc). That is sound for the test of a loop. Behind another branch, a divergent choice beside
// the barrier is made for all too, and a switch aborts the build. A uniform loop counts, since PoCL gives it barriers.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// avoidConditionalBarriers keeps PoCL from giving barriers to the loops behind a uniform branch. A kernel that has a
// barrier of its own behind a branch, or many loops that may run no round, gets PoCL's other way to run work-items.
func avoidConditionalBarriers(m *module) (changed bool) {
	w := m.waits()
	conditions := map[*spirv.Function][]condition{}
	for _, f := range m.Functions {
		if w.looping[f] || w.collective[f] {
			conditions[f] = w.conditions(f)
		}
	}
	skipping := m.reaching(func(f *spirv.Function) bool { return w.collective[f] && w.maySkipBarrier(f, conditions[f]) })
	optional, tests := w.optionalLoops(conditions), map[*spirv.Function]plainTests{}
	for _, f := range m.Functions {
		if conditions[f] != nil {
			tests[f] = w.plainTests(f, conditions[f])
		}
	}
	for _, f := range m.Functions {
		changed = m.keepApart(f, tests[f]) || changed // its new blocks come last
		isChosen := func(b *spirv.Block) bool {
			return b.Index < len(conditions[f]) && conditions[f][b.Index]&behindUniform != 0
		}
		changed = w.looping[f] && w.guard(f, isChosen, w.branchesUniformly) || changed
	}
	for _, f := range m.Kernels() {
		if skipping[f] || optional[f] == tooManyOptional {
			m.edit(f).addOpening()
			changed = true
		}
	}
	return changed
}

// branchesUniformly holds for a loop with several exits, and for one that is unrolled with some rounds left over.
func (w *waits) branchesUniformly(loop *spirv.Loop) bool {
	isOpen := func(b *spirv.Block) bool { return w.hasOpenTest(b, loop) }
	return hasOtherExits(loop) || unrolling(loop.Header) != spirv.LoopControlNone && slices.ContainsFunc(loop.Exiting(), isOpen)
}

func hasOtherExits(loop *spirv.Loop) bool { return len(loop.Exiting()) > 1 }

func (w *waits) maySkipBarrier(f *spirv.Function, conditions []condition) bool {
	isSkipped := func(b *spirv.Block) bool {
		return conditions[b.Index]&behindBranch != 0 && slices.ContainsFunc(b.Code, w.meetsGroup)
	}
	isLeft := func(loop *spirv.Loop) bool { return hasOtherExits(loop) && loopHas(loop, w.meetsGroup) }
	return slices.ContainsFunc(f.Blocks, isSkipped) || slices.ContainsFunc(f.Loops().All, isLeft)
}

const localFence = spirv.MemorySemanticsSequentiallyConsistent | spirv.MemorySemanticsWorkgroupMemory

// addOpening starts a function with the loop of [poclOpening].
func (e *editor) addOpening() {
	const volatile = spirv.ID(spirv.MemoryAccessVolatile)
	word := e.TypeInt(32)
	flag, zero := e.variable(word), e.constant(word, 0)
	group := e.constant(word, uint64(spirv.ScopeWorkgroup))
	semantics := e.constant(word, uint64(localFence))
	e.addNeverRun(func(start, rest *spirv.Block) {
		first := e.f.AddBlock(start)
		halves := []*spirv.Block{first, e.f.AddBlock(first)}
		e.do(spirv.OpStore, flag, zero, volatile)
		e.do(spirv.OpBranch, first.Label)
		e.insert(start, 0)
		for i, half := range halves {
			e.do(spirv.OpControlBarrier, group, group, semantics)
			isSet := e.value(spirv.OpINotEqual, e.boolType(), e.value(spirv.OpLoad, word, flag, volatile), zero)
			e.do(spirv.OpBranchConditional, isSet, rest.Label, halves[1-i].Label)
			e.insert(half, 0)
		}
	})
}
