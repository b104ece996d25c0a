package machine

import (
	"math/bits"
	"slices"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/sim/internal/race"
	"github.com/oclcc/oclcc/spirv"
)

const usedAsAddress = "decides an address"

// A transfer is an access to a scalar or a vector.
type transfer struct {
	access
	mover
	width int
	// isCopy is set for a store of what was loaded, unchanged.
	isCopy bool
}

func newTransfer(width, count int, a access) *transfer {
	a.size = uint64(width * count)
	return &transfer{access: a, mover: moverOf(width), width: width}
}

// natural gives the access that has no memory operands.
func natural(t *dataType) access { return access{align: uint64(t.align)} }

// accessOf reads an instruction's memory operands, which may override an alignment.
func accessOf(align int, operands spirv.Instruction) access {
	a, mask := access{align: uint64(align)}, spirv.MemoryAccess(operands.Operand(0))
	if mask&spirv.MemoryAccessAligned != 0 {
		a.align = max(uint64(operands[1]), 1)
	}
	if mask&spirv.MemoryAccessVolatile != 0 {
		a.kind = race.Volatile
	}
	return a
}

// eachLeaf calls visit for each scalar or vector in an object, with its address.
func (c *compiler) eachLeaf(pointer reg, t *dataType, a access, visit func(leaf member, pointer reg, a access)) {
	t.leaves(func(leaf member) {
		part := a
		if leaf.offset != 0 {
			part.align = min(a.align, uint64(leaf.offset&-leaf.offset))
		}
		visit(leaf, c.offset(pointer, leaf.offset), part)
	})
}

func (c *compiler) loadObject(pointer reg, t *dataType, a access) value {
	all := make(value, 0, t.registers())
	c.eachLeaf(pointer, t, a, func(leaf member, pointer reg, a access) {
		v := c.load(pointer, leaf.component().size, leaf.scalars, a)
		if leaf.isPointer() {
			v[0] = c.mapPointer(v[0], (*launch).fromHost)
		}
		all = append(all, v...)
	})
	return all
}

func (c *compiler) storeObject(pointer reg, t *dataType, all value, a access) {
	c.eachLeaf(pointer, t, a, func(leaf member, pointer reg, a access) {
		v := all[leaf.first:][:leaf.scalars]
		if leaf.isPointer() {
			v = value{c.mapPointer(v[0], (*launch).toHost)}
		}
		c.store(pointer, leaf.component().size, v, a)
	})
}

func (c *compiler) load(pointer reg, width, count int, a access) value {
	t := newTransfer(width, count, a)
	v := c.emit(count, value{pointer}, func(g *group, in *instruction) { g.load(in, t) })
	c.loaded[v[0]] = t
	return v
}

// justLoaded gives the pointer of a plain load, if nothing has had an effect since.
func (c *compiler) justLoaded(v value) (pointer reg, ok bool) {
	if t := c.loaded[v[0]]; t == nil || t.kind != race.Plain {
		return 0, false
	}
	for _, in := range slices.Backward(c.block.code) {
		if slices.Equal(in.out, v) {
			return in.in[0], true
		} else if !in.pure {
			break
		}
	}
	return 0, false
}

func (c *compiler) store(pointer reg, width int, v value, a access) {
	if len(v) == 4 && v[3] == unset && !c.isFromOclcc {
		v = value{v[0], v[1], v[2], zero} // clang stores three components as four
	}
	a.writes = true
	t := newTransfer(width, len(v), a)
	t.isCopy = c.loaded[v[0]] != nil
	c.emit(0, slices.Concat(value{pointer}, v), func(g *group, in *instruction) { g.store(in, t) })
}

func (g *group) load(in *instruction, t *transfer) {
	if g.mustBeSet(in.in[0], usedAsAddress); t.kind == race.Volatile {
		g.polling += fruitlessPoll
	}
	if pointer := &g.registers[in.in[0]]; pointer.isUniform && g.loadOnce(pointer.one[0], in, t) {
		return
	}
	for _, r := range in.out {
		g.output(r)
	}
	g.eachBatch(in.in[0], t.access, func(b batch) {
		if b.region == nil {
			g.loadInPart(in, t, b.first)
		}
		if b.region == nil || !g.mayLoad(b.region, t) {
			return
		}
		g.trackLoad(b, in, t)
		for i, r := range in.out {
			if in.unused>>i&1 != 0 {
				continue
			}
			t.gather(g.column(r)[b.first:], b.data[i*t.width:], b.offsets)
			if b.set != nil && g.checks(fault.Unset) && !t.allOnes(b.set[i*t.width:], b.offsets) {
				marks := g.scratch[:len(b.offsets)]
				t.gather(marks, b.set[i*t.width:], b.offsets)
				t.invert(marks, marks)
				g.taint(r, b.first, marks, g.site)
			}
		}
	})
}

