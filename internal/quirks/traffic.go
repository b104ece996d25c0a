package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// traffic is the part of a module that deals with writable memory.
type traffic struct {
	// accesses has a function's calls, and its instructions that read or write, in order.
	accesses map[*spirv.Function][]spirv.Use
	// addressing has all that their addresses come from, with pointers that are passed and the tests of hinted loops.
	addressing *slice
}

func (m *module) traffic() *traffic {
	if m.known.traffic != nil {
		return m.known.traffic
	}
	t := &traffic{accesses: make(map[*spirv.Function][]spirv.Use, len(m.Functions))}
	m.known.traffic = t
	var found []spirv.Use
	t.addressing = m.slice(func(s *slice, f *spirv.Function) {
		for _, p := range f.Parameters() {
			if _, isPointer := m.storageOf(p); isPointer {
				s.add(p)
			}
		}
		isHinted := false
		found = slices.Grow(found[:0], size(f))
		for b, in := range f.Instructions() {
			switch in.Op() {
			case spirv.OpLoopMerge:
				isHinted = true
			case spirv.OpBranchConditional, spirv.OpSwitch:
				if isHinted {
					s.add(in[1])
				}
			case spirv.OpCopyMemorySized:
				s.add(in[3])
			}
			isAccess := in.Op() == spirv.OpFunctionCall
			m.accesses(in, func(pointer *spirv.ID, _ bool) {
				isAccess = true
				s.add(*pointer)
			})
			if isAccess {
				found = append(found, spirv.Use{Block: b, Instruction: in})
			}
		}
		t.accesses[f] = slices.Clone(found)
	})
	return t
}

func size(f *spirv.Function) (instructions int) {
	for _, b := range f.Blocks {
		instructions += len(b.Code)
	}
	return instructions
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
