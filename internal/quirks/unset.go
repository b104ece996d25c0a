package quirks

// To LLVM a value that was never set is more than garbage. Where one reaches a branch or a library routine, even with
// its result thrown away, the optimiser takes that path never to run, and drops the test that led to it.

import "github.com/oclcc/oclcc/spirv"

// settleUnsetValues gives every value and private variable something to start from.
func settleUnsetValues(m *module) (changed bool) {
	for in := range m.Globals().Instructions() {
		if in.Op() == spirv.OpUndef && m.hasNull(in[1]) {
			in[0], changed = m.Make(spirv.OpConstantNull, in[1:]...)[0], true
		}
	}
	sizes := m.layouts()
	for _, f := range m.Functions {
		if !f.Has(spirv.OpVariable) {
			continue
		}
		e, entry, uses := m.edit(f), f.Blocks[0], f.Uses()
		dominators, start := f.Dominators(), entry.FirstOrdinary()
		for i, in := range entry.Code {
			if in.Op() == spirv.OpLifetimeStart {
				start = i + 1 // that unsets a variable again
			} else if in.Op() == spirv.OpVariable && len(in) == 4 && !isSetFirst(in[2], uses[in[2]], dominators, sizes) {
				e.settleObject(in[2], sizes)
			}
		}
		if len(e.code) > 0 {
			e.insert(entry, start)
			f.Refresh()
			changed = true
		}
	}
	return changed
}

func (m *module) hasNull(typ spirv.ID) bool {
	switch t := m.Definition(typ); t.Op() {
	case spirv.OpTypeBool, spirv.OpTypeInt, spirv.OpTypeFloat, spirv.OpTypePointer, spirv.OpTypeVector, spirv.OpTypeStruct:
		return true
	case spirv.OpTypeArray:
		return m.hasNull(t[2])
	}
	return false
}

// isSetFirst reports whether a variable is written whole before any other use.
func isSetFirst(variable spirv.ID, uses []spirv.Use, dominators *spirv.DominatorTree, sizes *layouts) bool {
	if len(uses) == 0 {
		return true
	}
	first, m := uses[0], sizes.m
	switch size, _ := m.Integer(first.Operand(3)); {
	case first.Operand(1) != variable:
		return false
	case first.Op() == spirv.OpCopyMemorySized && int64(size) == sizes.of(m.pointee(variable)).size, first.Op() == spirv.OpStore:
		for _, use := range uses {
			if !dominators.Dominates(first.Block, use.Block) {
				return false
			}
		}
		return true
	}
	return false
}

// settleObject clears a small object. Of a large array it clears one element, and the optimiser cannot tell which.
func (e *editor) settleObject(pointer spirv.ID, sizes *layouts) {
	const small = 512 // bytes: about what can live in registers
	t, word := e.Definition(e.pointee(pointer)), e.TypeInt(32)
	part := func(typ, index spirv.ID) {
		e.settleObject(e.value(spirv.OpInBoundsAccessChain, e.TypePointer(spirv.StorageClassFunction, typ), pointer, index), sizes)
	}
	switch {
	case !e.hasNull(t[1]):
	case sizes.of(t[1]).size <= small:
		e.do(spirv.OpStore, pointer, e.ConstantOf(spirv.OpConstantNull, t[1]), spirv.ID(spirv.MemoryAccessAligned), 1)
	case t.Op() == spirv.OpTypeArray:
		part(t[2], e.opaqueZero(word))
	default:
		for i, member := range t[2:] {
			part(member, e.constant(word, uint64(i)))
		}
	}
}
