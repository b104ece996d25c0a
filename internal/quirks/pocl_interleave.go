package quirks

// PoCL marks its loops over work-items as parallel, and LLVM's vectoriser then looks for no dependences at all. It
// gathers a work-item's neighbouring loads at the first of them and its stores at the last, past whatever lies between.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// keepAccessesInOrder adds a volatile store that never happens, since PoCL marks no loop of a kernel that has one. The
// store is gone by the time of the vectoriser, which then checks for itself.
func keepAccessesInOrder(m *module) (changed bool) {
	for _, f := range m.reorderedRoots() {
		e, word := m.edit(f), m.TypeInt(32)
		sink := e.variable(word)
		e.addNeverRun(func(never, rest *spirv.Block) {
			e.do(spirv.OpStore, sink, m.constant(word, 0), spirv.ID(spirv.MemoryAccessVolatile))
			e.do(spirv.OpBranch, rest.Label)
			e.insert(never, 0)
		})
		changed = true
	}
	return changed
}

// reorderedRoots returns the kernels whose accesses may pass one another. Most are so, or not, whatever their strides,
// which take long to find.
func (m *module) reorderedRoots() []*spirv.Function {
	given := func(place func(spirv.Instruction, spirv.ID) place) func(*spirv.Function) bool {
		w := interleaving{m, m.origins(), m.traffic(), place, map[visit]groups{}}
		return func(f *spirv.Function) bool { return w.function(f, groups{}).reordered }
	}
	unlike := place{stride: stride{kind: anyStride}}
	atBest := given(func(spirv.Instruction, spirv.ID) place { return place{} })
	atWorst := given(func(spirv.Instruction, spirv.ID) place { unlike.terms++; return unlike })
	var inFact func(*spirv.Function) bool
	return slices.DeleteFunc(m.roots(), func(f *spirv.Function) bool {
		if worst := atWorst(f); !worst || atBest(f) {
			return !worst
		}
		if inFact == nil {
			inFact = given(m.strides(m.traffic().addressing).place)
		}
		return !inFact(f)
	})
}

// interleaving goes through a kernel's accesses in order, and into its calls.
type interleaving struct {
	m       *module
	origins *origins
	traffic *traffic
	place   func(in spirv.Instruction, pointer spirv.ID) place
	after   map[visit]groups
}

type visit struct {
	f      *spirv.Function
	before groups
}

// groups has the objects in which the vectoriser may have begun a group of accesses.
type groups struct {
	loads, stores objects
	// A crossed group has had an access since that it must not be moved past.
	crossedLoads, crossedStores objects
	reordered                   bool
}

func (w *interleaving) function(f *spirv.Function, g groups) groups {
	key := visit{f, g}
	if known, ok := w.after[key]; ok {
		return known
	}
	accesses := w.traffic.accesses[f]
	g = w.run(accesses, g)
	// Unrolling puts the end of one round before the start of the next.
	if f.Has(spirv.OpLoopMerge) {
		inLoop := map[*spirv.Loop][]spirv.Use{}
		for _, use := range accesses {
			for loop := f.Loops().Of(use.Block); loop != nil; loop = loop.Parent {
				if unrolling(loop.Header) != spirv.LoopControlNone {
					inLoop[loop] = append(inLoop[loop], use)
				}
			}
		}
		for _, round := range inLoop {
			g.reordered = g.reordered || w.run(slices.Repeat(round, 2), groups{}).reordered
		}
	}
	w.after[key] = g
	return g
}

func (w *interleaving) run(accesses []spirv.Use, g groups) groups {
	var lastStore place
	for i, use := range accesses {
		in := use.Instruction
		if g.reordered {
			break
		}
		if i > 0 && use.Block != accesses[i-1].Block {
			lastStore = place{}
		}
		if in.Op() == spirv.OpFunctionCall {
			g, lastStore = w.function(w.m.Callee(in), g), place{}
		}
		access := func(pointer *spirv.ID, writes bool) {
			touched, p := w.origins.of(*pointer), w.place(in, *pointer)
			grouped := touched & privateObjects // neighbouring work-items' copies of a variable lie side by side
			if p.isInterleaved() {
				grouped = touched
			}
			if !writes {
				g.reordered = g.reordered || grouped&g.crossedLoads != 0
				g.loads, g.crossedStores = g.loads|grouped, g.crossedStores|g.stores&touched
				return
			}
			g.reordered = g.reordered || grouped&g.crossedStores != 0
			if p != lastStore { // otherwise they differ by a constant, and join one group
				g.crossedStores |= g.stores & touched
			}
			g.stores, g.crossedLoads, lastStore = g.stores|grouped, g.crossedLoads|g.loads&touched, p
		}
		w.m.accesses(in, access)
	}
	return g
}
