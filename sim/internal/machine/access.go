package machine

import (
	"fmt"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/race"
)

// An access is what an instruction does at each lane's address.
type access struct {
	size, align uint64
	writes      bool
	kind        race.Kind
}

func (a access) String() string {
	verb := "read"
	if a.writes {
		verb = "write"
	}
	if a.kind >= race.Atomic {
		return "atomic " + verb
	}
	return verb
}

// resolve gives the region that a lane's access goes to, and the offset in its data. It gives nil if the access must not
// be made, whether or not that is checked.
func (g *group) resolve(lane int, pointer uint64, a access) (*region, uint64) {
	const nearNull = 1 << 32
	r, offset := g.regionOf(pointer)
	switch {
	case r == nil && pointer+nearNull < 2*nearNull:
		g.fail(fault.Bounds, lane, "%v through a null pointer%s", a, g.nullArguments())
	case r == nil || r.data == nil:
		g.fail(fault.Bounds, lane, "%v at address %#x, which belongs to no allocation", a, pointer)
	case offset > r.size || a.size > r.size-offset:
		g.failAccess(fault.Bounds, lane, r, offset, a, "is out of bounds")
	case a.writes && r.isReadOnly:
		g.failAccess(fault.ReadOnly, lane, r, offset, a, "is to read-only memory")
	default:
		if pointer&(a.align-1) != 0 {
			g.failAccess(fault.Alignment, lane, r, offset, a, fmt.Sprintf("is not aligned to %d bytes", a.align))
		}
		return r, offset + uint64(lane)*r.stride
	}
	return nil, 0
}

func (g *group) failAccess(check fault.Check, lane int, r *region, offset uint64, a access, problem string) bool {
	element, at := int64(r.elementSize), int64(offset)
	details := &fault.Access{
		Name: r.name, Argument: r.argument, ElementSize: element, Length: int64(r.size) / element,
		Index: (at - (at%element+element)%element) / element, Offset: at, Size: int64(a.size), Writes: a.writes,
	}
	failed := g.fail(check, lane, "%v of %s at index %d %s: %v has %s",
		a, plural(details.Size, "byte"), details.Index, problem, r.variable, plural(details.Length, "element"))
	if failed {
		g.fault.Access = details
	}
	return failed
}

// nullArguments ends a message with the arguments that a null pointer may have come from.
func (l *launch) nullArguments() (text string) {
	for i, p := range l.kernel.Parameters {
		if (p.Kind == GlobalParameter || p.Kind == ConstantParameter) && l.hostAddress(i) == 0 {
			text += fmt.Sprintf("; %v is null", l.tagged[l.parameterTag(i)])
		}
	}
	return text
}

func plural(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// A batch is consecutive lanes that access one region, which is nil if they must not.
type batch struct {
	*region
	first   int
	offsets []uint64
}

// lane gives the work-item to blame for one of the offsets.
func (b batch) lane(i int) int {
	if b.first == race.Copier {
		return 0
	}
	return b.first + i
}

// nextBatch takes as many pointers as it can, which are those of the lanes from one on, or all those of [race.Copier].
func (g *group) nextBatch(who int, pointers, offsets []uint64, a access) batch {
	lane := who % race.Copier
	r, first := g.resolve(lane, pointers[0], a)
	if offsets[0] = first; r == nil {
		return batch{nil, who, offsets[:1]}
	}
	own, misaligned := uint64(lane)*r.stride, a.align-1
	base, last, stride, n := pointers[0]-(first-own), r.size-a.size, r.stride, 1
	for offsets = offsets[:len(pointers)]; n < len(pointers); n++ {
		offset := pointers[n] - base
		if offset > last || pointers[n]&misaligned != 0 {
			break
		}
		own += stride
		offsets[n] = own + offset
	}
	return batch{r, who, offsets[:n]}
}

func (g *group) batchOfOne(r *region, lane int, offset uint64) batch {
	g.single[0] = offset
	return batch{r, lane, g.single[:]}
}

// eachBatch calls visit with the active lanes, until the group stops.
func (g *group) eachBatch(pointer reg, a access, visit func(batch)) {
	pointers := g.column(pointer)
	for _, s := range g.spans {
		for s.from < s.to && g.err == nil {
			b := g.nextBatch(s.from, pointers[s.from:s.to], g.offsets, a)
			visit(b)
			s.from += len(b.offsets)
		}
	}
}

// track looks for a race in a batch that has a shadow, so many bytes past its offsets. For a write that is not atomic it
// also stores the data.
func (g *group) track(b batch, a access, skip uint64, data []byte) {
	if a.kind == race.Volatile && b.order == localSpace && !g.pollsLocalMemory {
		a.kind = race.Plain
	}
	g.tracked = race.Access{
		FirstItem: b.first, Offsets: b.offsets, Origin: b.origin + skip,
		Size: a.size, Kind: a.kind, Writes: a.writes, Data: data, Site: g.site,
	}
	if found := g.orders[b.order].Track(b.shadow, &g.tracked); found != nil && g.err == nil {
		g.failRace(b.region, a, found)
	}
}

// trackOne is track for one lane, in a region that may have no shadow.
func (g *group) trackOne(lane int, r *region, offset uint64, a access, data []byte) {
	if r.shadow != nil {
		g.track(g.batchOfOne(r, lane, offset), a, 0, data)
	}
}

func (g *group) failRace(r *region, a access, found *race.Race) {
	if g.mode != race.Traced {
		g.err = errRace
		return
	}
	check, other, lane := fault.Race, access{writes: found.OtherWrites}, found.Item%race.Copier
	item := g.workItem(found.OtherGroup, found.OtherItem%race.Copier)
	problem := fmt.Sprintf("races with a %v by work-item %v", other, item)
	note := fmt.Sprintf("the other %v is here; no barrier with a fence for this memory comes between the two", other)
	switch {
	case item.Group != g.workItem(g.index, lane).Group:
		note = fmt.Sprintf("the other %v is here, in another work-group; only a release and an acquire can order the two", other)
	case found.OtherItem == race.Copier:
		check, problem, note = fault.AsyncCopy, "comes before the wait for an asynchronous copy", "the copy starts here"
	}
	if g.failAccess(check, lane, r, found.Offset-r.origin, a, problem) {
		g.fault.Related = &fault.Related{Message: note, Item: &item, Stack: g.stack(found.OtherSite)}
	}
}
