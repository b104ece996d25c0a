package spirv

import (
	"fmt"
	"slices"
)

// Import copies functions of another module, with all that they reach, and returns the ids of the copies. Types,
// constants and builtin variables that v has already are shared. Names are left behind, since they could clash.
func (v *View) Import(from *View, roots ...*Function) []ID {
	m := importer{to: v, from: from, ids: make([]ID, from.bound), isNew: make([]bool, from.bound)}
	needed := from.Needed(roots...)
	for in := range from.sections[secCapabilities].Instructions() {
		v.Require(Capability(in[1]))
	}
	if from.stdSet != 0 && needed[from.stdSet] {
		m.ids[from.stdSet] = v.StdSet()
	}
	m.shareBuiltIns()
	for in := range from.Globals().Instructions() {
		if id, _ := in.Result(); id != 0 && needed[id] {
			m.global(in)
		}
	}
	for _, f := range from.Functions {
		if needed[f.ID] {
			m.function(f)
		}
	}
	for in := range from.sections[secAnnotations].Instructions() {
		if m.isNew[subjectOf(in)] {
			v.add(secAnnotations, in.Op(), m.copy(in)[1:]...)
		}
	}
	copies := make([]ID, len(roots))
	for i, f := range roots {
		copies[i] = m.ids[f.ID]
	}
	return copies
}

type importer struct {
	to, from *View
	// These are indexed by the ids of from.
	ids   []ID
	isNew []bool
}

func (m *importer) id(old ID) ID {
	if m.ids[old] == 0 {
		m.ids[old], m.isNew[old] = m.to.NewID(), true
	}
	return m.ids[old]
}

func (m *importer) copy(in Instruction) Instruction {
	in = slices.Clone(in)
	m.from.mapUses(in, m.id)
	if at := in.Op().shape().result; at != 0 {
		in[at] = m.id(in[at])
	}
	return in
}

func (m *importer) shareBuiltIns() {
	own := map[ID]ID{}
	for variable, builtIn := range m.to.Decorations(DecorationBuiltIn) {
		own[builtIn[0]] = max(own[builtIn[0]], variable) // the same in every run, should there be two
	}
	for variable, builtIn := range m.from.Decorations(DecorationBuiltIn) {
		m.ids[variable] = own[builtIn[0]]
	}
}

func (m *importer) global(in Instruction) {
	id, typ := in.Result()
	if op := in.Op(); op != OpVariable && op != OpTypeStruct {
		in = slices.Clone(in)
		if m.from.mapUses(in, m.id); typ != 0 {
			typ = in[1]
		}
		m.ids[id] = m.to.intern(op, typ, in[op.shape().result+1:]...)
		return
	}
	if m.ids[id] == 0 {
		m.to.add(secGlobals, in.Op(), m.copy(in)[1:]...)
	}
	if in.Op() == OpVariable {
		m.to.AddToInterfaces(m.ids[id], StorageClass(m.to.Definition(m.ids[id])[3]))
	}
}

func (m *importer) function(f *Function) {
	copyAll := func(code []Instruction) (copies []Instruction) {
		for _, in := range code {
			copies = append(copies, m.copy(in))
		}
		return copies
	}
	made := m.to.AddFunction(copyAll(f.Head)...)
	for _, b := range f.Blocks {
		made.Blocks = append(made.Blocks, &Block{Label: m.id(b.Label), Code: copyAll(b.Code)})
	}
	for b, in := range made.Instructions() {
		m.to.define(in, b) // the targets of a switch follow from its selector's type
	}
	made.Refresh()
}

// mapUses replaces the operands of an instruction, and its result type.
func (v *View) mapUses(in Instruction, to func(ID) ID) {
	v.Operands(in, func(id *ID) { *id = to(*id) })
	if _, typ := in.Result(); typ != 0 {
		in[1] = to(typ)
	}
}

// Replace makes every use of an id one of what it maps to, and drops its name and decorations. A type loses its
// declaration too, and types that have become equal are merged. A value's instruction is for the caller to remove.
func (v *View) Replace(with map[ID]ID) {
	var final func(ID) ID
	final = func(id ID) ID {
		if next := with[id]; next != 0 {
			with[id] = final(next)
			return with[id]
		}
		return id
	}
	v.mergeGlobals(with, final)
	v.RemoveFromPreamble(func(in Instruction) bool { return with[subjectOf(in)] != 0 })
	for _, f := range v.Functions {
		for _, in := range f.Head {
			v.mapUses(in, final)
		}
		for _, in := range f.Instructions() {
			v.mapUses(in, final)
		}
	}
	for _, f := range v.Functions {
		f.Refresh()
	}
}

// mergeGlobals declares each replacement ahead of its first use, and adds to with the types that then repeat.
func (v *View) mergeGlobals(with map[ID]ID, final func(ID) ID) {
	var kept Code
	placed, isForward, types := map[ID]bool{0: true}, map[ID]bool{}, map[string]ID{}
	var place func(Instruction)
	declared := func(id ID) ID {
		if id = final(id); !placed[id] && !isForward[id] {
			if in := v.Definition(id); in.Op().declaresType() || in.Op() == OpConstant {
				place(in)
			}
		}
		return final(id)
	}
	place = func(in Instruction) {
		id, _ := in.Result()
		if in.Op() == OpTypeForwardPointer {
			isForward[in.Operand(1)] = true
		} else if id != 0 && (placed[id] || with[id] != 0) {
			return
		}
		placed[id] = true
		v.mapUses(in, declared)
		if id != 0 && in.Op().declaresType() && in.Op() != OpTypeStruct && !isForward[id] {
			key := fmt.Sprint(in[0], in[2:])
			if first := types[key]; first != 0 {
				with[id] = first
				return
			}
			types[key] = id
		}
		kept = append(kept, in...)
	}
	v.defineGlobals()
	for in := range v.Globals().Instructions() {
		place(in)
	}
	v.setGlobals(kept)
}

// RemoveFromPreamble removes the capabilities, strings, names and decorations for which unwanted holds.
func (v *View) RemoveFromPreamble(unwanted func(Instruction) bool) {
	for i, section := range v.Preamble() {
		v.sections[i] = section.without(unwanted)
	}
}
