package machine

import (
	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

// read gives the bytes at a pointer, or false if there are none.
func (g *group) read(lane int, pointer, size uint64) (chunk, bool) {
	a := access{size: size, align: 1}
	r, offset := g.resolve(lane, pointer, a)
	if r == nil {
		return chunk{}, false
	}
	g.trackOne(lane, r, offset, a, nil)
	return g.chunkAt(r, offset, size), true
}

func (g *group) write(lane int, pointer uint64, data []byte) {
	a := access{size: uint64(len(data)), align: 1, writes: true}
	if r, offset := g.resolve(lane, pointer, a); r != nil {
		g.put(g.batchOfOne(r, lane, offset), a, data)
	}
}

// put stores the bytes of one lane after another, which count as set.
func (g *group) put(b batch, a access, packed []byte) {
	if b.shadow != nil {
		g.track(b, a, 0, packed)
	}
	for i := 0; b.shadow == nil && i < len(b.offsets); i++ {
		copy(b.data[b.offsets[i]:][:a.size], packed[uint64(i)*a.size:])
	}
	g.markSet(b, a.size)
}

func (g *group) markSet(b batch, size uint64) {
	if b.set == nil || g.err != nil {
		return
	}
	for i, n := range memory.Runs(size, b.offsets, b.offsets) {
		memory.Repeat(b.set[b.offsets[i]:][:n], 0xff)
	}
}

// copyMemory takes the type of what is copied, and the alignment of both pointers.
func (c *compiler) copyMemory(to, from, size reg, t *dataType, align uint64) {
	var needed []span
	if t.isAggregate() { // a pointer to bytes says nothing of what they are
		needed = c.neededOf(t)
	}
	c.emit(0, value{to, from, size}, func(g *group, in *instruction) {
		for _, r := range in.in {
			g.mustBeSet(r, usedAsAddress)
		}
		to, from, sizes := g.column(in.in[0]), g.column(in.in[1]), &g.registers[in.in[2]]
		for _, s := range g.spans {
			for s.from < s.to && g.err == nil {
				a, end := access{size: g.at(in.in[2], s.from), align: align}, s.from+1
				if sizes.isUniform {
					end = s.to
				}
				s.from += g.copySome(s.from, to[s.from:end], from[s.from:end], a, needed)
			}
		}
	})
}

// A step of a copy takes at most so many elements, and more than one only within so many bytes.
const copiesAtOnce, bytesAtOnce = 64, 16 << 10

// copySome takes pointers as [group.nextBatch] does, and gives the number that it has dealt with. It must not give the
// host any of the needed ranges wholly unset.
func (g *group) copySome(who int, targets, sources []uint64, read access, needed []span) int {
	if read.size == 0 {
		return len(sources)
	}
	sources = sources[:min(uint64(len(sources)), copiesAtOnce, max(bytesAtOnce/read.size, 1))]
	from := g.nextBatch(who, sources, g.copyOffsets[0][:], read)
	if from.region == nil {
		return 1
	}
	write := access{size: read.size, align: read.align, writes: true}
	to := g.nextBatch(who, targets[:len(from.offsets)], g.copyOffsets[1][:], write)
	if from.offsets = from.offsets[:len(to.offsets)]; to.region == nil {
		return 1
	}
	if from.shadow != nil {
		g.track(from, read, 0, nil)
	}
	mayBeUnset := from.set != nil && g.checks(fault.Unset)
	if mayBeUnset && to.isGlobal() {
		g.checkCopiedForHost(to, from, write, needed)
	}
	if to.shadow == nil {
		copyEach(to.data, from.data, to.offsets, from.offsets, read.size)
	} else {
		packed := g.room(len(from.offsets) * int(read.size))
		for i, n := range memory.Runs(read.size, from.offsets, from.offsets) {
			copy(packed[uint64(i)*read.size:], from.data[from.offsets[i]:][:n])
		}
		g.track(to, write, 0, packed)
	}
	if !mayBeUnset {
		g.markSet(to, read.size)
	} else if to.set != nil && g.err == nil {
		copyEach(to.set, from.set, to.offsets, from.offsets, read.size)
	}
	return len(to.offsets)
}

func copyEach(to, from []byte, toOffsets, fromOffsets []uint64, size uint64) {
	for i, n := range memory.Runs(size, toOffsets, fromOffsets) {
		copy(to[toOffsets[i]:], from[fromOffsets[i]:][:n])
	}
}
