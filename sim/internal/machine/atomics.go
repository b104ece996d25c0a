package machine

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/oclcc/oclcc/sim/internal/alu"
	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/sim/internal/race"
	"github.com/oclcc/oclcc/spirv"
)

// The operands of every atomic instruction, once compiled.
const (
	atomicPointer = iota
	atomicScope
	atomicSemantics
	atomicValue
	// These two are those of a compare and exchange.
	atomicExpected
	atomicFailureSemantics
)

// An atomicOp replaces what memory holds, a, with the result of its loop on that, the value b and the expected value c.
type atomicOp struct {
	access
	update alu.Loop
	// An operation that replaces has a result that does not depend on what was there.
	reads, replaces, compares bool
}

func replace(d, _, b, _ []uint64) { d[0] = b[0] }

func replaceIfEqual(d, a, b, c []uint64) {
	if d[0] = a[0]; a[0] == c[0] {
		d[0] = b[0]
	}
}

func (c *compiler) atomic(in spirv.Instruction) (value, bool) {
	op, ids := in.Op(), in[min(3, len(in)):]
	switch {
	case op == spirv.OpAtomicStore || op == spirv.OpAtomicFlagClear:
		ids = in[1:]
	case op >= spirv.OpAtomicLoad && op <= spirv.OpAtomicXor, op == spirv.OpAtomicFlagTestAndSet,
		op == spirv.OpAtomicFAddEXT, op == spirv.OpAtomicFMinEXT, op == spirv.OpAtomicFMaxEXT:
	default:
		return nil, false
	}
	operands := c.values(ids)
	operands[atomicScope] = c.memoryScope(ids[atomicScope])
	return c.atomicOn(op, c.typeOf(ids[atomicPointer]).element, ids[atomicPointer], operands), true
}

// atomicOn takes the operands in SPIR-V's order.
func (c *compiler) atomicOn(op spirv.Op, t *dataType, pointer spirv.ID, operands value) value {
	operands = append(operands, zero, zero, zero)[:atomicFailureSemantics+1]
	a := &atomicOp{access: access{uint64(t.size), uint64(t.size), op != spirv.OpAtomicLoad, race.Atomic}, reads: true}
	switch op {
	case spirv.OpAtomicLoad:
		a.update = alu.Copy().Loop
	case spirv.OpAtomicStore, spirv.OpAtomicFlagClear, spirv.OpAtomicExchange:
		a.update, a.replaces, a.reads = replace, true, op == spirv.OpAtomicExchange
	case spirv.OpAtomicFlagTestAndSet:
		a.update, a.replaces, operands[atomicValue] = replace, true, c.constant(1)
	case spirv.OpAtomicCompareExchange, spirv.OpAtomicCompareExchangeWeak:
		a.update, a.compares = replaceIfEqual, true
		operands = slices.Concat(operands[:atomicValue], operands[atomicValue+1:], operands[atomicValue:atomicValue+1])
	case spirv.OpAtomicIIncrement:
		op, operands[atomicValue] = spirv.OpAtomicIAdd, c.constant(1)
	case spirv.OpAtomicIDecrement:
		op, operands[atomicValue] = spirv.OpAtomicIAdd, c.constant(number.Width(t.bits).Mask())
	case spirv.OpAtomicISub:
		op, operands[atomicValue] = spirv.OpAtomicIAdd, c.integer(spirv.OpSNegate, t.bits, operands[atomicValue])
	}
	// The Khronos translator gives OpenCL C 1.2's atomics the scope of the group, though they reach the device.
	if scope, ok := c.constants[operands[atomicScope]]; ok && !syncOf(scope, 0).Device && c.isFromOclcc {
		a.kind = race.AtomicInGroup
	}
	if op != spirv.OpAtomicIAdd && op != spirv.OpAtomicFAddEXT && c.typeOf(pointer).space != spirv.StorageClassCrossWorkgroup {
		c.pollsLocalMemory = true
	}
	commutes := a.update == nil && !t.isFloat() && t.bits >= 32
	if a.update == nil {
		a.update = c.atomicUpdate(op, t).Loop
	}
	if a.writes {
		c.target(pointer)
	}
	result := c.emit(1, operands, func(g *group, in *instruction) { g.atomic(in, a) })
	semantics, isConstant := c.constants[operands[atomicSemantics]]
	c.synchronizes = c.synchronizes || !isConstant || syncOf(0, semantics) != syncOf(0, 0)
	if mayBeGlobal(c.typeOf(pointer)) {
		c.updates = append(c.updates, update{op, t.bits, result[0]})
		c.observesOrder = c.observesOrder || !commutes
	}
	if op == spirv.OpAtomicFlagTestAndSet {
		result = value{c.test(spirv.OpINotEqual, result[0], zero)}
	}
	return result
}

