package bindgen

import (
	"fmt"
	"slices"

	"github.com/oclcc/oclcc/types"
)

// member is a named member of a record, or of an anonymous record within it.
type member struct {
	cName, name  string
	typ          goType
	offset, size int64
}

// slot is a run of a record's bytes that becomes one Go field. Go can neither
// overlap nor misalign fields, so such members share raw bytes, and get methods.
type slot struct {
	offset, size int64
	members      []member
	isUnion      bool
	isRaw        bool
}

// layout is a record as Go can have it.
type layout struct {
	*generator
	name  string
	size  int64
	names scope
	slots []slot
	// unsized names the members that take no room, which Go would pad for.
	unsized []string
}

func (g *generator) record(t *types.Type, hint string) goType {
	l := &layout{generator: g, name: cNameOf(t).inGo(hint), size: t.Size(), names: methodScope()}
	l.add(t, 0, false)
	align := int64(1)
	for _, s := range l.slots {
		if !s.isRaw {
			align = max(align, s.members[0].typ.align)
		}
	}
	made, isNew := g.declareType(t, l.name, align, l.slots)
	if isNew {
		l.write(made.name)
	}
	return made
}

// add places the members of t, which lies at offset base.
func (l *layout) add(t *types.Type, base int64, inUnion bool) {
	if t.Kind == types.Union && !inUnion && t.Size() > 0 {
		l.slots, inUnion = append(l.slots, slot{offset: base, size: t.Size(), isUnion: true, isRaw: true}), true
	}
	for _, f := range t.Record.Fields {
		m := member{cName: f.Name, offset: base + f.Offset, size: f.Type.Size()}
		switch {
		case f.Name == "":
			l.add(f.Type, m.offset, inUnion)
			continue
		case m.size == 0:
			l.unsized = append(l.unsized, fmt.Sprintf("// %s starts at byte %d, and takes no room.", exported(f.Name), m.offset))
			continue
		}
		m.name = l.names.claim(exported(f.Name))
		m.typ = l.goType(f.Type, l.name+m.name)
		if !inUnion {
			// Go also rounds a struct's size up to its fields' alignment.
			l.slots = append(l.slots, slot{offset: m.offset, size: m.size, isRaw: m.offset%m.typ.align != 0 || l.size%m.typ.align != 0})
		}
		last := &l.slots[len(l.slots)-1]
		last.members = append(last.members, m)
	}
}

func (l *layout) write(typeName string) {
	rows := []string{"_\tstructs.HostLayout"}
	var end int64
	padTo := func(offset int64) {
		if offset > end {
			rows = append(rows, fmt.Sprintf("_\t[%d]byte", offset-end))
		}
	}
	var methods writer
	for _, s := range l.slots {
		padTo(s.offset)
		end = s.offset + s.size
		if !s.isRaw {
			rows = append(rows, s.members[0].name+"\t"+s.members[0].typ.name)
			continue
		}
		field := "union"
		if !s.isUnion {
			field = "packed" + s.members[0].name
		}
		field = l.names.claim(field)
		rows = append(rows, fmt.Sprintf("%s\t[%d]byte", field, s.size))
		for _, m := range s.members {
			methods.accessors(typeName, l.names.claim("Set"+m.name), field, s, m)
		}
	}
	padTo(l.size)

	l.needsLayout = true
	w := &l.types
	w.line("type %s struct {", typeName)
	w.table(1, slices.Concat(rows, l.unsized))
	w.line("}\n\nvar _ [%d]byte = [unsafe.Sizeof(%s{})]byte{} // its size on the device", l.size, typeName)
	w.Write(methods.Bytes())
}

// accessors copy bytes, so no pointer is ever misaligned.
func (w *writer) accessors(typeName, setter, field string, s slot, m member) {
	stored := "x." + field
	if m.size != s.size {
		stored = fmt.Sprintf("*(*[%d]byte)(x.%s[%d:])", m.size, field, m.offset-s.offset)
	}
	value := fmt.Sprintf("*(*[%d]byte)(unsafe.Pointer(&v))", m.size)
	w.doc(fmt.Sprintf("%s returns the member %s.", m.name, m.cName))
	w.line("func (x %s) %s() (v %s) {\n\t%s = %s\n\treturn v\n}", typeName, m.name, m.typ.name, value, stored)
	w.doc(fmt.Sprintf("%s sets the member %s.", setter, m.cName))
	w.line("func (x *%s) %s(v %s) {\n\t%s = %s\n}", typeName, setter, m.typ.name, stored, value)
}
