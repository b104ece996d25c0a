package printer

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/types"
)

const fillerName = "oclcc_all_bits"

// A record holds the names of a struct or union. Anonymous members get names too, since C99 has none.
type record struct {
	tag               string
	fields            []string
	declared, defined bool
}

func (p *printer) record(t *types.Type) *record {
	r := p.records[t.Record]
	if r == nil {
		r = &record{tag: p.tags.take(cmp.Or(t.Record.Tag, t.Record.Alias)), fields: make([]string, len(t.Record.Fields))}
		members := newNamespace(isKeywordOrMacro)
		members.take(fillerName)
		for i := range r.fields {
			r.fields[i] = members.take(t.Record.Fields[i].Name)
		}
		p.records[t.Record] = r
		p.mentioned = append(p.mentioned, t)
	}
	return r
}

func (p *printer) declareRecord(t *types.Type, complete bool) {
	switch r := p.record(t); {
	case isNDRange(t):
	case t.Record.Complete && !r.defined && (complete || p.defining == 0):
		r.defined = true
		p.defineRecord(t, r)
		r.declared = true
	case !r.declared:
		// A record that another only points to may hold that other, so its definition has to wait.
		r.declared = true
		p.declare(func() { p.write(t.Kind.String(), " ", r.tag, ";\n") })
	}
}

// defineMentionedRecords completes the records that were left for later, since code may reach into them.
func (p *printer) defineMentionedRecords() {
	for len(p.mentioned) > 0 {
		next := p.mentioned[0]
		p.mentioned = p.mentioned[1:]
		p.declareRecord(next, true)
	}
}

// hasFiller reports whether t is a union that gets a first member with no padding. Clang copies a union as
// its first most aligned member, so on NVIDIA the bytes in that member's padding would be lost.
func hasFiller(t *types.Type) bool {
	return t.Kind == types.Union && t.Size() > 0 && slices.ContainsFunc(t.Record.Fields, func(f types.Field) bool {
		inner := f.Type.Innermost()
		return inner.IsRecord() || inner.Lanes() == 3
	})
}

func (p *printer) filler(r *types.Record) {
	const widest = 128 // ulong16
	unit := min(r.Align, widest)
	lane := types.Integer(unit, false)
	p.write("\t", lane.Kind.String())
	if unit > lane.Size() {
		p.number(unit / lane.Size())
	}
	p.write(" ", fillerName, "[")
	p.number(r.Size / unit)
	p.write("];\n")
}

func (p *printer) defineRecord(t *types.Type, r *record) {
	fields := t.Record.Fields
	p.defining++
	for i := range fields {
		p.needFor(fields[i].Type)
		p.declareType(fields[i].Type, true)
	}
	p.defining--
	packed := slices.ContainsFunc(fields, func(f types.Field) bool { return f.Align < f.Type.Align() })
	p.declare(func() {
		p.write("\n", t.Kind.String(), " ")
		if packed {
			p.write("__attribute__((packed)) ")
		}
		p.write(r.tag, " {\n")
		if hasFiller(t) {
			p.filler(t.Record)
		}
		align, owed := int64(1), int64(1)
		for i, f := range fields {
			// A member that is left out still aligns the next.
			if owed = max(owed, f.Align); f.Type.IsEmptyArray() {
				continue
			}
			p.write("\t")
			p.declarator(f.Type, r.fields[i], 0)
			if owed > f.Type.Align() || packed && owed > 1 {
				p.aligned(owed)
			}
			p.write(";\n")
			align, owed = max(align, owed), 1
		}
		p.write("}")
		if t.Record.Align > align {
			p.aligned(t.Record.Align)
		}
		p.write(";\n")
	})
}
