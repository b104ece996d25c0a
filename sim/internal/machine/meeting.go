package machine

import (
	"iter"
	"slices"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/spirv"
)

// meet makes the work-items of a group, or of each sub-group, run what follows together, and checks that they agree on
// some operands.
func (c *compiler) meet(scope spirv.Scope, what string, same ...reg) {
	c.continueIn(&block{meeting: &meeting{scope, what, c.here(), !c.outOfStep}})
	for _, r := range same {
		if _, isConstant := c.constants[r]; !isConstant {
			c.emit(0, value{r}, func(g *group, in *instruction) { g.mustAgree(scope, what, in.in[0]) })
		}
	}
}

func (c *compiler) scope(id spirv.ID) spirv.Scope { return spirv.Scope(c.literal(id)) }

func teamName(scope spirv.Scope) string {
	if scope == spirv.ScopeSubgroup {
		return "sub-group"
	}
	return "work-group"
}

// teams yields the group, or each of its sub-groups, that has an active lane, with the first such lane.
func (g *group) teams(scope spirv.Scope) iter.Seq2[span, int] {
	return func(yield func(span, int) bool) {
		size := g.size
		if scope == spirv.ScopeSubgroup {
			size = g.kernel.SubGroupSize
		}
		next := 0
		for _, s := range g.spans {
			for lane := max(s.from, next); lane < s.to && g.err == nil; lane = next {
				next = lane - lane%size + size
				if !yield(span{next - size, min(next, g.size)}, lane) {
					return
				}
			}
		}
	}
}

// meet parks the active lanes whose teams are not all there. It reports whether any are left to run the block.
func (g *group) meet(b *block) bool {
	if g.count == g.size || g.isForced {
		g.isForced = false
		return true
	}
	i := slices.IndexFunc(g.parked, func(c crowd) bool { return c.block == b })
	arrived := g.active
	if i >= 0 {
		arrived.join(&g.parked[i].lanes)
		g.parked = slices.Delete(g.parked, i, i+1)
	}
	var complete laneSet
	for team := range g.teams(b.meeting.scope) {
		members := setOf(team)
		if missing := members.without(&arrived); missing.isEmpty() {
			complete.join(&members)
		}
	}
	if waiting := arrived.without(&complete); !waiting.isEmpty() {
		if parked := g.parked.add(b, &waiting); b.meeting.inStep && !g.hasSlept {
			g.failMeeting(parked)
		}
	}
	if complete.isEmpty() {
		return false
	}
	g.activate(&complete)
	return true
}

// giveUpMeeting is for lanes that wait for others that cannot come. If that is no fault, they go on alone.
func (g *group) giveUpMeeting() {
	stuck := g.parked.pop()
	g.failMeeting(stuck)
	g.ready, g.isForced = append(g.ready, *stuck), true
}

func (g *group) failMeeting(c *crowd) {
	if !g.checks(fault.Divergence) {
		return
	}
	m, lane := c.block.meeting, c.lanes.first()
	g.activate(&c.lanes)
	for team := range g.teams(m.scope) {
		missing := setOf(team).without(&c.lanes)
		g.site = m.site
		g.fail(fault.Divergence, lane, "only some work-items of the %s reach this %s; work-item %v does not",
			teamName(m.scope), m.what, g.workItem(g.index, missing.first()))
	}
}

func (g *group) mustAgree(scope spirv.Scope, what string, r reg) {
	if g.mustBeSet(r, "is an argument of this "+what); g.registers[r].isUniform {
		return
	}
	lanes := g.column(r)
	for team, first := range g.teams(scope) {
		for lane := first; lane < team.to; lane++ {
			if lanes[lane] != lanes[first] && g.active.has(lane) {
				g.fail(fault.Divergence, lane, "the %s must agree on the arguments of this %s, but this work-item's differ from those of %v",
					teamName(scope), what, g.workItem(g.index, first))
			}
		}
	}
}