// trackLoad leaves out the components that the kernel ignores: v.x loads all of v, while others may be writing v.y.
func (g *group) trackLoad(b batch, in *instruction, t *transfer) {
	for used := ^in.unused & (1<<len(in.out) - 1); b.shadow != nil && used != 0; {
		first := bits.TrailingZeros16(used)
		count := bits.TrailingZeros16(^(used >> first))
		g.track(b, access{size: uint64(count * t.width), kind: t.kind}, uint64(first*t.width), nil)
		used &^= 1<<(first+count) - 1
	}
}

// mayLoad makes a volatile load wait for its turn, since it may be meant to see what other groups write.
func (g *group) mayLoad(r *region, t *transfer) bool {
	return t.kind == race.Plain || !r.isGlobal() || g.takeTurn()
}

// invert turns bits that are set into those that are not, and back.
func (t *transfer) invert(to, from []uint64) {
	mask := number.Width(8 * t.width).Mask()
	for i := range to {
		to[i] = ^from[i] & mask
	}
}

// loadOnce serves all lanes with one read, if they share the memory and it is set.
func (g *group) loadOnce(pointer uint64, in *instruction, t *transfer) bool {
	r, offset := g.resolve(g.hull.from, pointer, t.access)
	if r == nil || r.stride != 0 || !g.mayLoad(r, t) {
		return false
	}
	// A shadow keeps two readers, and no write is by both of these.
	if g.trackLoad(g.batchOfOne(r, g.hull.from, offset), in, t); g.count > 1 {
		g.trackLoad(g.batchOfOne(r, g.hull.to-1, offset), in, t)
	}
	for i, result := range in.out {
		if in.unused>>i&1 != 0 {
			continue
		}
		if r.set != nil && g.checks(fault.Unset) && !t.allOnes(r.set[i*t.width:], g.single[:]) {
			return false
		}
		t.gather(g.scratch, r.data[i*t.width:], g.single[:])
		g.setAll(result, g.scratch[0])
	}
	return true
}

func (g *group) store(in *instruction, t *transfer) {
	g.mustBeSet(in.in[0], usedAsAddress)
	g.eachBatch(in.in[0], t.access, func(b batch) {
		values := in.in[1:]
		if b.region == nil {
			g.storeInPart(in, t, b.first)
			return
		}
		if b.isGlobal() {
			g.checkStoredForHost(b, values, t)
		}
		if b.shadow == nil {
			g.scatterAll(values, t, b.first, b.data, b.offsets)
		} else {
			packed, offsets := g.room(len(b.offsets)*int(t.size)), g.scratch[:len(b.offsets)]
			for i := range offsets {
				offsets[i] = uint64(i) * t.size
			}
			g.scatterAll(values, t, b.first, packed, offsets)
			g.track(b, t.access, 0, packed)
		}
		for i := 0; b.set != nil && g.err == nil && i < len(values); i++ {
			marks := g.scratch[:len(b.offsets)]
			t.invert(marks, g.unsetBits(values[i])[b.first:])
			t.scatter(marks, b.set[i*t.width:], b.offsets)
		}
	})
}

// With the check off, loadInPart and storeInPart move those components of a stray vector that are in bounds.

func (g *group) loadInPart(in *instruction, t *transfer, lane int) {
	for i, r := range in.out {
		part, _ := g.read(lane, g.at(in.in[0], lane)+uint64(i*t.width), uint64(t.width))
		g.column(r)[lane] = peek(part.data)
	}
}

func (g *group) storeInPart(in *instruction, t *transfer, lane int) {
	part := g.room(t.width)
	for i := 0; i < len(in.in)-1 && g.err == nil; i++ {
		poke(part, g.at(in.in[1+i], lane))
		g.write(lane, g.at(in.in[0], lane)+uint64(i*t.width), part)
	}
}

func (g *group) scatterAll(values []reg, t *transfer, first int, to []byte, offsets []uint64) {
	for i, r := range values {
		t.scatter(g.column(r)[first:], to[i*t.width:], offsets)
	}
}
