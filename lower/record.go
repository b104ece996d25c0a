package lower

import (
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// record is the SPIR-V struct for a struct or union. It always has the size and the offsets that package types gives.
type record struct {
	id spirv.ID
	// members has the type of each member, padding included.
	members []spirv.ID
	// memberOf gives the member for each field, or byOffset. It is nil if all fields are reached by offset.
	memberOf []int32
	// align is the alignment that a driver works out, which may be less than the record's own.
	align int64
	depth int
}

// byOffset marks a field that has no member, and is reached by its offset in bytes.
const byOffset = -1

func (r *record) member(field *types.Field) int32 {
	if r.memberOf == nil {
		return byOffset
	}
	return r.memberOf[field.Index]
}

func (m *module) record(t *types.Type) *record {
	r := m.records[t.Record]
	if r != nil {
		return r
	}
	r = &record{align: 1, depth: 1}
	if t.Kind == types.Union || !m.layOutFields(r, t.Record) {
		m.layOutWords(r, t.Record)
	}
	if m.records == nil {
		m.records = map[*types.Record]*record{}
	}
	m.records[t.Record] = r
	return r
}

// layOutWords makes a record an array of integers, which has no padding for a driver to lose.
func (m *module) layOutWords(r *record, c *types.Record) {
	*r = record{align: min(max(c.Align, 1), 8), depth: 1}
	if c.Size > 0 {
		r.members = []spirv.ID{m.b.TypeArray(m.intType(int(r.align)*8), uint64(c.Size/r.align))}
	}
	r.id = m.b.TypeStruct(false, r.members...)
}

// layOutFields gives each field a member. The struct is a plain one if a driver would then arrive at the same
// layout, and otherwise is packed, with its padding spelled out. It fails if SPIR-V's limits do not allow the struct.
func (m *module) layOutFields(r *record, c *types.Record) bool {
	end, natural := int64(0), true
	for i := range c.Fields {
		field := &c.Fields[i]
		if field.Type.Size() == 0 {
			continue
		}
		align := m.driverAlign(field.Type)
		natural = natural && field.Offset == alignUp(end, align)
		end, r.align = field.Offset+field.Type.Size(), max(r.align, align)
		if inner := field.Type.Innermost(); inner.IsRecord() {
			r.depth = max(r.depth, m.record(inner).depth+1)
		}
	}
	if r.depth > spirv.MaxStructDepth || 2*len(c.Fields) >= spirv.MaxMembers {
		return false
	}
	packed := !natural || c.Size != alignUp(end, r.align) || r.align > c.Align
	if packed {
		r.align = 1
	}

	r.members, r.memberOf, end = make([]spirv.ID, 0, len(c.Fields)), make([]int32, len(c.Fields)), 0
	padTo := func(offset int64) {
		if packed && offset > end {
			r.members = append(r.members, m.byteArray(offset-end))
		}
	}
	for i := range c.Fields {
		field := &c.Fields[i]
		if r.memberOf[i] = byOffset; field.Type.Size() > 0 {
			padTo(field.Offset)
			r.memberOf[i], end = int32(len(r.members)), field.Offset+field.Type.Size()
			r.members = append(r.members, m.memberType(field.Type))
		}
	}
	padTo(c.Size)
	r.id = m.b.TypeStruct(packed, r.members...)
	return true
}

// memberType is memoryType, but a pointer that leads to a record points to bytes. So no struct refers to itself.
func (m *module) memberType(t *types.Type) spirv.ID {
	switch t.Kind {
	case types.Array:
		return m.b.TypeArray(m.memberType(t.Elem), uint64(max(t.Len, 1)))
	case types.Pointer:
		if pointee(t).IsRecord() {
			return m.bytePointer(t.Elem.Space)
		}
	}
	return m.memoryType(t)
}

// pointee gives the type below all pointers and arrays.
func pointee(t *types.Type) *types.Type {
	for t.Kind == types.Pointer || t.Kind == types.Array {
		t = t.Elem
	}
	return t
}

// driverAlign gives the alignment of t's SPIR-V type, which knows nothing of attributes.
func (m *module) driverAlign(t *types.Type) int64 {
	if t = t.Innermost(); t.IsRecord() {
		return m.record(t).align
	}
	return max(t.Size(), 1)
}

func alignUp(n, align int64) int64 { return (n + align - 1) &^ (align - 1) }
