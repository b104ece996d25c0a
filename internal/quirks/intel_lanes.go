package quirks

// Intel's vectoriser lays the vectors of neighbouring work-items end to end. That suits sums and products, but for a
// dot product or a mad it takes each work-item's vector out again. As scalars, each lane gets a whole register.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// splitLanes does the arithmetic on short vectors lane by lane, in each function that has a divergent dot product or
// repeats such a mad. Each result is put together again, and the optimiser drops that where only its lanes are used.
// Any other divergent mad of vectors becomes a product and a sum.
func splitLanes(m *module) (changed bool) {
	d, fastMath := m.divergence(), m.Decorations(spirv.DecorationFPFastMathMode)
	split := func(e *editor, _ *spirv.Block, in spirv.Instruction) bool { return e.split(in, fastMath) }
	unfuse := func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if std, ok := m.StdOf(in); !ok || std != spirv.StdMad || m.Definition(in[1]).Op() != spirv.OpTypeVector || !d.value(in[2]) {
			return false
		}
		e.do(spirv.OpFAdd, in[1], in[2], e.value(spirv.OpFMul, in[1], in[5], in[6]), in[7])
		return true
	}
	// The driver leaves a kernel that hints at a vector type to use the registers itself.
	hinted := spirv.Reachable(m.KernelsWith(spirv.ExecutionModeVecTypeHint)...)
	for _, f := range m.Functions {
		if slices.Contains(hinted, f) {
			continue
		}
		if m.gainsBySplitting(f, d) {
			m.splitPhis(f)
			changed = m.rewrite(f, split) || changed
		}
		changed = f.Has(spirv.OpExtInst) && m.rewrite(f, unfuse) || changed
	}
	return changed
}

func (m *module) gainsBySplitting(f *spirv.Function, d *divergence) bool {
	for b, in := range f.Instructions() {
		if (in.Op() == spirv.OpDot || m.isFused(in) && f.Loops().Of(b) != nil) && d.value(in[2]) && m.shortLanes(m.TypeOf(in[len(in)-1])[1]) > 0 {
			return true
		}
	}
	return false
}

func (m *module) isFused(in spirv.Instruction) bool {
	std, ok := m.StdOf(in)
	return ok && (std == spirv.StdMad || std == spirv.StdFma)
}

// shortLanes returns the length of a vector of up to four floats or doubles, and 0 for any other type.
func (m *module) shortLanes(typ spirv.ID) int {
	if lane, lanes := m.shape(typ); lane.Op() == spirv.OpTypeFloat && lane[2] >= 32 && 1 < lanes && lanes <= 4 {
		return lanes
	}
	return 0
}

func (e *editor) lane(vector spirv.ID, i int) spirv.ID {
	return e.value(spirv.OpCompositeExtract, e.TypeOf(vector)[2], vector, spirv.ID(i))
}

func (e *editor) split(in spirv.Instruction, fastMath map[spirv.ID][]spirv.ID) bool {
	first := 3 // of the operands that are vectors
	switch {
	case in.Op() == spirv.OpDot:
		return e.splitDot(in)
	case e.isFused(in):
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
