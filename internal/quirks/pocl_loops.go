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
	g := guards{module: m, looping: m.reaching(hasLoop)}
	if len(g.looping) == 0 {
		return false
	}
	g.divergent, g.collective = m.divergence(), m.reaching(hasCollective)
	for _, f := range m.Functions {
		if g.looping[f] {
			changed = g.guard(f) || changed
		}
	}
	return changed
}

type guards struct {
	*module
	divergent           *divergence
	looping, collective map[*spirv.Function]bool
}

func (g *guards) guard(f *spirv.Function) bool {
	loops, after := f.Loops(), f.PostDominators()
	misjudged, covered := g.misjudged(f, after), make([]bool, len(f.Blocks))
	var detours []detour
	for _, loop := range loops.All {
		exiting := loop.Exiting()
		parts := slices.ContainsFunc(exiting, g.divergent.branch) && (len(loop.Children) > 0 || loopHas(loop, g.callsLoop))
		if covered[loop.Header.Index] || len(exiting) == 0 || !parts && !misjudged[loop.Header.Index] || loopHas(loop, g.meetsGroup) {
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
		if misjudged[b.Index] && !covered[b.Index] {
			calls = append(calls, b)
		}
	}
	const lastDimension = 2 // Intel vectorises along the first, and would lose speed
	never := func(e *editor) spirv.ID { return e.divergentFalse(lastDimension) }
	for _, d := range detours {
		g.addDetour(f, d, never)
	}
	changed := len(detours) > 0
	for _, b := range calls {
		if first := slices.IndexFunc(b.Code, g.callsLoop); first >= 0 && !slices.ContainsFunc(b.Code, g.meetsGroup) {
			rest := f.Split(b, b.End())
			g.addDetour(f, detour{b, f.Split(b, first), rest}, never)
			changed = true
		}
	}
	if changed {
		g.mendUses(f)
	}
	return changed
}

// misjudged marks, by index, the divergent blocks that PoCL may take to be uniform. It is right about those that only
// nested choices lead to.
func (g *guards) misjudged(f *spirv.Function, after *spirv.DominatorTree) []bool {
	before, marked := f.Dominators(), make([]bool, len(f.Blocks))
	for _, b := range f.ReversePostorder()[1:] {
		switch above := before.Parent(b); {
		case !g.divergent.value(b.Label):
		case marked[above.Index]:
			marked[b.Index] = true
		case !after.Dominates(b, above):
			marked[b.Index] = len(b.Preds) > 1 || g.divergent.branch(above) && g.mayComeOfChoice(above.Terminator()[1], 0)
		}
	}
	return marked
}

// mayComeOfChoice reports whether a condition may record earlier branches, which the optimiser then joins to this one.
func (g *guards) mayComeOfChoice(id spirv.ID, depth int) (may bool) {
	const deepest = 6
	switch in := g.Definition(id); {
	case !g.divergent.value(id):
		return false
	case in.Op() == spirv.OpLoad:
		return g.mayBePrivate(in[3])
	case in.Op() == spirv.OpPhi, in.Op() == spirv.OpFunctionCall, in.Op() == spirv.OpFunctionParameter, depth == deepest:
		return true
	default:
		g.Operands(in, func(operand *spirv.ID) { may = may || g.mayComeOfChoice(*operand, depth+1) })
		return may
	}
}

func (g *guards) callsLoop(in spirv.Instruction) bool { return g.looping[g.Callee(in)] }

// meetsGroup reports whether an instruction leads to a barrier, and so is uniform whatever the analysis fears.
func (g *guards) meetsGroup(in spirv.Instruction) bool {
	return isCollective(in.Op()) || g.collective[g.Callee(in)]
}

func loopHas(loop *spirv.Loop, test func(spirv.Instruction) bool) bool {
	return slices.ContainsFunc(loop.Blocks, func(b *spirv.Block) bool { return slices.ContainsFunc(b.Code, test) })
}
