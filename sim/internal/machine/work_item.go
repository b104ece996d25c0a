package machine

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// builtIn gives a built-in variable, which the kernel's first block computes.
func (c *compiler) builtIn(b spirv.BuiltIn) value {
	if c.builtIns[b] == nil {
		current := c.block
		c.block = c.blocks[0]
		c.builtIns[b] = c.computeBuiltIn(b)
		c.block = current
	}
	return c.builtIns[b]
}

// asksAboutGroups reports whether the kernel has a use for a built-in variable that depends on the local size.
func (c *compiler) asksAboutGroups(uses []int) bool {
	for b, v := range c.builtIns {
		switch b {
		case spirv.BuiltInWorkDim, spirv.BuiltInGlobalSize, spirv.BuiltInGlobalOffset, spirv.BuiltInGlobalInvocationId,
			spirv.BuiltInGlobalLinearId:
		default:
			if slices.ContainsFunc(v, func(r reg) bool { return uses[r] > 0 }) {
				return true
			}
		}
	}
	return false
}

func (c *compiler) source(run func(*group, *instruction)) value {
	v := c.newValue(1)
	c.add(instruction{run: run, out: v, pure: true})
	return v
}

// ofGroup gives a value that is the same for all work-items.
func (c *compiler) ofGroup(f func(*group) uint64) value {
	return c.source(func(g *group, in *instruction) { g.setAll(in.out[0], f(g)) })
}

// inEachDimension gives three values.
func inEachDimension(f func(dimension int) value) value { return value{f(0)[0], f(1)[0], f(2)[0]} }

// counting gives a value that starts at first, goes up by one after every few lanes, and starts again after so many
// values.
func (c *compiler) counting(f func(g *group) (first, every, values uint64)) value {
	return c.source(func(g *group, in *instruction) {
		first, every, values := f(g)
		if values == 1 {
			g.setAll(in.out[0], first)
			return
		}
		lanes := g.output(in.out[0])[:g.size]
		period := lanes[:min(every*values, uint64(g.size))]
		for i, left := 0, every; i < len(period); i++ {
			if period[i], left = first, left-1; left == 0 {
				first, left = first+1, every
			}
		}
		for n := len(period); n < len(lanes); n *= 2 {
			copy(lanes[n:], lanes[:n])
		}
	})
}

// localID gives the local id in one dimension, plus a start.
func (c *compiler) localID(d int, start func(*group) uint64) value {
	return c.counting(func(g *group) (first, every, values uint64) {
		return start(g), [...]uint64{1, g.extent[0], g.extent[0] * g.extent[1]}[d], g.extent[d]
	})
}

func (c *compiler) computeBuiltIn(b spirv.BuiltIn) value {
	sizes := func(f func(*group) *[3]uint64) value {
		return inEachDimension(func(d int) value { return c.ofGroup(func(g *group) uint64 { return f(g)[d] }) })
	}
	switch b {
	case spirv.BuiltInWorkDim:
		return c.ofGroup(func(g *group) uint64 { return uint64(g.Dimensions) })
	case spirv.BuiltInGlobalSize:
		return sizes(func(g *group) *[3]uint64 { return &g.Global })
	case spirv.BuiltInGlobalOffset:
		return sizes(func(g *group) *[3]uint64 { return &g.Offset })
	case spirv.BuiltInNumWorkgroups:
		return sizes(func(g *group) *[3]uint64 { return &g.groups })
	case spirv.BuiltInWorkgroupId:
		return sizes(func(g *group) *[3]uint64 { return &g.id })
	case spirv.BuiltInWorkgroupSize:
		return sizes(func(g *group) *[3]uint64 { return &g.extent })
	case spirv.BuiltInEnqueuedWorkgroupSize:
		return sizes(func(g *group) *[3]uint64 { return &g.Local })
	case spirv.BuiltInLocalInvocationId:
		return inEachDimension(func(d int) value { return c.localID(d, func(*group) uint64 { return 0 }) })
	case spirv.BuiltInGlobalInvocationId:
		return inEachDimension(func(d int) value {
			return c.localID(d, func(g *group) uint64 { return g.Offset[d] + g.id[d]*g.Local[d] })
		})
	case spirv.BuiltInLocalInvocationIndex:
		return c.counting(func(g *group) (first, every, values uint64) { return 0, 1, uint64(g.size) })
	case spirv.BuiltInGlobalLinearId:
		id, offset := c.builtIn(spirv.BuiltInGlobalInvocationId), c.builtIn(spirv.BuiltInGlobalOffset)
		size, linear := c.builtIn(spirv.BuiltInGlobalSize), zero
		for d := 2; d >= 0; d-- {
			linear = c.integer(spirv.OpIAdd, 64, c.integer(spirv.OpIMul, 64, linear, size[d]), c.integer(spirv.OpISub, 64, id[d], offset[d]))
		}
		return value{linear}
	}
	return c.subGroupBuiltIn(b)
}

func (c *compiler) subGroupBuiltIn(b spirv.BuiltIn) value {
	size := uint64(c.kernel.SubGroupSize)
	switch b {
	case spirv.BuiltInSubgroupMaxSize:
		return value{c.constant(size)}
	case spirv.BuiltInNumSubgroups:
		return c.ofGroup(func(g *group) uint64 { return (uint64(g.size) + size - 1) / size })
	case spirv.BuiltInNumEnqueuedSubgroups:
		return c.ofGroup(func(g *group) uint64 { return (uint64(g.groupSize) + size - 1) / size })
	case spirv.BuiltInSubgroupId:
		return c.counting(func(g *group) (first, every, values uint64) { return 0, size, (uint64(g.size) + size - 1) / size })
	case spirv.BuiltInSubgroupLocalInvocationId:
		return c.counting(func(*group) (first, every, values uint64) { return 0, 1, size })
	case spirv.BuiltInSubgroupSize:
		return c.source(func(g *group, in *instruction) {
			if g.setAll(in.out[0], size); g.size%int(size) != 0 {
				lanes := g.output(in.out[0])[:g.size]
				fill(lanes, size)
				fill(lanes[g.size-g.size%int(size):], uint64(g.size)%size)
			}
		})
	case spirv.BuiltInSubgroupEqMask, spirv.BuiltInSubgroupGeMask, spirv.BuiltInSubgroupGtMask, spirv.BuiltInSubgroupLeMask,
		spirv.BuiltInSubgroupLtMask:
		return c.ballotVector(c.laneMask(b))
	}
	return c.refuse("it uses the variable %v", b)
}
