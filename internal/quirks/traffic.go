package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// traffic is the part of a module that deals with writable memory. It is most often a small part, and so the analyses
// of addresses look at nothing else.
type traffic struct {
	// accesses has a function's calls, and its instructions that read or write, in order.
	accesses map[*spirv.Function][]spirv.Use
	// addressing has all that their addresses come from, with calls, returns and the tests of hinted loops. Callers come first.
	addressing []spirv.Use
}

func (m *module) traffic() *traffic {
	if m.known.traffic != nil {
		return m.known.traffic
	}
	t := &traffic{accesses: map[*spirv.Function][]spirv.Use{}}
	m.known.traffic = t
	s := slice{m: m, marked: make([]bool, m.Bound())}
	for _, f := range m.calleesFirst() {
		isHinted := false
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
				t.accesses[f] = append(t.accesses[f], spirv.Use{Block: b, Instruction: in})
			}
		}
	}
	for _, f := range slices.Backward(m.calleesFirst()) {
		for b, in := range f.Instructions() {
			if s.holds(f, in) {
				t.addressing = append(t.addressing, spirv.Use{Block: b, Instruction: in})
			}
		}
	}
	return t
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

// settle repeats a step of an analysis of addresses until it learns no more.
func (t *traffic) settle(step func(*spirv.Block, spirv.Instruction) (changed bool)) {
	for changed := true; changed; {
		changed = false
		for _, use := range t.addressing {
			changed = step(use.Block, use.Instruction) || changed
		}
	}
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
