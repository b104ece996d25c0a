package quirks

// PoCL runs an inner loop in step for the whole group if it believes that all work-items enter it. It believes that of
// any block which some chain of uniform branches leads to, even if divergent ones lead there too: after `uniform ||
// divergent`, or in a loop that work-items leave at different times (analyzeBBDivergence in
// VariableUniformityAnalysis.cc). All then do as the first work-item does.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// guardLoops adds a way round such loops, and round calls that lead to them, which only seems to be divergent.
func guardLoops(m *module) (changed bool) {
	w := m.waits()
	if len(w.looping) == 0 {
		return false
	}
	d := m.divergence()
	parts := func(loop *spirv.Loop) bool { return slices.ContainsFunc(loop.Exiting(), d.branch) }
	for _, f := range m.Functions {
		if w.looping[f] {
			marked := misjudged(f, d)
			changed = w.guard(f, func(b *spirv.Block) bool { return marked[b.Index] }, parts) || changed
		}
	}
	return changed
}

// guard adds the ways round the loops that start in unsafe blocks, and round unsafe outer loops.
func (w *waits) guard(f *spirv.Function, isUnsafe func(*spirv.Block) bool, isUnsafeOuter func(*spirv.Loop) bool) bool {
	after, covered := f.PostDominators(), make([]bool, len(f.Blocks))
	var detours []detour
	for _, loop := range f.Loops().All {
		if covered[loop.Header.Index] {
			continue
		}
		unsafe := isUnsafe(loop.Header) || isUnsafeOuter(loop) && (len(loop.Children) > 0 || loopHas(loop, w.callsLoop))
		if !unsafe || len(loop.Exiting()) == 0 || loopHas(loop, w.meetsGroup) {
			continue
		}
		for _, b := range loop.Blocks {
			covered[b.Index] = true
		}
		for _, from := range loop.Header.Preds {
			if !loop.Contains(from) {
				detours = append(detours, detour{from, loop.Header, exitOf(loop, after)})
			}
		}
	}
	var calls []*spirv.Block
	for _, b := range f.Blocks {
		if isUnsafe(b) && !covered[b.Index] {
			calls = append(calls, b)
		}
	}
	never := (*editor).divergentFalse
	for _, d := range detours {
		w.addDetour(f, d, never)
	}
	changed := len(detours) > 0
	for _, b := range calls {
		if first := slices.IndexFunc(b.Code, w.callsLoop); first >= 0 && !slices.ContainsFunc(b.Code, w.meetsGroup) {
			rest := f.Split(b, b.End())
			w.addDetour(f, detour{b, f.Split(b, first), rest}, never)
			changed = true
		}
	}
	if changed {
		w.mendUses(f)
	}
	return changed
}

// misjudged marks, by index, the divergent blocks that PoCL may take to be uniform. It is right about those that only
// nested choices lead to.
func misjudged(f *spirv.Function, d *divergence) []bool {
	before, after, marked := f.Dominators(), f.PostDominators(), make([]bool, len(f.Blocks))
	for _, b := range f.ReversePostorder()[1:] {
		switch above := before.Parent(b); {
		case !d.value(b.Label):
		case marked[above.Index]:
			marked[b.Index] = true
		case !after.Dominates(b, above):
			marked[b.Index] = len(b.Preds) > 1 || d.branch(above) && mayComeOfChoice(d, above.Terminator()[1], 0)
		}
	}
	return marked
}

// mayComeOfChoice reports whether a condition may record earlier branches, which the optimiser then joins to this one.
func mayComeOfChoice(d *divergence, id spirv.ID, depth int) (may bool) {
	const deepest = 6
	switch in := d.m.Definition(id); {
	case !d.value(id):
		return false
	case in.Op() == spirv.OpLoad:
		return d.m.mayBePrivate(in[3])
	case in.Op() == spirv.OpPhi, in.Op() == spirv.OpFunctionCall, in.Op() == spirv.OpFunctionParameter, depth == deepest:
		return true
	default:
		d.m.Operands(in, func(operand *spirv.ID) { may = may || mayComeOfChoice(d, *operand, depth+1) })
		return may
	}
}

func loopHas(loop *spirv.Loop, test func(spirv.Instruction) bool) bool {
	return slices.ContainsFunc(loop.Blocks, func(b *spirv.Block) bool { return slices.ContainsFunc(b.Code, test) })
}
