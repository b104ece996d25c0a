package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// selectLanes turns v[i] = x into a choice between v and x in every lane. Where it takes i to be divergent, Intel's
// vectoriser sets one work-item's lane for all of them, or crashes.
func selectLanes(m *module) bool {
	return m.rewriteAll(func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if in.Op() != spirv.OpVectorInsertDynamic || m.isLiteral(in[5]) {
			return false
		}
		typ, vector, x, index := in[1], in[3], in[4], in[5]
		_, lanes := m.shape(typ)
		indexType := m.TypeOf(index)[1]
		numbers := make([]spirv.ID, lanes)
		for i := range numbers {
			numbers[i] = m.constant(indexType, uint64(i))
		}
		indexes := m.TypeVector(indexType, lanes)
		repeat := func(typ, id spirv.ID) spirv.ID {
			return e.value(spirv.OpCompositeConstruct, typ, slices.Repeat([]spirv.ID{id}, lanes)...)
		}
		isChosen := e.value(spirv.OpIEqual, m.TypeVector(m.boolType(), lanes), repeat(indexes, index), m.ConstantOf(spirv.OpConstantComposite, indexes, numbers...))
		e.do(spirv.OpSelect, typ, in[2], isChosen, repeat(typ, x), vector)
		return true
	})
}
