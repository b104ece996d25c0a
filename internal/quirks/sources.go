package quirks

import "github.com/oclcc/oclcc/spirv"

// sources follows a value back to where it was made, as an optimiser does once it has inlined all calls and kept
// private memory in registers.
type sources struct {
	m      *module
	memory *memory
	// copies has what is passed to each parameter, what each function returns, and what is written to the contents of
	// each region. It has a 0 for a value that is not known.
	copies byID[[]spirv.ID]
}

// contentsOf returns a number, past all ids, that stands for all the values in a region.
func contentsOf(r region) spirv.ID { return 1<<31 | r }

// dense brings ids and the numbers of contents into one short range.
func dense(id spirv.ID) spirv.ID { return id<<1 | id>>31 }

func (m *module) sources() *sources {
	if m.known.sources != nil {
		return m.known.sources
	}
	s := &sources{m: m, memory: m.memory(), copies: byID[[]spirv.ID]{places: make([]int32, dense(m.Bound()))}}
	m.known.sources = s
	s.copy(contentsOf(s.memory.escaped()), 0)
	for f := range m.linked() {
		for _, id := range append(f.Parameters(), f.ID) {
			s.copy(id, 0)
		}
	}
	for _, f := range m.Functions {
		for _, in := range f.Instructions() {
			s.note(f, in)
		}
	}
	return s
}

func (s *sources) copy(to, from spirv.ID) {
	list := s.copies.at(dense(to))
	*list = append(*list, from)
}

func (s *sources) note(f *spirv.Function, in spirv.Instruction) {
	store := func(pointer, value spirv.ID) {
		if r := s.memory.of(pointer); r != 0 {
			s.copy(contentsOf(r), value)
		}
	}
	switch op := in.Op(); {
	case op == spirv.OpFunctionCall:
		for i, p := range s.m.Callee(in).Parameters() {
			s.copy(p, in[4+i])
		}
	case op == spirv.OpReturnValue:
		s.copy(f.ID, in[1])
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
	case spirv.OpFunctionParameter, spirv.OpFunction, spirv.OpNop:
		return *s.copies.at(dense(id)), true
	case spirv.OpLoad:
		if r := s.memory.of(in[3]); r != 0 {
			return []spirv.ID{contentsOf(r)}, true
		}
	case spirv.OpPhi:
		for i := 3; i < len(in); i += 2 {
			from = append(from, in[i])
		}
		return from, true
	case spirv.OpSelect:
		return in[4:], true
	case spirv.OpFunctionCall, spirv.OpCopyObject, spirv.OpCompositeExtract, spirv.OpVectorExtractDynamic:
		return in[3:4], true
	case spirv.OpCompositeInsert, spirv.OpVectorInsertDynamic, spirv.OpVectorShuffle:
		return in[3:5], true
	case spirv.OpCompositeConstruct, spirv.OpConstantComposite:
		return in[3:], true
	}
	return nil, false
}

// A search answers a question about a value by asking it of the value's sources, and remembers each answer.
type search[Answer any] struct {
	workOut func(spirv.ID) Answer
	// inLoop is the answer for a value that leads back to itself, and unknown for one that is too far back.
	inLoop, unknown Answer

	known []memo[Answer] // by dense id
	depth int
}

type memo[Answer any] struct {
	answer  Answer
	isKnown bool
}

func (s *search[Answer]) answer(id spirv.ID) Answer {
	const deepest = 1000
	at := int(dense(id))
	if at >= len(s.known) {
		s.known = append(s.known, make([]memo[Answer], at+1-len(s.known))...)
	}
	if s.known[at].isKnown {
		return s.known[at].answer
	} else if s.depth == deepest {
		return s.unknown
	}
	s.known[at] = memo[Answer]{s.inLoop, true}
	s.depth++
	answer := s.workOut(id)
	s.depth--
	s.known[at].answer = answer
	return answer
}
