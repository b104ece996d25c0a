package race

// Work-items may write one value to one place in any order. The first keeps the cell's write stamp. The others are
// recorded as readers, so that a write of another value still races with them.

// A cell names a cell by its first byte.
type cell struct {
	page   *page
	offset uint64
}

// An agreement holds the work-items of a group that wrote what a cell already held. It makes no difference to them
// which write they read, nor to the rest of the group after a barrier.
type agreement struct {
	cell  cell
	with  stamp
	since stamp
	items [Copier/64 + 1]uint64
}

func (t *tracker) cell(c uint64) cell { return cell{t.page, c << t.page.shift} }

func (t *tracker) agree(c uint64) {
	t.page.writes.stamps[c] |= stamp(agreed) << itemBits
	a, last := t.lastAgreement, t.page.writes.at(c)
	if a == nil || a.cell != t.cell(c) {
		a = t.agreements[t.cell(c)]
	}
	if a == nil || a.with != last {
		if t.agreements == nil {
			t.agreements = map[cell]*agreement{}
		}
		a = &agreement{cell: t.cell(c), with: last, since: t.now}
		t.agreements[t.cell(c)] = a
	}
	t.lastAgreement = a
	a.items[t.now.item()/64] |= 1 << (t.now.item() % 64)
	t.share(c, &t.page.reads)
}

func (t *tracker) hasAgreed(c uint64) bool {
	// The cell may be part of a wider one that was agreed on.
	for width := uint64(1); width <= 1<<widestCell; width *= 2 {
		a, item := t.agreements[cell{t.page, t.cell(c).offset &^ (width - 1)}], t.now.item()
		if a != nil && a.with == t.page.writes.at(c) {
			return a.items[item/64]>>(item%64)&1 != 0 || t.orders(a.since)
		}
	}
	return false
}
