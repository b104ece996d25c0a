package machine

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/sim/internal/alu"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

const groupFunction = "group function"

// collective translates what a whole group, or a whole sub-group, must do together.
func (c *compiler) collective(in spirv.Instruction) (value, bool) {
	switch op := in.Op(); op {
	case spirv.OpControlBarrier:
		c.barrier(in)
		return nil, true
	case spirv.OpMemoryBarrier:
		c.fence(value{c.memoryScope(in[1]), c.scalar(in[2])})
		return nil, true
	case spirv.OpGroupAsyncCopy:
		return c.asyncCopy(in), true
	case spirv.OpGroupWaitEvents:
		c.waitEvents(in)
		return nil, true
	case spirv.OpGroupAll, spirv.OpGroupAny:
		c.meet(c.scope(in[3]), groupFunction)
		return value{c.vote(c.scope(in[3]), op == spirv.OpGroupAll, c.scalar(in[4]))}, true
	case spirv.OpGroupBroadcast:
		id, extent, lane := c.value(in[5]), c.builtIn(spirv.BuiltInWorkgroupSize), zero
		c.meet(c.scope(in[3]), "broadcast", id...)
		for d, r := range slices.Backward(id) {
			lane = c.integer(spirv.OpIAdd, 64, c.integer(spirv.OpIMul, 64, lane, extent[d]), r)
		}
		return c.permute(c.scope(in[3]), c.value(in[4]), lane), true
	}
	if len(in) < 6 || c.types[in[1]] == nil {
		return nil, false
	}
	r, ok := c.reductionOf(in.Op(), c.types[in[1]])
	if !ok {
		return nil, false
	}
	if r.scope, r.operation = c.scope(in[3]), spirv.GroupOperation(in[4]); len(in) > 6 {
		r.cluster = int(min(c.literal(in[6]), MaxGroupSize))
	}
	if in.Op() < spirv.OpGroupNonUniformIAdd || in.Op() > spirv.OpGroupNonUniformLogicalXor {
		c.meet(r.scope, groupFunction)
	}
	var v value
	for _, x := range c.value(in[5]) {
		v = append(v, c.reduce(r, x))
	}
	return v, true
}

// A reduction joins the active lanes of each team, in order.
type reduction struct {
	op        alu.Op
	bits      int
	identity  uint64
	scope     spirv.Scope
	operation spirv.GroupOperation
	// cluster is 0 for the whole team.
	cluster int
}

func (c *compiler) reductionOf(op spirv.Op, t *dataType) (reduction, bool) {
	w, f := number.Width(t.bits), number.Format(t.bits)
	with := func(op alu.Op, identity uint64) (reduction, bool) {
		return reduction{op: op, bits: t.bits, identity: identity}, true
	}
	switch op {
	case spirv.OpGroupIAdd, spirv.OpGroupNonUniformIAdd:
		return with(operation(spirv.OpIAdd, t), 0)
	case spirv.OpGroupFAdd, spirv.OpGroupNonUniformFAdd:
		return with(operation(spirv.OpFAdd, t), 0)
	case spirv.OpGroupIMulKHR, spirv.OpGroupNonUniformIMul:
		return with(operation(spirv.OpIMul, t), 1)
	case spirv.OpGroupFMulKHR, spirv.OpGroupNonUniformFMul:
		return with(operation(spirv.OpFMul, t), f.Bits(1))
	case spirv.OpGroupUMin, spirv.OpGroupNonUniformUMin:
		return with(c.function(spirv.StdUMin, t), w.Mask())
	case spirv.OpGroupSMin, spirv.OpGroupNonUniformSMin:
		return with(c.function(spirv.StdSMin, t), uint64(w.Max()))
	case spirv.OpGroupFMin, spirv.OpGroupNonUniformFMin:
		return with(c.function(spirv.StdFmin, t), f.Infinity())
	case spirv.OpGroupUMax, spirv.OpGroupNonUniformUMax:
		return with(c.function(spirv.StdUMax, t), 0)
	case spirv.OpGroupSMax, spirv.OpGroupNonUniformSMax:
		return with(c.function(spirv.StdSMax, t), w.Wrap(^w.Max()))
	case spirv.OpGroupFMax, spirv.OpGroupNonUniformFMax:
		return with(c.function(spirv.StdFmax, t), f.SignBit()|f.Infinity())
	case spirv.OpGroupBitwiseAndKHR, spirv.OpGroupLogicalAndKHR, spirv.OpGroupNonUniformBitwiseAnd, spirv.OpGroupNonUniformLogicalAnd:
		return with(operation(spirv.OpBitwiseAnd, t), w.Mask())
	case spirv.OpGroupBitwiseOrKHR, spirv.OpGroupLogicalOrKHR, spirv.OpGroupNonUniformBitwiseOr, spirv.OpGroupNonUniformLogicalOr:
		return with(operation(spirv.OpBitwiseOr, t), 0)
	case spirv.OpGroupBitwiseXorKHR, spirv.OpGroupLogicalXorKHR, spirv.OpGroupNonUniformBitwiseXor, spirv.OpGroupNonUniformLogicalXor:
		return with(operation(spirv.OpBitwiseXor, t), 0)
	}
	return reduction{}, false
}

