package sema

import (
	"slices"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// TagUse says what a struct or union specifier does with its tag.
type TagUse uint8

// The uses of a tag.
const (
	TagReference   TagUse = iota // struct S x;
	TagDeclaration               // struct S;
	TagDefinition                // struct S { ... }
)

// RecordTag gives the Struct or Union that a tag names, declaring it if it is new.
func (c *Checker) RecordTag(kind types.Kind, tag Name, use TagUse) *types.Type {
	if tag.Sym == 0 {
		return c.types.NewRecord(kind, "")
	}
	earlier := c.binding(tag.Sym).tag
	switch {
	case earlier == nil, use != TagReference && earlier.depth != c.depth:
	case earlier.typ.Kind != kind:
		c.errorf(tag.At, "'%s' is not the tag of a %s", c.text(tag), kind).Notef(earlier.At, "it is declared here as '%s'", earlier.typ)
		if use != TagDefinition {
			return invalid()
		}
	case use == TagDefinition && (earlier.typ.Record.Complete || slices.Contains(c.defining, earlier.typ)):
		c.redefined(tag, earlier)
	default:
		return earlier.typ
	}
	t := c.types.NewRecord(kind, c.text(tag))
	c.bind(symbol{Name: tag, kind: tagSymbol, typ: t})
	return t
}

// Record is a struct or union whose members are being read.
type Record struct {
	t      *types.Type
	fields []types.Field
	// declared has the place and attributes of each field.
	declared []member
}

type member struct {
	at     diag.Pos
	packed bool
	align  int64
}

// BeginRecord starts the definition of t.
func (c *Checker) BeginRecord(t *types.Type) Record {
	c.defining = append(c.defining, t)
	return Record{t: t}
}

// Field adds a member. One without a name is kept only if it is an anonymous struct or union.
func (c *Checker) Field(r *Record, s *Specifiers, d *Declarator) {
	t := c.DeclaredType(s, d)
	if d.Sym == 0 && (!s.HasTag || !t.IsRecord() || t.Record.Tag != "") {
		c.DeclareNothing(s)
		return
	}
	isFlexible := t.Kind == types.Array && t.Len == types.Unsized
	switch inner := t.Innermost(); {
	case s.Storage != NoStorage || s.Kernel || s.Inline:
		c.errorf(s.At, "a member cannot be declared typedef, static, extern, inline or kernel")
	case isUnaddressable(inner), inner.Kind == types.Event, inner.Kind == types.Function:
		c.errorf(d.At, "a member cannot have type '%s'", t)
		t = invalid()
	case !t.IsComplete() && !isFlexible:
		c.errorf(d.At, "a member cannot have the incomplete type '%s'", t)
		t = invalid()
	case t.Space != types.NoSpace:
		c.errorf(d.At, "a member cannot have an address space of its own")
	}
	r.fields = append(r.fields, types.Field{Name: c.text(d.Name), Type: t, At: d.At})
	r.declared = append(r.declared, member{d.At, d.Attributes.packed, d.Attributes.align})
}

// BitField reports a bit-field.
func (c *Checker) BitField(at diag.Pos) { c.errorf(at, "OpenCL C has no bit-fields") }

// EndRecord lays the record out.
func (c *Checker) EndRecord(r *Record, at diag.Pos, a *Attributes) {
	c.defining = c.defining[:len(c.defining)-1]
	for i, m := range r.declared {
		f := &r.fields[i]
		if f.Align = f.Type.Align(); m.packed || a.packed {
			f.Align = 1
		}
		if f.Align = max(f.Align, m.align); c.pack != 0 {
			f.Align = min(f.Align, c.pack)
		}
		if f.Type.Len == types.Unsized && (i != len(r.fields)-1 || r.t.Kind == types.Union) {
			c.errorf(m.at, "only the last member of a struct can be an array with no length")
		}
	}
	c.checkFieldNames(r)
	r.t.Complete(r.fields, a.align)
	if r.t.Size() > MaxObjectSize {
		c.fitsObject(at, 1, r.t)
		r.t.Record.Size = 0
	}
	c.checkDepth(at, r.t)
	c.noteDeclared(at, r.t)
}

func (c *Checker) checkFieldNames(r *Record) {
	seen := make(map[string]diag.Pos, 8)
	for i, m := range r.declared {
		var buffer [1]string
		for _, name := range fieldNames(buffer[:0], r.fields[i:i+1]) {
			if earlier, repeated := seen[name]; repeated {
				c.errorf(m.at, "duplicate member '%s'", name).Notef(earlier, "the earlier one is here")
			}
			seen[name] = m.at
		}
	}
}
