package quirks

// Where two tests in a row decide on a barrier, as those of nested loops do, PoCL runs the first work-item apart from
// the others. It resets that one's local id, and leaves its global id past the end of the group (WorkitemLoops.cc).

import "github.com/oclcc/oclcc/spirv"

// A nest counts the waits of a function and all that it calls, and how many loops deep they lie.
type nest struct{ waits, depth int }

// mayLoseID holds for two nested loops, if something else can have run a loop over the work-items before them.
func (n nest) mayLoseID() bool { return n.depth >= 2 && n.waits >= enoughWaits }

const enoughWaits = 3

// workOutIDs makes the global id from the local one, in kernels that have such loops.
func workOutIDs(m *module) (changed bool) {
	variable := m.inputs[spirv.BuiltInGlobalInvocationId]
	if variable == 0 {
		return false
	}
	for _, f := range spirv.Reachable(m.waits().rootsLosingID()...) {
		changed = m.rewrite(f, func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
			if in.Op() != spirv.OpLoad || in[3] != variable {
				return false
			}
			typ := in[1]
			origin := e.value(spirv.OpIAdd, typ, e.itemsBeforeGroup(typ), e.input(spirv.BuiltInGlobalOffset, typ))
			e.do(spirv.OpIAdd, typ, in[2], origin, e.input(spirv.BuiltInLocalInvocationId, typ))
			return true
		}) || changed
	}
	return changed
}

// itemsBeforeGroup adds how many work-items the earlier groups have. The last group may be smaller than they are, and
// Intel's runtime has no EnqueuedWorkgroupSize for a module of OpenCL C 1.2.
func (e *editor) itemsBeforeGroup(typ spirv.ID) spirv.ID {
	group, size := e.input(spirv.BuiltInWorkgroupId, typ), e.input(spirv.BuiltInWorkgroupSize, typ)
	next := e.value(spirv.OpIAdd, typ, group, e.constant(typ, 1))
	isLast := e.value(spirv.OpIEqual, e.TypeVector(e.boolType(), 3), next, e.input(spirv.BuiltInNumWorkgroups, typ))
	allOthers := e.value(spirv.OpISub, typ, e.input(spirv.BuiltInGlobalSize, typ), size)
	return e.value(spirv.OpSelect, typ, isLast, allOthers, e.value(spirv.OpIMul, typ, group, size))
}

func (w *waits) rootsLosingID() (roots []*spirv.Function) {
	nests := map[*spirv.Function]nest{}
	for _, f := range w.calleesFirst() {
		if w.looping[f] || w.collective[f] {
			nests[f] = w.nestOf(f, nests)
		}
	}
	for _, f := range w.roots() {
		if nests[f].mayLoseID() {
			roots = append(roots, f)
		}
	}
	return roots
}

func (w *waits) nestOf(f *spirv.Function, callees map[*spirv.Function]nest) (n nest) {
	conditions, depths := w.conditions(f), map[*spirv.Loop]int{}
	for _, b := range f.ReversePostorder() {
		if conditions[b.Index]&behindDivergent != 0 && !w.collective[f] {
			continue
		}
		loop := f.Loops().Of(b)
		if loop != nil && loop.Header == b {
			depths[loop] = depths[loop.Parent] + 1
			n = nest{n.waits + 1, max(n.depth, depths[loop])}
		}
		for _, in := range b.Code {
			if isCollective(in.Op()) {
				n.waits++
			} else if callee := w.Callee(in); callee != nil {
				n = nest{min(n.waits+callees[callee].waits, enoughWaits), max(n.depth, depths[loop]+callees[callee].depth)}
			}
		}
	}
	return n
}
