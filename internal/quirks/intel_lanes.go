package quirks

// Intel's vectoriser lays the short vectors of neighbouring work-items end to end. That suits sums and products, but it
// then takes each work-item's vector out again for a dot product. As scalars, each lane gets a whole register.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// splitLanes does the arithmetic on short vectors of floats lane by lane, in each function that has a divergent dot
// product. Each result is put together again, and the optimiser drops that where only its lanes are used.
func splitLanes(m *module) (changed bool) {
	d, fastMath := m.divergence(), m.Decorations(spirv.DecorationFPFastMathMode)
	isDot := func(in spirv.Instruction) bool {
		return in.Op() == spirv.OpDot && d.value(in[2]) && m.shortLanes(m.TypeOf(in[3])[1]) > 0
	}
	for _, f := range m.Functions {
		if f.Has(spirv.OpDot) && slices.ContainsFunc(f.Blocks, func(b *spirv.Block) bool { return slices.ContainsFunc(b.Code, isDot) }) {
			m.splitPhis(f)
			m.rewrite(f, func(e *editor, _ *spirv.Block, in spirv.Instruction) bool { return e.split(in, fastMath) })
			changed = true
		}
	}
	return changed
}

// shortLanes returns the length of a vector of up to four floats, and 0 for any other type.
func (m *module) shortLanes(typ spirv.ID) int {
	if lane, lanes := m.shape(typ); lane.Op() == spirv.OpTypeFloat && lane[2] == 32 && 1 < lanes && lanes <= 4 {
		return lanes
	}
	return 0
}

func (e *editor) lane(vector spirv.ID, i int) spirv.ID {
	return e.value(spirv.OpCompositeExtract, e.TypeOf(vector)[2], vector, spirv.ID(i))
}

func (e *editor) split(in spirv.Instruction, fastMath map[spirv.ID][]spirv.ID) bool {
	first := 3 // of the operands that are vectors
	switch std, isStd := e.StdOf(in); {
	case in.Op() == spirv.OpDot:
		return e.splitDot(in)
	case isStd && (std == spirv.StdMad || std == spirv.StdFma):
		first = 5
	case !slices.Contains([]spirv.Op{spirv.OpFNegate, spirv.OpFAdd, spirv.OpFSub, spirv.OpFMul, spirv.OpFDiv}, in.Op()):
		return false
	}
	whole := []spirv.ID{in[1], in[2]}
	for i := range e.shortLanes(in[1]) {
		operands := slices.Clone(in[3:first])
		for _, vector := range in[first:] {
			operands = append(operands, e.lane(vector, i))
		}
		part := e.value(in.Op(), e.Definition(in[1])[2], operands...)
		if whole = append(whole, part); fastMath[in[2]] != nil {
			e.Decorate(part, spirv.DecorationFPFastMathMode, fastMath[in[2]]...)
		}
	}
	if len(whole) == 2 {
		return false
	}
	e.do(spirv.OpCompositeConstruct, whole...)
	return true
}

func (e *editor) splitDot(in spirv.Instruction) bool {
	lanes := e.shortLanes(e.TypeOf(in[3])[1])
	if lanes == 0 {
		return false
	}
	sum := e.value(spirv.OpFMul, in[1], e.lane(in[3], 0), e.lane(in[4], 0))
	for i := 1; i < lanes; i++ {
		sum = e.value(spirv.OpExtInst, in[1], e.StdSet(), spirv.ID(spirv.StdMad), e.lane(in[3], i), e.lane(in[4], i), sum)
	}
	e.do(spirv.OpCopyObject, in[1], in[2], sum)
	return true
}

func (m *module) splitPhis(f *spirv.Function) {
	for _, b := range f.Blocks {
		phis, wholes := m.edit(f), m.edit(f)
		for _, phi := range b.Phis() {
			if m.shortLanes(phi[1]) == 0 {
				continue
			}
			whole := []spirv.ID{phi[1], phi[2]}
			for i := range m.shortLanes(phi[1]) {
				operands := slices.Clone(phi[3:])
				for j := 0; j < len(operands); j += 2 {
					e, from := m.edit(f), m.BlockOf(operands[j+1])
					operands[j] = e.lane(operands[j], i)
					e.insert(from, from.End())
				}
				whole = append(whole, phis.value(spirv.OpPhi, m.Definition(phi[1])[2], operands...))
			}
			wholes.do(spirv.OpCompositeConstruct, whole...)
		}
		if len(phis.code) > 0 {
			b.Code = slices.DeleteFunc(b.Code, func(in spirv.Instruction) bool { return in.Op() == spirv.OpPhi && m.shortLanes(in[1]) > 0 })
			wholes.insert(b, b.FirstOrdinary())
			phis.insert(b, 0)
		}
	}
}
