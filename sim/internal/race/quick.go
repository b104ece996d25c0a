package race

import (
	"math/bits"

	"github.com/oclcc/oclcc/sim/internal/memory"
)

// Nearly all accesses are separated from those before by a barrier, a wait or the work-item's own order.
// These loops take such accesses for as long as they stay in the page, and leave all else to the tracker.

// A view has what those loops need of an order, small enough for registers.
type view struct {
	// From base on, stamps are from before the last barrier for a length of fence, and of this group for a length of group.
	base, fence, group stamp
	// Those from copies on, for a length of settled, are of copies that have been waited for.
	copies, settled stamp
	// identity masks the group and the work-item, and for a copy also its number.
	identity stamp
}

func (o *Order) viewFrom(now stamp) view {
	v := view{base: o.base, group: 1 << o.groupShift, fence: stamp(o.fence) << timeShift, settled: stamp(o.settled) << timeShift, identity: ^stamp(0)}
	if v.copies = o.base + v.group - v.settled; now.item() != Copier {
		v.identity = v.identity<<o.groupShift | itemMask
	}
	return v
}

// orders is the part of [tracker.orders] that needs no clock.
func (v *view) orders(s, now stamp) bool {
	return s == 0 || s-v.base < v.fence || (s^now)&v.identity == 0 || s-v.copies < v.settled
}

// mayDisplace leaves the second of a pair with another group, since no barrier can order that.
func (v *view) mayDisplace(second stamp) bool { return second-v.base < v.group || second == 0 }

func (v *view) ordersBoth(pair *[2]plane, cell uint64, now stamp) bool {
	return v.orders(pair[0].at(cell), now) && v.orders(pair[1].at(cell), now)
}

// outOfScope reports whether the scope of this atomic write, or of an earlier one, does not reach the other.
func (t *tracker) outOfScope(s stamp) bool {
	return s != 0 && !t.isOurs(s) && (s.kind() != Atomic || t.Kind != Atomic)
}

// quickly takes accesses from the one at an index on, and gives their number.
func (t *tracker) quickly(from int) (n int) {
	p := t.page
	offsets, start := t.Offsets[from:], t.index*pageSize-t.Origin
	if t.Data == nil {
		own, other := &p.reads, &p.atomics
		if t.Writes {
			own, other = other, own
		}
		// An access that gets only some of its cells here comes to no harm by getting them again.
		for cell := uint64(0); cell < t.Size && len(offsets) > 0; cell += 1 << p.shift {
			offsets = offsets[:t.shareQuickly(offsets, start-cell, own, other)]
		}
		return len(offsets)
	}
	n = t.writeQuickly(offsets, start)
	for i, bytes := range memory.Runs(t.Size, offsets[:n], offsets[:n]) {
		copy(p.data[offsets[i]-start:], t.Data[uint64(from+i)*t.Size:][:bytes])
	}
	return n
}

// cellAt gives a number beyond any page for an offset that does not start a cell.
func cellAt(offset, shift uint64) uint64 { return bits.RotateLeft64(offset, -int(shift)) }

// shareQuickly takes one cell of each read, or atomic write. Each sort has a pair of planes, and may conflict with the
// other's.
func (t *tracker) shareQuickly(offsets []uint64, start uint64, own, other *[2]plane) int {
	p, v, now, first, second := t.page, &t.view, t.now, &own[0], &own[1]
	meetsAtomics := t.Writes || other[0].stamps != nil
	for i, offset := range offsets {
		switch c := cellAt(offset-start, p.shift); {
		case c >= uint64(len(first.stamps)) || !v.orders(p.writes.at(c), now) || meetsAtomics && t.mayConflict(own, other, c, now):
			return i
		case v.orders(first.stamps[c], now):
			first.set(c, now, t.Site)
		case c >= uint64(len(second.stamps)):
			return i
		case v.mayDisplace(second.stamps[c]):
			second.set(c, now, t.Site)
		}
		now += t.step
	}
	return len(offsets)
}

func (t *tracker) mayConflict(own, other *[2]plane, cell uint64, now stamp) bool {
	return !t.view.ordersBoth(other, cell, now) || t.Writes && (t.outOfScope(own[0].at(cell)) || t.outOfScope(own[1].at(cell)))
}

// writeQuickly may stop within an access. That does the tracker no harm, since its own stamp never conflicts.
func (t *tracker) writeQuickly(offsets []uint64, start uint64) int {
	p, v, now := t.page, &t.view, t.now
	shift, cells, hasReads, hasAtomics := p.shift, t.Size>>p.shift, p.reads[0].stamps != nil, p.atomics[0].stamps != nil
	for i, offset := range offsets {
		for c, left := cellAt(offset-start, shift), cells; left > 0; c, left = c+1, left-1 {
			if c >= uint64(len(p.writes.stamps)) || p.writes.stamps[c].kind() >= agreed || !v.orders(p.writes.stamps[c], now) ||
				hasReads && !v.ordersBoth(&p.reads, c, now) || hasAtomics && !v.ordersBoth(&p.atomics, c, now) {
				return i
			}
			p.writes.set(c, now, t.Site)
		}
		now += t.step
	}
	return len(offsets)
}
