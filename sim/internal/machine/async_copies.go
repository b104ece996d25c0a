package machine

import (
	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/race"
	"github.com/oclcc/oclcc/spirv"
)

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
	a, needed := access{size: size, align: uint64(destination.element.align)}, c.neededOf(destination.element)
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
		for count > 0 && g.err == nil && !g.turns.stopped.Load() {
			var pointers [2][copiesAtOnce]uint64
			n := min(count, copiesAtOnce)
			for i := range n {
				pointers[0][i], pointers[1][i] = to+i*toStep, from+i*fromStep
			}
			n = uint64(g.copySome(race.Copier, pointers[0][:n], pointers[1][:n], a, needed))
			to, from, count = to+n*toStep, from+n*fromStep, count-n
		}
		if g.setAll(in.out[0], event); !g.checks(fault.AsyncCopy) {
			g.await(event)
		}
	})
}

func (c *compiler) waitEvents(in spirv.Instruction) {
	const eventSize, what = 8, "wait"
	scope, read := c.scope(in[1]), newTransfer(eventSize, 1, access{align: 1})
	c.meet(scope, what, c.scalar(in[2]))
	// The two results are room for one event's address, and for the event.
	c.emit(2, c.values(in[2:4]), func(g *group, in *instruction) {
		load := instruction{in: in.out[:1], out: in.out[1:]}
		for i := range g.at(in.in[0], g.hull.from) {
			addresses, list := g.output(in.out[0]), g.column(in.in[1])
			for lane := g.hull.from; lane < g.hull.to; lane++ {
				addresses[lane] = list[lane] + i*eventSize
			}
			if g.load(&load, read); g.err != nil || g.turns.stopped.Load() {
				return
			}
			g.mustAgree(scope, what, in.out[1])
			g.await(g.at(in.out[1], g.hull.from))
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
