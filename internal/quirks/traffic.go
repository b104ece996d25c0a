package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// traffic is the part of a module that deals with writable memory. It is most often a small part, and so the analyses
// of addresses look at nothing else.
type traffic struct {
	m *module
	// accesses has a function's calls, and its instructions that read or write, in order.
	accesses map[*spirv.Function][]spirv.Use
	// addressing has all that their addresses come from, with calls, returns and the tests of hinted loops. Callers come first.
	addressing []spirv.Use
	// parts divides addressing among the functions.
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

func (m *module) traffic() *traffic {
	if m.known.traffic != nil {
		return m.known.traffic
	}
	t := &traffic{m: m, accesses: make(map[*spirv.Function][]spirv.Use, len(m.Functions)), partOf: make(map[*spirv.Function]*part, len(m.Functions))}
	m.known.traffic = t
	s := slice{m: m, marked: make([]bool, m.Bound())}
	all := make([]spirv.Use, 0, m.instructionCount())
	for _, f := range m.calleesFirst() {
		isHinted, first := false, len(all)
		for b, in := range f.Instructions() {
			isAccess := false
			switch in.Op() {
			case spirv.OpLoopMerge:
				isHinted = true
			case spirv.OpBranchConditional, spirv.OpSwitch:
				if isHinted {
					s.add(in[1])
				}
			case spirv.OpFunctionCall:
				isAccess = true
				s.addArguments(in)
			case spirv.OpCopyMemorySized:
				s.add(in[3])
			}
			m.accesses(in, func(pointer *spirv.ID, _ bool) {
				isAccess = true
				s.add(*pointer)
			})
			if isAccess {
				all = append(all, spirv.Use{Block: b, Instruction: in})
			}
		}
		t.accesses[f], t.partOf[f] = slices.Clip(all[first:]), &part{hasPhis: f.Has(spirv.OpPhi)}
	}
	t.addressing = make([]spirv.Use, 0, cap(all))
	for _, f := range slices.Backward(m.calleesFirst()) {
		own, first := t.partOf[f], len(t.addressing)
		for b, in := range f.Instructions() {
			if s.holds(f, in) {
				t.addressing = append(t.addressing, spirv.Use{Block: b, Instruction: in})
			}
		}
		own.code, t.parts = t.addressing[first:], append(t.parts, own)
		for _, callee := range f.Callees() {
			t.partOf[callee].callers = append(t.partOf[callee].callers, own)
		}
	}
	return t
}

func (m *module) instructionCount() (n int) {
	for _, f := range m.Functions {
		n += size(f)
	}
	return n
}

func size(f *spirv.Function) (instructions int) {
	for _, b := range f.Blocks {
		instructions += len(b.Code)
	}
	return instructions
}

// A slice has some values and all that they come from, short of memory.
type slice struct {
	m       *module
	marked  []bool // by id; a function stands for its result
	pending []spirv.ID
}

func (s *slice) add(id spirv.ID) {
	for s.pending = append(s.pending, id); len(s.pending) > 0; {
		id, s.pending = s.pending[len(s.pending)-1], s.pending[:len(s.pending)-1]
		if s.marked[id] {
			continue
		}
		s.marked[id] = true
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

func (s *slice) addArguments(call spirv.Instruction) {
	for i, p := range s.m.Callee(call).Parameters() {
		if _, isPointer := s.m.storageOf(p); isPointer || s.marked[p] {
			s.add(call[4+i])
		}
	}
}

func (s *slice) holds(f *spirv.Function, in spirv.Instruction) bool {
	switch in.Op() {
	case spirv.OpFunctionCall:
		return true
	case spirv.OpReturnValue:
		return s.marked[f.ID]
	case spirv.OpBranchConditional, spirv.OpSwitch:
		return s.marked[in[1]]
	}
	id, _ := in.Result()
	return id != 0 && s.marked[id]
}

// settle repeats a step of an analysis of addresses until it learns no more. What a step learns can reach an earlier
// instruction only through a phi or a return, so most functions are gone through once.
func (t *traffic) settle(step func(*spirv.Block, spirv.Instruction) (changed bool)) {
	for _, p := range t.parts {
		p.isDue = true
	}
	for again := true; again; {
		again = false
		for _, p := range t.parts {
			if !p.isDue {
				continue
			}
			p.isDue = false
			for _, use := range p.code {
				if step(use.Block, use.Instruction) {
					again = t.passOn(p, use.Instruction) || again
				}
			}
		}
	}
}

// passOn marks the functions that a change at an instruction bears on, and reports whether any has been passed already.
func (t *traffic) passOn(p *part, in spirv.Instruction) bool {
	switch p.isDue = p.hasPhis; in.Op() {
	case spirv.OpFunctionCall:
		t.partOf[t.m.Callee(in)].isDue = true
	case spirv.OpReturnValue:
		for _, caller := range p.callers {
			caller.isDue = true
		}
		return true
	}
	return p.isDue
}

// accesses calls visit with each operand through which an instruction, other than a call, reads or writes memory that
// can be written.
func (m *module) accesses(in spirv.Instruction, visit func(pointer *spirv.ID, writes bool)) {
	first, end := 1, len(in)
	switch op := in.Op(); {
	case op == spirv.OpLoad:
		first, end = 3, 4
	case op == spirv.OpStore:
		end = 2
	case op == spirv.OpCopyMemory, op == spirv.OpCopyMemorySized:
		end = 3
	case op == spirv.OpExtInst:
		first = 5
	case isComputation(op), op == spirv.OpFunctionCall, spirv.OpLoopMerge <= op && op <= spirv.OpLifetimeStop, op == spirv.OpLine:
		return
	}
	// A literal among these words may pass for a pointer, which at worst adds an access.
	for i := first; i < end; i++ {
		class, isPointer := m.storageOf(in[i])
		if isPointer && class != spirv.StorageClassInput && class != spirv.StorageClassUniformConstant {
			visit(&in[i], m.mayWrite(in, &in[i]))
		}
	}
}
