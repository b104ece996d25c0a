package quirks

import "github.com/oclcc/oclcc/spirv"

// sources follows a value back to where it was made, as an optimiser does once it has inlined all calls and kept
// private memory in registers.
type sources struct {
	m      *module
	memory *memory
	// copies has what is passed to each parameter, and what each function returns. stored has what is written to each
	// region. Both have a 0 for a value that is not known.
	copies, stored map[spirv.ID][]spirv.ID
}

func (m *module) sources() *sources {
	if m.known.sources != nil {
		return m.known.sources
	}
	s := &sources{m: m, memory: m.memory(), copies: map[spirv.ID][]spirv.ID{}, stored: map[region][]spirv.ID{}}
	m.known.sources = s
	s.stored[s.memory.escaped()] = []spirv.ID{0}
	for f := range m.linked() {
		for _, id := range append(f.Parameters(), f.ID) {
			s.copies[id] = []spirv.ID{0}
		}
	}
	for _, f := range m.Functions {
		for _, in := range f.Instructions() {
			s.note(f, in)
		}
	}
	return s
}

func (s *sources) note(f *spirv.Function, in spirv.Instruction) {
	store := func(pointer, value spirv.ID) {
		if r := s.memory.of(pointer); r != 0 {
			s.stored[r] = append(s.stored[r], value)
		}
	}
	switch op := in.Op(); {
	case op == spirv.OpFunctionCall:
		for i, p := range s.m.Callee(in).Parameters() {
			s.copies[p] = append(s.copies[p], in[4+i])
		}
	case op == spirv.OpReturnValue:
		s.copies[f.ID] = append(s.copies[f.ID], in[1])
	case op == spirv.OpStore:
		store(in[1], in[2])
	case op == spirv.OpVariable && len(in) > 4:
		store(in[2], in[4])
	case !isComputation(op):
		s.m.Operands(in, func(operand *spirv.ID) {
			if s.memory.of(*operand) != 0 && s.m.mayWrite(in, operand) {
				store(*operand, 0)
			}
		})
	}
}

// of returns the values of which id, or a part of it, may be a copy. It reports false if id is made where it stands.
func (s *sources) of(id spirv.ID) (from []spirv.ID, isCopy bool) {
	switch in := s.m.Definition(id); in.Op() {
	case spirv.OpFunctionParameter:
		return s.copies[id], true
	case spirv.OpFunctionCall:
		return s.copies[in[3]], true
	case spirv.OpLoad:
		r := s.memory.of(in[3])
		return s.stored[r], r != 0
	case spirv.OpPhi:
		for i := 3; i < len(in); i += 2 {
			from = append(from, in[i])
		}
		return from, true
	case spirv.OpSelect:
		return in[4:], true
	case spirv.OpCopyObject, spirv.OpCompositeExtract, spirv.OpVectorExtractDynamic:
		return in[3:4], true
	case spirv.OpCompositeInsert, spirv.OpVectorInsertDynamic, spirv.OpVectorShuffle:
		return in[3:5], true
	case spirv.OpCompositeConstruct, spirv.OpConstantComposite:
		return in[3:], true
	}
	return nil, false
}
