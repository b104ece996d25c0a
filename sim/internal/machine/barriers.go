package machine

import (
	"iter"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/race"
	"github.com/oclcc/oclcc/spirv"
)

// The address spaces that have an order of their own.
const (
	localSpace = iota
	globalSpace
	imageSpace
	spaces
)

var spaceSemantics = [spaces]spirv.MemorySemantics{
	spirv.MemorySemanticsWorkgroupMemory, spirv.MemorySemanticsCrossWorkgroupMemory, spirv.MemorySemanticsImageMemory,
}

// ordersOf yields the orders that a fence with these semantics bears on.
func (g *group) ordersOf(semantics uint64) iter.Seq[*race.Order] {
	return func(yield func(*race.Order) bool) {
		for i, bit := range spaceSemantics {
			if spirv.MemorySemantics(semantics)&bit != 0 && g.checks(fault.Race) && !yield(&g.orders[i]) {
				return
			}
		}
	}
}

func syncOf(scope, semantics uint64) race.Sync {
	const both = spirv.MemorySemanticsAcquireRelease | spirv.MemorySemanticsSequentiallyConsistent
	if spirv.Scope(scope) == spirv.ScopeInvocation {
		return race.Sync{}
	}
	return race.Sync{
		Acquires: spirv.MemorySemantics(semantics)&(both|spirv.MemorySemanticsAcquire) != 0,
		Releases: spirv.MemorySemantics(semantics)&(both|spirv.MemorySemanticsRelease) != 0,
		Device:   spirv.Scope(scope) <= spirv.ScopeDevice,
		SubGroup: spirv.Scope(scope) == spirv.ScopeSubgroup,
	}
}

// memoryScope gives the scope of an atomic operation or a fence.
func (c *compiler) memoryScope(id spirv.ID) reg {
	if c.debug.lacksScopes {
		return c.constant(uint64(spirv.ScopeDevice))
	}
	return c.scalar(id)
}

func (c *compiler) barrier(in spirv.Instruction) {
	team, operands := c.scope(in[1]), c.values(in[2:4])
	c.meet(team, "barrier", operands...)
	// What reaches beyond the team is as a fence on each side.
	scope, isConstant := c.constants[operands[0]]
	reachesFurther := !isConstant || spirv.Scope(scope) < team
	if reachesFurther {
		c.fence(operands)
	}
	if isConstant && spirv.Scope(scope) == spirv.ScopeSubgroup {
		team = spirv.ScopeSubgroup // the whole group meets, but memory is ordered no further
	}
	c.emit(0, operands[1:], func(g *group, in *instruction) {
		for members, lane := range g.teams(team) {
			for order := range g.ordersOf(g.at(in.in[0], lane)) {
				if team == spirv.ScopeSubgroup {
					order.SubGroupBarrier(members.from, members.to)
				} else {
					order.Barrier()
				}
			}
		}
	})
	if reachesFurther {
		c.fence(operands)
	}
}

// fence takes a scope and semantics.
func (c *compiler) fence(operands value) {
	c.synchronizes = true
	c.emit(0, operands, func(g *group, in *instruction) {
		for lane := range g.lanes() {
			semantics := g.at(in.in[1], lane)
			for order := range g.ordersOf(semantics) {
				order.Fence(lane, syncOf(g.at(in.in[0], lane), semantics))
			}
		}
	})
}
