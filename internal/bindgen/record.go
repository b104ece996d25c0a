package bindgen

import (
	"fmt"
	"slices"
	"strings"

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
	field        string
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
	// source gives each member as it was declared, by its name in Go.
	source map[string]types.Field
}

func (g *generator) record(t *types.Type, hint string) goType {
	l := &layout{generator: g, name: cNameOf(t).inGo(hint), size: t.Size(), names: methodScope(), source: map[string]types.Field{}}
	g.layouts[t.Record] = l
	l.add(t, 0, false)
	align := int64(1)
	for i := range l.slots {
		switch s := &l.slots[i]; {
		case s.isUnion:
			s.field = l.names.claim("union")
		case s.isRaw:
			s.field = l.names.claim("packed" + s.members[0].name)
		default:
			s.field, align = s.members[0].name, max(align, s.members[0].typ.align)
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
		m.typ, l.source[m.name] = l.goType(f.Type, l.name+m.name), f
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
			rows = append(rows, l.commented(s.members[0])...)
			continue
		}
		rows = append(rows, fmt.Sprintf("%s\t[%d]byte", s.field, s.size))
		for _, m := range s.members {
			above, beside := l.Sources.MemberComment(l.source[m.name].At)
			methods.accessors(typeName, l.names.claim("Set"+m.name), above+"\n"+beside, s, m)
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

// commented gives the rows of a field, with its comments where the source has them.
func (l *layout) commented(m member) (rows []string) {
	above, beside := l.Sources.MemberComment(l.source[m.name].At)
	for line := range strings.Lines(inert(above)) {
		rows = append(rows, strings.TrimSpace("// "+strings.TrimSpace(line)))
	}
	row := m.name + "\t" + m.typ.name
	if beside != "" {
		row += "\t// " + strings.TrimSpace(inert(beside))
	}
	return append(rows, row)
}

// accessors copy bytes, so no pointer is ever misaligned.
func (w *writer) accessors(typeName, setter, comment string, s slot, m member) {
	stored := "x." + s.field
	if m.size != s.size {
		stored = fmt.Sprintf("*(*[%d]byte)(x.%s[%d:])", m.size, s.field, m.offset-s.offset)
	}
	value := fmt.Sprintf("*(*[%d]byte)(unsafe.Pointer(&v))", m.size)
	w.doc(fmt.Sprintf("%s returns the member %s.", m.name, m.cName), comment)
	w.line("func (x %s) %s() (v %s) {\n\t%s = %s\n\treturn v\n}", typeName, m.name, m.typ.name, value, stored)
	w.doc(fmt.Sprintf("%s sets the member %s.", setter, m.cName))
	w.line("func (x *%s) %s(v %s) {\n\t%s = %s\n}", typeName, setter, m.typ.name, stored, value)
}
