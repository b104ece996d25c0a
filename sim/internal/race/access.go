package race

import "bytes"

// Kind says how far an access is atomic.
type Kind uint8

// The kinds. A volatile access does not race with an atomic one, since OpenCL C 1.2 has no other atomic load or store.
const (
	Plain Kind = iota
	Volatile
	Atomic
	// AtomicInGroup has a scope that reaches no other group.
	AtomicInGroup
	// agreed is added to the kind of a write of a value that other work-items have written too.
	agreed
)

// An Access is one instruction's access, by work-items with consecutive numbers, or all by the [Copier].
type Access struct {
	FirstItem int
	// Offsets are from Origin, which is an offset in the shadow's buffer.
	Offsets      []uint64
	Origin, Size uint64
	Kind         Kind
	Writes       bool
	// Data has Size bytes for each work-item, unless the access is a read or atomic. [Order.Track] stores them, so
	// that no other group comes between the check and the store.
	Data []byte
	Site int32
}

// A Race is a work-item's access, and an earlier one that is not ordered before it.
type Race struct {
	Item int
	// Offset is in the shadow's buffer.
	Offset                uint64
	OtherGroup, OtherItem int
	OtherWrites           bool
	// OtherSite is known only to a [Traced] shadow.
	OtherSite int32
}

// A tracker follows an access through one page after another.
type tracker struct {
	*Order
	*Access
	shadow *Shadow
	page   *page
	index  uint64 // of the page
	// now is the stamp of the current access, and step leads to that of the next.
	now, step stamp
	view      view
	race      *Race
}

// Track records an access, and returns the first race that it has a part in, or nil.
func (o *Order) Track(s *Shadow, a *Access) *Race {
	t := tracker{Order: o, Access: a, shadow: s}
	t.start()
	for i := 0; i < len(a.Offsets) && t.race == nil; {
		t.enter(a.Origin+a.Offsets[i], a.Size)
		n := t.quickly(i)
		if n == 0 {
			t.carefully(i)
			n = 1
		}
		i, t.now = i+n, t.now+stamp(n)*t.step
	}
	if t.page != nil {
		t.page.Unlock()
	}
	return t.race
}

func (t *tracker) start() {
	t.accessed, t.isStale, t.now = true, t.isStale || t.Kind < Atomic, t.stamp(t.FirstItem, t.Kind)
	if t.view = t.viewFrom(t.now); t.FirstItem != Copier {
		t.step = 1
	}
}

// carefully takes one work-item's access, whatever it is.
func (t *tracker) carefully(i int) {
	for done := uint64(0); done < t.Size && t.race == nil; {
		offset := t.Origin + t.Offsets[i] + done
		size := min(t.Size-done, pageSize-offset%pageSize)
		t.enter(offset, size)
		t.visit(offset%pageSize, size, uint64(i)*t.Size+done)
		done += size
	}
}

// enter locks the page of a range, and fits its cells to the range.
func (t *tracker) enter(offset, size uint64) {
	if index := offset >> pageBits; t.page == nil || index != t.index {
		if t.page != nil {
			t.page.Unlock()
		}
		t.page, t.index = t.shadow.page(index), index
		if t.page.Lock(); t.Writes {
			t.shadow.save(t.page, index)
		}
	}
	if (offset|size)&(1<<t.page.shift-1) != 0 {
		t.page.narrow(offset | size)
	}
}

// visit takes a range of the page, whose data starts at from.
func (t *tracker) visit(offset, size, from uint64) {
	p := t.page
	for c := offset >> p.shift; c < (offset+size)>>p.shift && t.race == nil; c++ {
		switch {
		case !t.Writes:
			t.check(c, &p.writes, &p.atomics[0], &p.atomics[1])
			t.share(c, &p.reads)
		case t.Data == nil:
			t.check(c, &p.writes, &p.reads[0], &p.reads[1], &p.atomics[0], &p.atomics[1])
			t.share(c, &p.atomics)
		default:
			t.write(c, t.Data[from+c<<p.shift-offset:][:1<<p.shift])
		}
	}
}

// orders reports whether an access happens before the current one.
func (t *tracker) orders(s stamp) bool {
	return t.view.orders(s, t.now) || t.ordersOtherwise(s, t.now.item())
}

func (t *tracker) conflicts(s stamp) bool {
	weaker, stronger := min(s.kind()%agreed, t.Kind), max(s.kind()%agreed, t.Kind)
	isAtomic := weaker > Plain && (stronger == Atomic || stronger == AtomicInGroup && t.isOurs(s))
	return !isAtomic && !t.shadow.Tolerant && !t.orders(s)
}

func (t *tracker) check(c uint64, planes ...*plane) {
	for _, pl := range planes {
		s := pl.at(c)
		if s == 0 || !t.conflicts(s) || pl == &t.page.writes && t.Data == nil && t.hasAgreed(c) {
			continue
		}
		isRead := pl == &t.page.reads[0] || pl == &t.page.reads[1]
		t.race = &Race{
			Item: t.now.item(), Offset: t.index*pageSize + c<<t.page.shift,
			OtherGroup: int(s >> t.groupShift), OtherItem: s.item(), OtherWrites: !isRead || t.page.writes.at(c).kind() >= agreed,
		}
		if pl.sites != nil {
			t.race.OtherSite = pl.sites[c]
		}
		return
	}
}

func (t *tracker) write(c uint64, data []byte) {
	p := t.page
	held := p.data[c<<p.shift:][:len(data)]
	if last := p.writes.at(c); (last.kind() >= agreed || t.conflicts(last)) && bytes.Equal(held, data) {
		t.agree(c)
		return
	}
	if t.check(c, &p.writes, &p.reads[0], &p.reads[1], &p.atomics[0], &p.atomics[1]); t.race == nil {
		t.put(c, &p.writes)
		copy(held, data)
	}
}

// share records an access beside others of its sort.
func (t *tracker) share(c uint64, pair *[2]plane) {
	if t.view.orders(pair[0].at(c), t.now) {
		t.put(c, &pair[0])
	} else if t.view.mayDisplace(pair[1].at(c)) {
		t.put(c, &pair[1])
	}
}

func (t *tracker) put(c uint64, pl *plane) {
	if pl.stamps == nil {
		t.shadow.allocate(t.page, pl)
	}
	pl.set(c, t.now, t.Site)
}
