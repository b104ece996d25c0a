package machine

import (
	"slices"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/sim/internal/race"
	"github.com/oclcc/oclcc/spirv"
)

// A chunk is some bytes, with the bits of them that are set. Set is nil if all are.
type chunk struct{ data, set []byte }

// isUnset reports whether no bit of a range has a value.
func (c chunk) isUnset(s span) bool {
	return c.set != nil && s.from < s.to && s.to <= len(c.set) && slices.Max(c.set[s.from:s.to]) == 0
}

// read gives the bytes at a pointer, or false if there are none.
func (g *group) read(lane int, pointer, size uint64) (chunk, bool) {
	return g.readAligned(lane, pointer, access{size: size, align: 1})
}

// readAligned takes a lane or [race.Copier].
func (g *group) readAligned(who int, pointer uint64, a access) (c chunk, ok bool) {
	r, offset := g.resolve(who%race.Copier, pointer, a)
	if r == nil {
		return c, false
	}
	g.trackOne(who, r, offset, a, nil)
	if c.data = r.data[offset:][:a.size]; r.set != nil && g.checks(fault.Unset) {
		c.set = r.set[offset:][:a.size]
	}
	return c, true
}

func (g *group) write(lane int, pointer uint64, data []byte) {
	if r, offset := g.resolve(lane, pointer, access{size: uint64(len(data)), align: 1, writes: true}); r != nil {
		g.put(lane, r, offset, chunk{data: data})
	}
}

func (g *group) put(who int, r *region, offset uint64, c chunk) {
	if g.trackOne(who, r, offset, access{size: uint64(len(c.data)), writes: true}, c.data); r.shadow == nil {
		copy(r.data[offset:], c.data)
	}
	switch {
	case r.set == nil || g.err != nil:
	case c.set == nil:
		memory.Repeat(r.set[offset:][:len(c.data)], 0xff)
	default:
		copy(r.set[offset:], c.set)
	}
}

// fields gives the ranges of a struct that hold scalars and vectors. It leaves out arrays, which may be partly used, and
// which stand for padding and for unions.
func fields(m member) (all []span) {
	if m.op() != spirv.OpTypeStruct {
		return nil
	}
	for _, part := range m.members {
		if part.offset += m.offset; !part.isAggregate() {
			all = append(all, span{part.offset, part.offset + part.usedSize()})
		}
		all = append(all, fields(part)...)
	}
	return all
}

// copyMemory takes the type of what is copied, and the alignment of both pointers.
func (c *compiler) copyMemory(to, from, size reg, t *dataType, align uint64) {
	needed := fields(member{dataType: t})
	c.emit(0, value{to, from, size}, func(g *group, in *instruction) {
		for _, r := range in.in {
			g.mustBeSet(r, usedAsAddress)
		}
		for lane := range g.lanes() {
			if size := g.at(in.in[2], lane); size > 0 {
				g.copyBytes(lane, g.at(in.in[0], lane), g.at(in.in[1], lane), access{size: size, align: align}, needed)
			}
		}
	})
}

// copyBytes must not give the host any of the needed ranges wholly unset.
func (g *group) copyBytes(who int, to, from uint64, a access, needed []span) {
	c, ok := g.readAligned(who, from, a)
	if !ok {
		return
	}
	a.writes = true
	if r, offset := g.resolve(who%race.Copier, to, a); r != nil {
		if r.isGlobal() && slices.ContainsFunc(needed, c.isUnset) {
			g.failUnset(who%race.Copier, 0, storedForHost)
		}
		g.put(who, r, offset, c)
	}
}

// An asyncCopy is made at once, but counts as under way until its event is waited for.
type asyncCopy struct {
	event     uint64
	site      site
	isAwaited bool
}

func (c *compiler) asyncCopy(in spirv.Instruction) value {
	operands, destination := c.values(in[4:]), c.typeOf(in[4])
	c.target(in[4])
	c.meet(c.scope(in[3]), "asynchronous copy", operands...)
	size := uint64(destination.element.size)
	return c.emit(1, operands, func(g *group, in *instruction) {
		argument := func(i int) uint64 { return g.at(in.in[i], g.hull.from) }
		to, from, count, event := argument(0), argument(1), argument(2), argument(4)
		if event == 0 {
			event = uint64(len(g.copies) + 1)
		}
		g.copies = append(g.copies, asyncCopy{event: event, site: g.site})
		for i := range g.orders {
			g.orders[i].StartCopy()
		}
		// The stride is on the side of global memory.
		toStep, fromStep := size*argument(3), size
		if destination.space == spirv.StorageClassWorkgroup {
			toStep, fromStep = fromStep, toStep
		}
		for i := uint64(0); i < count && g.err == nil && !g.turns.stopped.Load(); i++ {
			g.copyBytes(race.Copier, to+i*toStep, from+i*fromStep, access{size: size, align: 1}, []span{{0, int(size)}})
		}
		if g.setAll(in.out[0], event); !g.checks(fault.AsyncCopy) {
			g.await(event)
		}
	})
}

func (c *compiler) waitEvents(in spirv.Instruction) {
	const eventSize = 8
	c.meet(c.scope(in[1]), "wait", c.scalar(in[2]))
	c.emit(0, c.values(in[2:4]), func(g *group, in *instruction) {
		for i := range g.at(in.in[0], g.hull.from) {
			event, ok := g.read(g.hull.from, g.at(in.in[1], g.hull.from)+i*eventSize, eventSize)
			if !ok {
				return
			}
			if event.isUnset(span{0, eventSize}) {
				g.failUnset(g.hull.from, 0, "is waited for as an event")
			}
			g.await(peek(event.data))
		}
	})
}

func (g *group) await(event uint64) {
	// An event has the number of the first copy that it stands for.
	for number := event - 1; number < uint64(len(g.copies)); number++ {
		if g.copies[number].event == event {
			g.copies[number].isAwaited = true
			for i := range g.orders {
				g.orders[i].AwaitCopy(int(number))
			}
		}
	}
}

func (g *group) checkCopiesAwaited() {
	for _, c := range g.copies {
		if !c.isAwaited {
			g.site = c.site
			g.fail(fault.AsyncCopy, 0, "the kernel ends without waiting for this asynchronous copy")
		}
	}
}
