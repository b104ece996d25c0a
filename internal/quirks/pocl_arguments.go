package quirks

// PoCL gives all the work-items of a group the same copy of a struct that a kernel takes by value.

import "github.com/oclcc/oclcc/spirv"

// copyArguments gives each work-item its own copy of each such struct that may be written.
func copyArguments(m *module) (changed bool) {
	var written map[region]bool
	alignments := m.Decorations(spirv.DecorationAlignment)
	for _, f := range m.Kernels() {
		for _, p := range f.Parameters() {
			if !m.mayBePrivate(p) {
				continue
			}
			if written == nil {
				written = m.writtenRegions()
			}
			if !written[m.memory().of(p)] {
				continue
			}
			e := m.edit(f)
			own := e.variable(m.pointee(p))
			if align := alignments[p]; align != nil {
				m.Decorate(own, spirv.DecorationAlignment, align...)
			}
			m.replaceUses(f, map[spirv.ID]spirv.ID{p: own})
			size := m.constant(m.TypeInt(m.sizeBits()), uint64(m.layouts().of(m.pointee(p)).size))
			e.do(spirv.OpCopyMemorySized, own, p, size, spirv.ID(spirv.MemoryAccessAligned), 1)
			e.prepend()
			changed = true
		}
	}
	return changed
}

// writtenRegions returns the regions of private memory that anything may write.
func (m *module) writtenRegions() map[region]bool {
	memory := m.memory()
	written := map[region]bool{memory.escaped(): true}
	for _, accesses := range m.traffic().accesses {
		for _, use := range accesses {
			m.accesses(use.Instruction, func(pointer *spirv.ID, writes bool) {
				if writes {
					written[memory.of(*pointer)] = true
				}
			})
		}
	}
	return written
}
