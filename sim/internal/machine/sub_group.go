package machine

import (
	"github.com/oclcc/oclcc/sim/internal/alu"
	"github.com/oclcc/oclcc/spirv"
)

const subGroup = spirv.ScopeSubgroup

// subGroup translates what the active work-items of a sub-group do among themselves. A ballot is one integer of 64 bits,
// except where the kernel sees it.
func (c *compiler) subGroup(in spirv.Instruction) (value, bool) {
	switch op := in.Op(); op {
	case spirv.OpGroupNonUniformElect:
		return value{c.test(spirv.OpIEqual, c.firstActive(), c.subLane())}, true
	case spirv.OpGroupNonUniformAll, spirv.OpGroupNonUniformAny:
		return value{c.vote(subGroup, op == spirv.OpGroupNonUniformAll, c.scalar(in[4]))}, true
	case spirv.OpGroupNonUniformAllEqual:
		v, t, equal := c.value(in[4]), c.typeOf(in[4]), spirv.OpIEqual
		if t.isFloat() {
			equal = spirv.OpFOrdEqual
		}
		same := c.each(operation(equal, t), &dataType{bits: 1, scalars: len(v)}, v, c.permute(subGroup, v, c.firstActive()))
		return value{c.vote(subGroup, true, c.fold(alu.Integer(spirv.OpLogicalAnd, 1), 1, same))}, true
	case spirv.OpGroupNonUniformBroadcastFirst:
		return c.permute(subGroup, c.value(in[4]), c.firstActive()), true
	case spirv.OpGroupNonUniformBroadcast, spirv.OpGroupNonUniformShuffle, spirv.OpGroupNonUniformShuffleXor,
		spirv.OpGroupNonUniformShuffleUp, spirv.OpGroupNonUniformShuffleDown, spirv.OpGroupNonUniformRotateKHR:
		return c.permute(subGroup, c.value(in[4]), c.sourceLane(op, in[5:])), true
	case spirv.OpSubgroupShuffleINTEL, spirv.OpSubgroupShuffleXorINTEL:
		return c.permute(subGroup, c.value(in[3]), c.sourceLane(op, in[4:])), true
	case spirv.OpSubgroupShuffleDownINTEL:
		return c.shuffleAcross(c.value(in[3]), c.value(in[4]), c.sourceLane(op, in[5:])), true
	case spirv.OpSubgroupShuffleUpINTEL:
		return c.shuffleAcross(c.value(in[3]), c.value(in[4]), c.integer(spirv.OpIAdd, 32, c.sourceLane(op, in[5:]), c.maxSubGroup())), true
	case spirv.OpSubgroupBlockReadINTEL:
		var v value
		for i, t := 0, c.types[in[1]]; i < t.scalars; i++ {
			v = append(v, c.loadObject(c.blockElement(c.scalar(in[3]), t, i), t.component(), natural(t.component()))...)
		}
		return v, true
	case spirv.OpSubgroupBlockWriteINTEL:
		t := c.typeOf(in[2])
		for i, r := range c.value(in[2]) {
			c.storeObject(c.blockElement(c.target(in[1]), t, i), t.component(), value{r}, natural(t.component()))
		}
		return nil, true
	}
	return c.ballot(in)
}

func (c *compiler) subLane() reg     { return c.builtIn(spirv.BuiltInSubgroupLocalInvocationId)[0] }
func (c *compiler) maxSubGroup() reg { return c.builtIn(spirv.BuiltInSubgroupMaxSize)[0] }

func (c *compiler) firstActive() reg {
	return c.reduce(reduction{op: alu.IntegerFunction(spirv.StdUMin, 32), bits: 32, scope: subGroup}, c.subLane())
}

// sourceLane gives the lane that a shuffle reads.
func (c *compiler) sourceLane(op spirv.Op, ids []spirv.ID) reg {
	own, operand := c.subLane(), c.scalar(ids[0])
	switch op {
	case spirv.OpGroupNonUniformShuffleXor, spirv.OpSubgroupShuffleXorINTEL:
		return c.integer(spirv.OpBitwiseXor, 32, own, operand)
	case spirv.OpGroupNonUniformShuffleUp, spirv.OpSubgroupShuffleUpINTEL:
		return c.integer(spirv.OpISub, 32, own, operand)
	case spirv.OpGroupNonUniformShuffleDown, spirv.OpSubgroupShuffleDownINTEL:
		return c.integer(spirv.OpIAdd, 32, own, operand)
	case spirv.OpGroupNonUniformRotateKHR:
		cluster := c.maxSubGroup()
		if len(ids) > 1 {
			cluster = c.scalar(ids[1])
		}
		start := c.integer(spirv.OpISub, 32, own, c.integer(spirv.OpUMod, 32, own, cluster))
		return c.integer(spirv.OpIAdd, 32, start, c.integer(spirv.OpSMod, 32, c.integer(spirv.OpIAdd, 32, own, operand), cluster))
	}
	return operand
}

