package quirks

// Mesa puts a packed struct anywhere among a kernel's arguments, and then reads each member from the nearest multiple
// of its size. A struct with an alignment of its own is a packed one too, with its padding spelled out.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// takePackedAsBytes makes kernels take each such struct as one of bytes.
func takePackedAsBytes(m *module) (changed bool) {
	sizes := m.layouts()
	var isPacked func(typ spirv.ID) bool
	isPacked = func(typ spirv.ID) bool {
		t := m.Definition(typ)
		return sizes.packed[typ] != nil || (t.Op() == spirv.OpTypeStruct || t.Op() == spirv.OpTypeArray) && slices.ContainsFunc(t[2:], isPacked)
	}
	asBytes := func(pointer spirv.ID) spirv.ID {
		t := m.Definition(pointer)
		if t.Op() != spirv.OpTypePointer || spirv.StorageClass(t[2]) != spirv.StorageClassFunction || !isPacked(t[3]) {
			return pointer
		}
		return m.TypePointer(spirv.StorageClassFunction, m.TypeStruct(false, m.TypeArray(m.TypeInt(8), uint64(sizes.of(t[3]).size))))
	}
	for _, f := range m.Kernels() {
		changed = m.retypeParameters(f, asBytes) || changed
	}
	return changed
}
