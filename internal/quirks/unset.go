package quirks

// To LLVM a value that was never set is more than garbage. Where one reaches a branch or a library routine, even with
// its result thrown away, the optimiser takes that path never to run, and drops the test that led to it.

import (
	"slices"
	"sync"

	"github.com/oclcc/oclcc/spirv"
)

// settleUnsetValues gives every value and private variable something to start from.
func settleUnsetValues(m *module) (changed bool) {
	for in := range m.Globals().Instructions() {
		if in.Op() == spirv.OpUndef && m.hasNull(in[1]) {
			in[0], changed = m.Make(spirv.OpConstantNull, in[1:]...)[0], true
		}
	}
	sizes, unset := m.layouts(), map[*spirv.Function][]spirv.ID{}
	indexed := map[spirv.ID]bool{}
	regions := sync.OnceValue(m.indexedRegions)
	for _, f := range m.Functions {
		unset[f] = variablesReadFirst(f, sizes)
		for _, variable := range unset[f] {
			indexed[variable] = m.Definition(m.pointee(variable)).Op() == spirv.OpTypeArray && regions()[m.memory().of(variable)]
		}
	}
	for _, f := range m.Functions {
		if len(unset[f]) == 0 {
			continue
		}
		settle := func(e *editor, variable spirv.ID) { e.settleObject(variable, indexed[variable], sizes) }
		if f.Has(spirv.OpLifetimeStart) { // that unsets a variable again
			m.rewrite(f, func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
				if in.Op() != spirv.OpLifetimeStart || !slices.Contains(unset[f], m.uncast(in[1])) {
					return false
				}
				e.code = append(e.code, in)
				settle(e, m.uncast(in[1]))
				return true
			})
		}
		start := m.edit(f)
		for _, variable := range unset[f] {
			settle(start, variable)
		}
		start.prepend()
		changed = true
	}
	return changed
}

func (m *module) uncast(pointer spirv.ID) spirv.ID {
	if in := m.Definition(pointer); in.Op() == spirv.OpBitcast {
		return in[3]
	}
	return pointer
}

// indexedRegions returns the private memory that cannot become values, since an argument, an id or shared memory
// chooses an element of it.
func (m *module) indexedRegions() map[region]bool {
	var chains []spirv.Instruction
	s := m.strides(m.slice(func(indexes *slice, f *spirv.Function) {
		for _, in := range f.Instructions() {
			if isAccessChain(in.Op()) && m.hasIndex(in) && m.mayBePrivate(in[2]) {
				chains = append(chains, in)
				for _, index := range in[4:] {
					indexes.add(index)
				}
			}
		}
	}))
	isChosenLate := func(index spirv.ID) bool { return s.of(index).kind == opaque || s.of(index).step != [3]int64{} }
	found := map[region]bool{}
	for _, in := range chains {
		if slices.ContainsFunc(in[4:], isChosenLate) {
			found[m.memory().of(in[2])] = true
		}
	}
	delete(found, m.memory().escaped())
	return found
}

func (m *module) hasNull(typ spirv.ID) bool {
	switch t := m.Definition(typ); t.Op() {
	case spirv.OpTypeBool, spirv.OpTypeInt, spirv.OpTypeFloat, spirv.OpTypePointer, spirv.OpTypeVector:
		return true
	case spirv.OpTypeStruct:
		return !slices.ContainsFunc(t[2:], func(member spirv.ID) bool { return !m.hasNull(member) })
	case spirv.OpTypeArray:
		return m.hasNull(t[2])
	}
	return false
}

// variablesReadFirst returns a function's variables but for those whose first use writes them whole, and comes before
// all others on every path.
func variablesReadFirst(f *spirv.Function, sizes *layouts) (found []spirv.ID) {
	if !f.Has(spirv.OpVariable) {
		return nil
	}
	m := sizes.m
	setIn, isFound := map[spirv.ID]*spirv.Block{}, map[spirv.ID]bool{}
	for b, in := range f.Instructions() {
		// A literal may pass for a variable, which at worst clears one for nothing.
		for i, id := range in[1:] {
			if m.BlockOf(id) != f.Blocks[0] || in.Op() == spirv.OpVariable || isFound[id] {
				continue
			}
			variable, set := m.Definition(id), setIn[id]
			switch {
			case variable.Op() != spirv.OpVariable || len(variable) > 4 || !m.hasNull(m.pointee(id)):
			case set == nil && i == 0 && setsWhole(in, sizes):
				setIn[id] = b
			case set == nil || set != b && set.Index > 0 && !f.Dominators().Dominates(set, b):
				found, isFound[id] = append(found, id), true
			}
		}
	}
	return found
}

func setsWhole(in spirv.Instruction, sizes *layouts) bool {
	if in.Op() != spirv.OpCopyMemorySized {
		return in.Op() == spirv.OpStore
	}
	size, _ := sizes.m.Integer(in[3])
	return int64(size) == sizes.of(sizes.m.pointee(in[1])).size
}

// settleObject clears a small object. Of an array that stays in memory, since it is large or indexed at run time, it
// clears one element, and the optimiser cannot tell which.
func (e *editor) settleObject(pointer spirv.ID, isIndexed bool, sizes *layouts) {
	const small = 512 // bytes: about what can live in registers
	t, word := e.Definition(e.pointee(pointer)), e.TypeInt(32)
	part := func(typ, index spirv.ID) {
		e.settleObject(e.value(spirv.OpInBoundsAccessChain, e.TypePointer(spirv.StorageClassFunction, typ), pointer, index), isIndexed, sizes)
	}
	switch {
	case !e.hasNull(t[1]):
	case sizes.of(t[1]).size <= small && (!isIndexed || t.Op() != spirv.OpTypeArray):
		e.do(spirv.OpStore, pointer, e.ConstantOf(spirv.OpConstantNull, t[1]), spirv.ID(spirv.MemoryAccessAligned), 1)
	case t.Op() == spirv.OpTypeArray:
		part(t[2], e.opaqueZero(word))
	default:
		for i, member := range t[2:] {
			part(member, e.constant(word, uint64(i)))
		}
	}
}
