package race

import "math/bits"

// Nearly all accesses are plain ones to one cell, which a barrier or the work-item's own order separates from those
// before. These loops take such accesses for as long as they stay in the page, and leave all else to the tracker.

// A view has what those loops need of an order, small enough for registers.
type view struct {
	base, fence stamp
	// identity masks the group and the work-item.
	identity stamp
}

func (o *Order) view() view {
	return view{o.base, stamp(o.fence) << timeShift, ^stamp(0)<<o.groupShift | itemMask}
}

// orders is the part of [Order.orders] that needs no clock. The stamp now must not be the [Copier]'s.
func (v view) orders(s, now stamp) bool {
	return s-v.base < v.fence || s == 0 || (s^now)&v.identity == 0
}

// quickly takes accesses from the one at an index on, and gives their number.
func (t *tracker) quickly(from int) (n int) {
	p := t.page
	if t.Kind != Plain || t.Size != 1<<p.shift || t.FirstItem == Copier || p.atomics[0].stamps != nil {
		return 0
	}
	offsets, start := t.Offsets[from:], t.index*pageSize-t.Origin
	if !t.Writes {
		return t.readQuickly(offsets, start)
	}
	n = t.writeQuickly(offsets, start)
	for first, next := 0, 1; next <= n; next++ {
		if next == n || offsets[next] != offsets[next-1]+t.Size { // one copy serves a run of neighbours
			copy(p.data[offsets[first]-start:], t.Data[uint64(from+first)*t.Size:uint64(from+next)*t.Size])
			first = next
		}
	}
	return n
}

// cellAt gives a number beyond any page for an offset that does not start a cell.
func cellAt(offset, shift uint64) uint64 { return bits.RotateLeft64(offset, -int(shift)) }

func (t *tracker) readQuickly(offsets []uint64, start uint64) int {
	p, v, now := t.page, t.view(), t.now
	first, second := &p.reads[0], &p.reads[1]
	for i, offset := range offsets {
		c := cellAt(offset-start, p.shift)
		switch {
		case c >= uint64(len(first.stamps)) || !v.orders(p.writes.at(c), now):
			return i
		case v.orders(first.stamps[c], now):
			first.set(c, now, t.Site)
		case second.stamps == nil:
			return i
		case t.mayDisplace(second.stamps[c]):
			second.set(c, now, t.Site)
		}
		now++
	}
	return len(offsets)
}

func (t *tracker) writeQuickly(offsets []uint64, start uint64) int {
	p, v, now := t.page, t.view(), t.now
	for i, offset := range offsets {
		c := cellAt(offset-start, p.shift)
		if c >= uint64(len(p.writes.stamps)) || p.writes.stamps[c].kind() >= agreed ||
			!v.orders(p.writes.stamps[c], now) || !v.orders(p.reads[0].at(c), now) || !v.orders(p.reads[1].at(c), now) {
			return i
		}
		p.writes.set(c, now, t.Site)
		now++
	}
	return len(offsets)
}