func (c *compiler) atomicUpdate(op spirv.Op, t *dataType) alu.Op {
	switch op {
	case spirv.OpAtomicIAdd:
		return operation(spirv.OpIAdd, t)
	case spirv.OpAtomicFAddEXT:
		return operation(spirv.OpFAdd, t)
	case spirv.OpAtomicAnd:
		return operation(spirv.OpBitwiseAnd, t)
	case spirv.OpAtomicOr:
		return operation(spirv.OpBitwiseOr, t)
	case spirv.OpAtomicXor:
		return operation(spirv.OpBitwiseXor, t)
	case spirv.OpAtomicSMin:
		return c.function(spirv.StdSMin, t)
	case spirv.OpAtomicUMin:
		return c.function(spirv.StdUMin, t)
	case spirv.OpAtomicFMinEXT:
		return c.function(spirv.StdFmin, t)
	case spirv.OpAtomicSMax:
		return c.function(spirv.StdSMax, t)
	case spirv.OpAtomicUMax:
		return c.function(spirv.StdUMax, t)
	}
	return c.function(spirv.StdFmax, t)
}

func (g *group) atomic(in *instruction, a *atomicOp) {
	g.mustBeSet(in.in[atomicPointer], usedAsAddress)
	g.mustBeSet(in.in[atomicExpected], "decides an exchange")
	results, changed := g.output(in.out[0]), false
	g.eachBatch(in.in[atomicPointer], a.access, func(b batch) {
		if results[b.first] = 0; b.region == nil || b.isGlobal() && g.takesTurns && !g.takeTurn() {
			return
		}
		if b.shadow != nil {
			g.track(b, a.access, 0, nil)
		}
		for i := 0; i < len(b.offsets) && g.err == nil; i++ {
			results[b.first+i] = g.atomicInLane(in, a, b.first+i, b.region, b.offsets[i])
			changed = changed || results[b.first+i] != g.single[0]
		}
	})
	if changed {
		g.polling += fruitfulPoll
	} else {
		g.polling += fruitlessPoll
	}
}

// atomicInLane gives what memory held, and leaves what it now holds in g.single.
func (g *group) atomicInLane(in *instruction, a *atomicOp, lane int, r *region, offset uint64) uint64 {
	value, expected := g.column(in.in[atomicValue])[lane:], g.column(in.in[atomicExpected])[lane:]
	old := g.modify(r.data[offset:][:a.size], a.update, value, expected, r.isGlobal())
	if r.set != nil || g.registers[in.in[atomicValue]].isTainted {
		g.trackAtomicUnset(in, a, lane, r, offset)
	}
	if g.synchronizes && g.checks(fault.Race) {
		g.synchronize(in, a, lane, race.Object{Address: r.base + offset, Shared: r.isGlobal()}, a.compares && old != expected[0])
	}
	return old
}

// modify is the update itself. Global memory may be in use by other groups, and by the host.
func (g *group) modify(scalar []byte, update alu.Loop, value, expected []uint64, isGlobal bool) uint64 {
	address, old := unsafe.Pointer(&scalar[0]), g.scratch[:1]
	next := func(held uint64) uint64 {
		old[0] = held
		update(g.single[:], old, value, expected)
		return g.single[0]
	}
	switch isShared := isGlobal && memory.Address(scalar)%uint64(len(scalar)) == 0; {
	case isShared && len(scalar) == 4:
		swap((*atomic.Uint32)(address), next)
	case isShared && len(scalar) == 8:
		swap((*atomic.Uint64)(address), next)
	default:
		poke(scalar, next(peek(scalar)))
	}
	return old[0]
}

type atomicCell[T any] interface {
	Load() T
	CompareAndSwap(old, next T) bool
}

func swap[T uint32 | uint64](cell atomicCell[T], next func(uint64) uint64) {
	for {
		old := cell.Load()
		if updated := T(next(uint64(old))); updated == old || cell.CompareAndSwap(old, updated) {
			return
		}
	}
}

func (g *group) trackAtomicUnset(in *instruction, a *atomicOp, lane int, r *region, offset uint64) {
	var set []byte
	mask, held := number.Width(8*a.size).Mask(), uint64(0)
	if r.set != nil {
		set = r.set[offset:][:a.size]
		held = ^peek(set) & mask
	}
	stored := g.unsetBits(in.in[atomicValue])[lane]
	if held|stored == 0 {
		return
	}
	if g.checks(fault.Unset) {
		g.taint(in.out[0], lane, []uint64{held}, g.site)
		if !a.replaces {
			stored |= held
		}
	}
	if !a.writes {
		return
	}
	if poke(set, mask*number.Bool(stored == 0)); stored != 0 && r.isGlobal() {
		origin, _ := g.originOf(in.in[atomicValue])
		g.failStored(lane, origin, r, offset, a.access)
	}
}

// synchronize passes on what releases and acquires make known, in every address space.
func (g *group) synchronize(in *instruction, a *atomicOp, lane int, object race.Object, failed bool) {
	semantics := in.in[atomicSemantics]
	if failed {
		semantics = in.in[atomicFailureSemantics]
	}
	sync := syncOf(g.at(in.in[atomicScope], lane), g.at(semantics, lane))
	for i := range g.orders {
		if a.reads {
			g.orders[i].Observe(lane, object, sync)
		}
		if a.writes && !failed {
			g.orders[i].Publish(lane, object, sync)
		}
	}
}
