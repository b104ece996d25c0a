package quirks

// Intel's vectoriser interleaves the private arrays of neighbouring work-items, which is fast and has two faults.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// wrapChosenArrays keeps arrays from being mixed up where work-items choose between two elements. It puts them in
// structs, which the vectoriser does not interleave.
func wrapChosenArrays(m *module) (changed bool) {
	isArray := func(in spirv.Instruction) bool { return m.Definition(m.pointee(in[2])).Op() == spirv.OpTypeArray }
	if !slices.ContainsFunc(m.Functions, func(f *spirv.Function) bool { return len(variablesOf(f, isArray)) > 0 }) {
		return false
	}
	memory, chosen := m.memory(), m.chosenRegions()
	alignments := m.Decorations(spirv.DecorationAlignment)
	for _, f := range m.Functions {
		arrays := variablesOf(f, func(in spirv.Instruction) bool { return isArray(in) && chosen[memory.of(in[2])] })
		if len(arrays) == 0 {
			continue
		}
		e := m.edit(f)
		for _, in := range arrays {
			memory.addAlias(e.wrap(in, alignments[in[2]]))
		}
		e.insert(f.Blocks[0], f.Blocks[0].FirstOrdinary())
		f.Refresh()
		changed = true
	}
	return changed
}

// chosenRegions returns those with a pointer that may be a choice. The optimiser can make one of any divergent index that
// has few values. A uniform choice counts too, since the driver takes what comes from a builtin or from private memory to
// be divergent.
func (m *module) chosenRegions() map[region]bool {
	memory, divergence, twoValues := m.memory(), m.divergence(), m.twoValues()
	chosen := map[region]bool{}
	for id := range m.Bound() {
		r := memory.of(id)
		if r == 0 || chosen[r] {
			continue
		}
		in := m.Definition(id)
		hasIndex := isAccessChain(in.Op()) && m.hasIndex(in)
		chosen[r] = divergence.value(id) || (hasIndex || in.Op() == spirv.OpSelect || in.Op() == spirv.OpPhi) && twoValues.answer(id)
	}
	return chosen
}

// wrap makes an OpVariable that of a struct, and adds the array's address under its old id. Padding comes first, since the
// driver crashes on some choices between the start of such a struct and one of its elements.
func (e *editor) wrap(variable spirv.Instruction, alignment []spirv.ID) (record, array spirv.ID) {
	word, pointerType := e.TypeInt(32), variable[1]
	record, array = e.NewID(), variable[2]
	padding := word
	if alignment != nil {
		padding = e.TypeArray(word, max(uint64(alignment[0])/4, 1))
		e.Decorate(record, spirv.DecorationAlignment, alignment...)
	}
	typ := e.TypeStruct(false, padding, e.pointee(array))
	variable[1], variable[2] = e.TypePointer(spirv.StorageClassFunction, typ), record
	if len(variable) > 4 {
		variable[4] = e.ConstantOf(spirv.OpConstantComposite, typ, e.ConstantOf(spirv.OpConstantNull, padding), variable[4])
	}
	e.do(spirv.OpInBoundsAccessChain, pointerType, array, record, e.constant(word, 1))
	return record, array
}

// markArrayLifetimes marks where each array starts to live. Otherwise one whose stores are all uniform may be cleared
// for only one work-item of a vector.
func markArrayLifetimes(m *module) (changed bool) {
	for _, f := range m.Functions {
		arrays := variablesOf(f, func(in spirv.Instruction) bool { return m.holdsArray(m.pointee(in[2])) && len(in) == 4 })
		if len(arrays) == 0 || f.Has(spirv.OpLifetimeStart) {
			continue
		}
		e := m.edit(f)
		for _, in := range arrays {
			e.do(spirv.OpLifetimeStart, in[2], 0)
		}
		e.prepend()
		changed = true
	}
	return changed
}

// variablesOf returns the OpVariables of a function for which test holds.
func variablesOf(f *spirv.Function, test func(spirv.Instruction) bool) (found []spirv.Instruction) {
	if len(f.Blocks) == 0 {
		return nil
	}
	for _, in := range f.Blocks[0].Code[:f.Blocks[0].FirstOrdinary()] {
		if in.Op() == spirv.OpVariable && test(in) {
			found = append(found, in)
		}
	}
	return found
}

func (m *module) holdsArray(typ spirv.ID) bool {
	t := m.Definition(typ)
	return t.Op() == spirv.OpTypeArray || t.Op() == spirv.OpTypeStruct && slices.ContainsFunc(t[2:], m.holdsArray)
}
