package types

import "github.com/oclcc/oclcc/diag"

// Record is a struct or a union.
type Record struct {
	Tag string
	// Alias is the first typedef of the record.
	Alias  string
	Fields []Field
	// Complete is false until the members have been laid out.
	Complete    bool
	Size, Align int64
	// HasConst is set when a member at any depth is const, so that the record cannot be assigned.
	HasConst bool
	// Holds has the bit 1<<kind for the kind of each member at any depth, not following pointers.
	Holds uint32

	depth                     int
	holdsAddressSized, pieced bool
	// byName indexes the named fields of a large record.
	byName map[string]*Field
}

// Field is a member of a record.
type Field struct {
	// Name is empty for an anonymous struct or union.
	Name string
	Type *Type
	// Align is the member's alignment within the record, after attributes.
	Align  int64
	Offset int64
	Index  int
	// At is the name in the source, if it has one.
	At diag.Pos
}

// Size gives sizeof t. It is 0 for an incomplete record and for an unsized array.
func (t *Type) Size() int64 {
	if t.Record != nil {
		return t.Record.Size
	}
	return t.size
}

// Align gives the alignment of t in bytes.
func (t *Type) Align() int64 {
	switch {
	case t.align != 0:
		return int64(t.align)
	case t.Record != nil:
		return max(t.Record.Align, 1)
	case t.Kind == Array:
		return t.Elem.Align()
	}
	return max(t.size, 1)
}

// Bits gives the width of a scalar, or of one lane of a vector.
func (t *Type) Bits() int { return int(t.Lane().size) * 8 }

// IsComplete reports whether objects of type t can exist.
func (t *Type) IsComplete() bool {
	switch t.Kind {
	case Void, Function:
		return false
	case Struct, Union:
		return t.Record.Complete
	}
	return t.Len != Unsized
}

// Holds reports whether t is of the kind, or has a member or element of it at any depth.
func (t *Type) Holds(k Kind) bool { return t.kinds()&(1<<k) != 0 }

// HoldsOnly reports whether t and all its members and elements are of kinds whose bit 1<<kind is in the set.
func (t *Type) HoldsOnly(set uint32) bool { return t.kinds()&^set == 0 }

// Part gives the type and the offset of an element, a lane or a field.
func (t *Type) Part(index int64) (part *Type, offset int64) {
	if t.Record != nil {
		f := &t.Record.Fields[index]
		return f.Type, f.Offset
	}
	return t.Elem, index * t.Elem.Size()
}

// HoldsAddressSized is [Type.Holds] for size_t, ptrdiff_t, intptr_t and uintptr_t.
func (t *Type) HoldsAddressSized() bool {
	inner := t.Innermost()
	return inner.addressSized || inner.Record != nil && inner.Record.holdsAddressSized
}

func (t *Type) kinds() uint32 {
	inner := t.Innermost()
	kinds := uint32(1)<<t.Kind | 1<<inner.Kind | 1<<inner.Lane().Kind
	if inner.Record != nil {
		kinds |= inner.Record.Holds
	}
	return kinds
}

// Complete gives a record its members and lays them out. A field with no Align
// takes that of its type. The record is aligned to at least align.
func (t *Type) Complete(fields []Field, align int64) {
	r := t.Record
	r.Fields, r.Align, r.Complete = fields, max(align, 1), true
	for i := range fields {
		f := &fields[i]
		f.Index = i
		if f.Align == 0 {
			f.Align = f.Type.Align()
		}
		if t.Kind == Struct {
			f.Offset = roundUp(r.Size, f.Align)
		}
		r.Size = max(r.Size, f.Offset+f.Type.Size())
		r.Align = max(r.Align, f.Align)
		r.depth = max(r.depth, f.Type.Depth()+1)
		r.Holds |= f.Type.kinds()
		r.holdsAddressSized = r.holdsAddressSized || f.Type.HoldsAddressSized()
		inner := f.Type.Innermost()
		r.HasConst = r.HasConst || inner.Quals&Const != 0 || inner.Record != nil && inner.Record.HasConst
	}
	r.Size = roundUp(r.Size, r.Align)
}

// Depth gives the number of pointers, arrays and records that nest in t, not looking into a record behind a pointer.
func (t *Type) Depth() int {
	if t.Record != nil {
		return t.Record.depth
	}
	return int(t.depth)
}

// Field gives the record's own field of that name, or nil.
func (r *Record) Field(name string) *Field {
	const searchedDirectly = 64
	if len(r.Fields) > searchedDirectly {
		if r.byName == nil {
			r.byName = make(map[string]*Field, len(r.Fields))
			for i := range r.Fields {
				r.byName[r.Fields[i].Name] = &r.Fields[i]
			}
		}
		return r.byName[name]
	}
	for i := range r.Fields {
		if r.Fields[i].Name == name {
			return &r.Fields[i]
		}
	}
	return nil
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }
