package machine

import (
	"cmp"
	"slices"
)

// A crowd is the lanes that wait to run a block.
type crowd struct {
	block *block
	lanes laneSet
}

// A queue has its earliest block last.
type queue []crowd

func (q *queue) add(b *block, lanes *laneSet) *crowd {
	i, found := slices.BinarySearchFunc(*q, b, func(c crowd, b *block) int { return cmp.Compare(b.index, c.block.index) })
	if !found {
		*q = slices.Insert(*q, i, crowd{block: b})
	}
	(*q)[i].lanes.join(lanes)
	return &(*q)[i]
}

func (q *queue) pop() *crowd {
	last := &(*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// schedule is where a group's work-items are.
type schedule struct {
	// Parked lanes wait at a meeting, and those asleep have spun long enough to let the others run.
	ready, parked, asleep queue
	live                  int
	// polling grows with each look at what another work-item may change, and wakings counts rounds of sleep.
	polling, wakings int
	hasSlept         bool
}

// A look that changes nothing counts for many, since it is the sign of a spin.
const (
	fruitfulPoll  = 1
	fruitlessPoll = 128
	patience      = 16 * fruitlessPoll
	// A group passes its turn after this many rounds of sleep in which none of its work-items ends.
	wakingsInTurn = 16
)

// execute runs the group to its end, or to an error.
func (g *group) execute() {
	everyone := setOf(span{0, g.size})
	g.schedule = schedule{ready: g.ready[:0], parked: g.parked[:0], asleep: g.asleep[:0], live: g.size}
	g.activate(&everyone)
	for b := g.blocks[0]; b != nil; {
		if b = g.step(b); g.err != nil {
			return
		} else if b == nil {
			b = g.pick()
		}
	}
}

// step runs a block, and gives the next if the same lanes run that.
func (g *group) step(b *block) *block {
	if b.meeting != nil && !g.meet(b) {
		return nil
	}
	if g.runAll(b.code); g.err != nil || b.endsLoop && g.rests(b) {
		return nil
	}
	g.site = b.site
	g.mustBeSet(b.selector, "decides a branch")
	if selector := &g.registers[b.selector]; selector.isUniform {
		return g.take(&b.exits[b.exitFor(selector.one[0])])
	}
	return g.split(b)
}

func (g *group) runAll(code []instruction) {
	for i := 0; i < len(code) && g.err == nil; i++ {
		g.site = code[i].site
		code[i].run(g, &code[i])
	}
}

func (b *block) exitFor(selector uint64) int {
	if b.cases != nil {
		return b.cases[selector]
	}
	return int(selector)
}

// take sends the active lanes through an exit. It gives the target if they can go on there at once.
func (g *group) take(e *exit) *block {
	g.runAll(e.moves)
	switch {
	case e.target == nil:
		g.live, g.wakings = g.live-g.count, 0
	case len(g.ready) == 0 || e.target.index < g.ready[len(g.ready)-1].block.index:
		return e.target
	default:
		g.ready.add(e.target, &g.active)
	}
	return nil
}

// split sends each active lane through the exit that it selects.
func (g *group) split(b *block) *block {
	ways := slices.Grow(g.ways[:0], len(b.exits))[:len(b.exits)]
	clear(ways)
	g.ways = ways
	selector := g.column(b.selector)
	if b.cases != nil {
		for lane := range g.lanes() {
			ways[b.cases[selector[lane]]].add(lane)
		}
	} else {
		for i := g.hull.from / 64; i*64 < g.hull.to; i++ {
			ways[1][i] = packBits(selector[i*64:min(i*64+64, g.hull.to)]) & g.active[i]
		}
		ways[0] = g.active.without(&ways[1])
	}
	if i := slices.Index(ways, g.active); i >= 0 {
		return g.take(&b.exits[i])
	}
	for i := range ways {
		if !ways[i].isEmpty() {
			g.activate(&ways[i])
			if next := g.take(&b.exits[i]); next != nil {
				g.ready.add(next, &ways[i])
			}
		}
	}
	return nil
}

func packBits(truths []uint64) (word uint64) {
	for _, truth := range slices.Backward(truths) {
		word = word<<1 | truth&1
	}
	return word
}

// rests is called at the end of each iteration. It reports whether the active lanes stop there.
func (g *group) rests(b *block) bool {
	if g.turns.stopped.Load() {
		g.err = errStopped
		return true
	}
	if g.polling < patience && (g.polling < fruitlessPoll || !g.hasSlept || g.isWhole) {
		return false
	}
	g.polling, g.hasSlept = 0, g.hasSlept || !g.isWhole
	g.asleep.add(b.exits[0].target, &g.active)
	return true
}

// pick activates the lanes that run next, and gives their block. It gives nil at the group's end.
func (g *group) pick() *block {
	if len(g.ready) == 0 && len(g.asleep) > 0 {
		g.ready, g.asleep = g.asleep, g.ready
		if g.wakings++; g.wakings >= wakingsInTurn && g.hasTurn {
			g.passTurn()
		}
	}
	if len(g.ready) == 0 && len(g.parked) > 0 {
		g.giveUpMeeting()
	}
	if len(g.ready) == 0 || g.err != nil {
		return nil
	}
	next := g.ready.pop()
	g.activate(&next.lanes)
	return next.block
}