func (c *compiler) vote(scope spirv.Scope, needsAll bool, x reg) reg {
	op := spirv.OpLogicalOr
	if needsAll {
		op = spirv.OpLogicalAnd
	}
	return c.reduce(reduction{op: alu.Integer(op, 1), bits: 1, scope: scope}, x)
}

func (c *compiler) reduce(r reduction, x reg) reg {
	// The unset bits of a result are those of any lane that has a part in it.
	ofUnset := reduction{op: alu.Integer(spirv.OpBitwiseOr, 64), scope: r.scope, operation: r.operation, cluster: r.cluster}
	return c.emit(1, value{x}, func(g *group, in *instruction) {
		g.reduce(&r, g.output(in.out[0]), g.column(in.in[0]))
		if origin, isTainted := g.originOf(in.in[0]); isTainted {
			g.reduce(&ofUnset, g.offsets, g.unsetBits(in.in[0]))
			g.taintActive(in.out[0], g.offsets, origin)
		}
	})[0]
}

func (g *group) reduce(r *reduction, results, x []uint64) {
	for team := range g.teams(r.scope) {
		for from, size := team.from, cmp.Or(r.cluster, g.size); from < team.to; from += size {
			g.reduceSpan(r, results, x, span{from, min(from+size, team.to)})
		}
	}
}

func (g *group) reduceSpan(r *reduction, results, x []uint64, s span) {
	total, isFirst := g.single[:], true
	total[0] = r.identity
	for lane := s.from; lane < s.to; lane++ {
		if !g.active.has(lane) {
			continue
		}
		if results[lane] = total[0]; isFirst {
			total[0], isFirst = x[lane], false
		} else {
			r.op.Loop(total, total, x[lane:], nil)
		}
		if r.operation == spirv.GroupOperationInclusiveScan {
			results[lane] = total[0]
		}
	}
	if r.operation == spirv.GroupOperationInclusiveScan || r.operation == spirv.GroupOperationExclusiveScan {
		return
	}
	for lane := s.from; lane < s.to; lane++ {
		if g.active.has(lane) {
			results[lane] = total[0]
		}
	}
}

// permute gives each lane the value that another has, by its number in the team. From one that is not there it gives
// zero.
func (c *compiler) permute(scope spirv.Scope, v value, source reg) (result value) {
	for _, x := range v {
		result = append(result, c.emit(1, value{x, source}, func(g *group, in *instruction) {
			g.mustBeSet(in.in[1], "chooses a work-item")
			g.permute(scope, g.output(in.out[0]), g.column(in.in[0]), g.column(in.in[1]))
			if origin, isTainted := g.originOf(in.in[0]); isTainted {
				g.permute(scope, g.offsets, g.unsetBits(in.in[0]), g.column(in.in[1]))
				g.taintActive(in.out[0], g.offsets, origin)
			}
		})...)
	}
	return result
}

func (g *group) permute(scope spirv.Scope, results, x, sources []uint64) {
	for team, first := range g.teams(scope) {
		for lane := first; lane < team.to; lane++ {
			switch source := sources[lane]; {
			case !g.active.has(lane):
			case source < uint64(team.to-team.from) && g.active.has(team.from+int(source)):
				results[lane] = x[team.from+int(source)]
			default:
				results[lane] = 0
			}
		}
	}
}
