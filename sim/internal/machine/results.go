package machine

import (
	"bytes"
	"slices"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

// What a kernel leaves in global memory, an image or a pipe must have been set.

// A chunk is some bytes, with the bits of them that are set. Set is nil if all are.
type chunk struct{ data, set []byte }

func (g *group) chunkAt(r *region, offset, size uint64) (c chunk) {
	if c.data = r.data[offset:][:size]; r.set != nil && g.checks(fault.Unset) {
		c.set = r.set[offset:][:size]
	}
	return c
}

// lacks reports whether no bit has a value in one of some ranges.
func (c chunk) lacks(needed ...span) bool {
	for _, s := range needed {
		if s.from < s.to && s.to <= len(c.set) && c.set[s.from] == 0 && slices.Max(c.set[s.from:s.to]) == 0 {
			return true
		}
	}
	return false
}

// neededOf gives the ranges of an object of which none may be wholly unset. Arrays are not among them, since they may be
// partly used, and since they stand for padding and for unions. An object that has nothing else is one range.
func (c *compiler) neededOf(t *dataType) []span {
	if needed := c.fields(member{dataType: t}); needed != nil {
		return needed
	}
	return []span{{0, t.size}}
}

func (c *compiler) fields(m member) (all []span) {
	switch {
	case m.op() == spirv.OpTypeStruct:
		for _, part := range m.members {
			part.offset += m.offset
			all = append(all, c.fields(part)...)
		}
	case m.isAggregate():
	case !c.isFromOclcc: // clang gives a union the type of one member
		all = []span{{m.offset, m.offset + m.usedSize()}}
	default:
		for i, width := 0, m.component().size; i < m.scalars; i++ {
			all = append(all, span{m.offset + i*width, m.offset + (i+1)*width})
		}
	}
	return all
}

// pointee gives the type that a pointer had before it was cast.
func (c *compiler) pointee(pointer spirv.ID) *dataType {
	for range 2 {
		if in := c.view.Definition(pointer); (in.Op() == spirv.OpPtrCastToGeneric || in.Op() == spirv.OpBitcast) && c.typeOf(in[3]).isPointer() {
			pointer = in[3]
		}
	}
	return c.typeOf(pointer).element
}

func (g *group) checkCopiedForHost(to, from batch, a access, needed []span) {
	for first, n := range memory.Runs(a.size, from.offsets, from.offsets) {
		if bytes.IndexByte(from.set[from.offsets[first]:][:n], 0) < 0 {
			continue
		}
		for i := first; i < first+int(n/a.size); i++ {
			if g.chunkAt(from.region, from.offsets[i], a.size).lacks(needed...) {
				g.failStored(to.lane(i), 0, to.region, to.offsets[i], a)
			}
		}
	}
}

// checkStoredForHost lets a copy pass that is partly set: compilers move a small struct as an integer, padding and all.
func (g *group) checkStoredForHost(b batch, values []reg, t *transfer) {
	mask := number.Width(8 * t.width).Mask()
	for _, r := range values {
		for i, x := 0, &g.registers[r]; x.isTainted && i < len(b.offsets); i++ {
			if missing := x.unset[b.first+i] & mask; missing == mask || missing != 0 && !t.isCopy {
				g.failStored(b.first+i, x.origin, b.region, b.offsets[i], t.access)
			}
		}
	}
}

func (g *group) failStored(lane int, origin site, r *region, offset uint64, a access) {
	if g.failAccess(fault.Unset, lane, r, offset, a, "gives the host a value that was never set") {
		g.noteOrigin(origin)
	}
}
