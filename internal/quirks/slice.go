package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// A slice has some values and all that they come from, short of memory. It is most often a small part of the module,
// and an analysis of those values looks at nothing else.
type slice struct {
	m       *module
	marked  []bool // by id; a function stands for its result
	pending []spirv.ID
	size    int // a guess at the length of code
	// code has the instructions, with the calls, returns and branches that pass on or test their values. Callers come first.
	code []spirv.Use
	// parts divides code among the functions.
	parts  []*part
	partOf map[*spirv.Function]*part
}

type part struct {
	code    []spirv.Use
	hasPhis bool
	callers []*part
	// isDue is set while what the function starts from has changed since settle went through it.
	isDue bool
}

// slice gives each function to seed, callees first, which adds the values that are wanted.
func (m *module) slice(seed func(*slice, *spirv.Function)) *slice {
	s := &slice{m: m, marked: make([]bool, m.Bound()), partOf: make(map[*spirv.Function]*part, len(m.Functions))}
	for _, f := range m.calleesFirst() {
		seed(s, f)
		s.partOf[f] = &part{hasPhis: f.Has(spirv.OpPhi)}
		if slices.ContainsFunc(f.Callees(), s.hasParameterOf) {
			for _, call := range f.Calls() {
				s.addArguments(call.Instruction)
			}
		}
	}
	s.code = make([]spirv.Use, 0, s.size)
	for _, f := range slices.Backward(m.calleesFirst()) {
		own, first := s.partOf[f], len(s.code)
		for b, in := range f.Instructions() {
			if s.holds(f, in) {
				s.code = append(s.code, spirv.Use{Block: b, Instruction: in})
			}
		}
		own.code, s.parts = s.code[first:], append(s.parts, own)
		for _, callee := range f.Callees() {
			s.partOf[callee].callers = append(s.partOf[callee].callers, own)
		}
	}
	return s
}

func (s *slice) add(id spirv.ID) {
	if s.marked[id] {
		return
	}
	for s.pending = append(s.pending, id); len(s.pending) > 0; {
		id, s.pending = s.pending[len(s.pending)-1], s.pending[:len(s.pending)-1]
		if s.marked[id] {
			continue
		}
		s.marked[id] = true
		s.size++
		if in := s.m.Definition(id); in.Op() == spirv.OpFunction {
			for _, b := range s.m.Function(id).Blocks {
				if last := b.Terminator(); last.Op() == spirv.OpReturnValue {
					s.pending = append(s.pending, last[1])
				}
			}
		} else if in.Op() != spirv.OpLoad {
			s.m.Operands(in, func(operand *spirv.ID) { s.pending = append(s.pending, *operand) })
		}
	}
}

func (s *slice) hasParameterOf(f *spirv.Function) bool {
	return slices.ContainsFunc(f.Parameters(), func(p spirv.ID) bool { return s.marked[p] })
}

func (s *slice) addArguments(call spirv.Instruction) {
	if call.Op() != spirv.OpFunctionCall {
		return
	}
	for i, p := range s.m.Callee(call).Parameters() {
		if s.marked[p] {
			s.add(call[4+i])
		}
	}
}

func (s *slice) holds(f *spirv.Function, in spirv.Instruction) bool {
	switch in.Op() {
	case spirv.OpFunctionCall:
		return s.marked[in[2]] || s.hasParameterOf(s.m.Callee(in))
	case spirv.OpReturnValue:
		return s.marked[f.ID]
	case spirv.OpBranchConditional, spirv.OpSwitch:
		return s.marked[in[1]]
	}
	id, _ := in.Result()
	return id != 0 && s.marked[id]
}

// settle repeats a step of an analysis until it learns no more. What a step learns can reach an earlier
// instruction only through a phi or a return, so most functions are gone through once.
func (s *slice) settle(step func(*spirv.Block, spirv.Instruction) (changed bool)) {
	for _, p := range s.parts {
		p.isDue = true
	}
	for again := true; again; {
		again = false
		for _, p := range s.parts {
			if !p.isDue {
				continue
			}
			p.isDue = false
			for _, use := range p.code {
				if step(use.Block, use.Instruction) {
					again = s.passOn(p, use.Instruction) || again
				}
			}
		}
	}
}

// passOn marks the functions that a change at an instruction bears on, and reports whether any has been passed already.
func (s *slice) passOn(p *part, in spirv.Instruction) bool {
	switch p.isDue = p.hasPhis; in.Op() {
	case spirv.OpFunctionCall:
		s.partOf[s.m.Callee(in)].isDue = true
	case spirv.OpReturnValue:
		for _, caller := range p.callers {
			caller.isDue = true
		}
		return true
	}
	return p.isDue
}