// shuffleAcross reads the lanes of one value followed by those of another.
func (c *compiler) shuffleAcross(low, high value, source reg) value {
	isLow := c.test(spirv.OpULessThan, source, c.maxSubGroup())
	low, high = c.permute(subGroup, low, source), c.permute(subGroup, high, c.integer(spirv.OpISub, 32, source, c.maxSubGroup()))
	for i := range low {
		low[i] = c.choose(isLow, low[i], high[i])
	}
	return low
}

// blockElement gives the address of a work-item's component in a block of memory.
func (c *compiler) blockElement(pointer reg, t *dataType, component int) reg {
	row := c.integer(spirv.OpIMul, 32, c.maxSubGroup(), c.constant(uint64(component)))
	return c.advance(pointer, c.integer(spirv.OpIAdd, 32, row, c.subLane()), 32, t.component().size)
}

func (c *compiler) ballot(in spirv.Instruction) (value, bool) {
	bitAt := func(ballot spirv.ID, lane reg) value {
		return value{c.resize(c.integer(spirv.OpShiftRightLogical, 64, c.ballotBits(ballot), lane), 64, 1)}
	}
	count := func(std spirv.Std, bits reg) reg { return c.apply(alu.IntegerFunction(std, 64), 32, bits) }
	switch in.Op() {
	case spirv.OpGroupNonUniformBallot:
		own := c.integer(spirv.OpShiftLeftLogical, 64, c.scalar(in[4]), c.subLane())
		return c.ballotVector(c.reduce(reduction{op: alu.Integer(spirv.OpBitwiseOr, 64), bits: 64, scope: subGroup}, own)), true
	case spirv.OpGroupNonUniformInverseBallot:
		return bitAt(in[4], c.subLane()), true
	case spirv.OpGroupNonUniformBallotBitExtract:
		return bitAt(in[4], c.scalar(in[5])), true
	case spirv.OpGroupNonUniformBallotBitCount:
		bits := c.ballotBits(in[5])
		switch spirv.GroupOperation(in[4]) {
		case spirv.GroupOperationInclusiveScan:
			bits = c.integer(spirv.OpBitwiseAnd, 64, bits, c.laneMask(spirv.BuiltInSubgroupLeMask))
		case spirv.GroupOperationExclusiveScan:
			bits = c.integer(spirv.OpBitwiseAnd, 64, bits, c.laneMask(spirv.BuiltInSubgroupLtMask))
		}
		return value{count(spirv.StdPopcount, bits)}, true
	case spirv.OpGroupNonUniformBallotFindLSB:
		return value{count(spirv.StdCtz, c.ballotBits(in[4]))}, true
	case spirv.OpGroupNonUniformBallotFindMSB:
		return value{c.integer(spirv.OpISub, 32, c.constant(63), count(spirv.StdClz, c.ballotBits(in[4])))}, true
	}
	return nil, false
}

// lowBits keeps so many bits of x.
func (c *compiler) lowBits(x, count reg) reg {
	return c.integer(spirv.OpBitFieldUExtract, 64, x, zero, count)
}

// ballotBits gives the bits of a ballot that can stand for work-items.
func (c *compiler) ballotBits(id spirv.ID) reg {
	return c.lowBits(c.regroup(c.value(id)[:2], 32, 64)[0], c.maxSubGroup())
}

func (c *compiler) ballotVector(bits reg) value {
	return append(c.regroup(value{bits}, 64, 32), zero, zero)
}

// laneMask has a bit for each work-item whose number compares so with one's own.
func (c *compiler) laneMask(b spirv.BuiltIn) reg {
	ones := c.constant(^uint64(0))
	below := c.lowBits(ones, c.subLane())
	upTo := c.lowBits(ones, c.integer(spirv.OpIAdd, 32, c.subLane(), c.constant(1)))
	all := c.lowBits(ones, c.builtIn(spirv.BuiltInSubgroupSize)[0])
	switch b {
	case spirv.BuiltInSubgroupLtMask:
		return below
	case spirv.BuiltInSubgroupLeMask:
		return upTo
	case spirv.BuiltInSubgroupGeMask:
		return c.integer(spirv.OpBitwiseXor, 64, all, below)
	case spirv.BuiltInSubgroupGtMask:
		return c.integer(spirv.OpBitwiseXor, 64, all, upTo)
	}
	return c.integer(spirv.OpBitwiseXor, 64, upTo, below)
}
