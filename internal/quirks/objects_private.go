package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// regionsInMemory returns the regions of private memory that an optimiser may be unable to turn into values, if it
// unrolls only the loops that ask for it and inlines only small functions.
func (m *module) regionsInMemory() (regions []region) {
	memory, varies, large := m.memory(), m.runTimeValues(), m.largeFunctions()
	held, stays := map[region]bool{memory.escaped(): true}, []region{memory.escaped()}
	for _, kernel := range m.Kernels() {
		for _, p := range kernel.Parameters() {
			held[memory.of(p)] = true
		}
	}
	for _, use := range m.traffic().addressing.code {
		switch in, op := use.Instruction, use.Op(); {
		case op == spirv.OpVariable:
			held[memory.of(in[2])] = true
		case op == spirv.OpPhi, op == spirv.OpSelect,
			isAccessChain(op) && slices.ContainsFunc(in[4:], func(index spirv.ID) bool { return varies[index] }):
			stays = append(stays, memory.of(in[2]))
		}
	}
	for _, accesses := range m.traffic().accesses {
		for _, use := range accesses {
			in, op := use.Instruction, use.Op()
			if op == spirv.OpFunctionCall && large[m.Callee(in)] || op == spirv.OpExtInst || isVolatile(in) || op == spirv.OpCopyMemorySized && varies[in[3]] {
				m.Operands(in, func(operand *spirv.ID) { stays = append(stays, memory.of(*operand)) })
			}
		}
	}
	slices.Sort(stays)
	return slices.DeleteFunc(slices.Compact(stays), func(r region) bool { return r == 0 || !held[r] })
}

func isAccessChain(op spirv.Op) bool {
	return op == spirv.OpAccessChain || op == spirv.OpInBoundsAccessChain || isPointerChain(op)
}

// hasIndex reports whether an access chain has an index that is no constant.
func (m *module) hasIndex(chain spirv.Instruction) bool {
	return slices.ContainsFunc(chain[4:], func(index spirv.ID) bool { return !m.isLiteral(index) })
}

func isPointerChain(op spirv.Op) bool {
	return op == spirv.OpPtrAccessChain || op == spirv.OpInBoundsPtrAccessChain
}

func isVolatile(in spirv.Instruction) bool {
	var access spirv.ID
	switch in.Op() {
	case spirv.OpLoad, spirv.OpCopyMemorySized:
		access = in.Operand(4)
	case spirv.OpStore, spirv.OpCopyMemory:
		access = in.Operand(3)
	}
	return spirv.MemoryAccess(access)&spirv.MemoryAccessVolatile != 0
}

// largeFunctions returns those that may stay calls.
func (m *module) largeFunctions() map[*spirv.Function]bool {
	const alwaysInlined = 40 // instructions; LLVM's threshold is 45 of its own
	sizes, large := map[*spirv.Function]int{}, map[*spirv.Function]bool{}
	for _, f := range m.calleesFirst() {
		size := size(f)
		for _, use := range m.traffic().accesses[f] {
			if size <= alwaysInlined {
				size += sizes[m.Callee(use.Instruction)]
			}
		}
		control := spirv.FunctionControl(functionHead(f)[3])
		sizes[f] = min(size, alwaysInlined+1)
		large[f] = control&spirv.FunctionControlInline == 0 && (size > alwaysInlined || size == 0 || control&spirv.FunctionControlDontInline != 0)
	}
	return large
}

// unrolling returns the hint of the loop that a block heads, if that asks for any.
func unrolling(b *spirv.Block) spirv.LoopControl {
	if merge := b.Code[b.End()]; merge.Op() == spirv.OpLoopMerge {
		return spirv.LoopControl(merge[3]) & (spirv.LoopControlUnroll | spirv.LoopControlPartialCount)
	}
	return spirv.LoopControlNone
}

// runTimeValues marks, by id, what is no constant even once calls are inlined and hinted loops unrolled.
func (m *module) runTimeValues() []bool {
	varies := make([]bool, m.Bound())
	for _, kernel := range m.Kernels() {
		for _, p := range kernel.Parameters() {
			varies[p] = true
		}
	}
	m.traffic().addressing.settle(func(b *spirv.Block, in spirv.Instruction) (changed bool) {
		mark := func(id spirv.ID, is bool) {
			if is && id != 0 && !varies[id] {
				varies[id], changed = true, true
			}
		}
		id, _ := in.Result()
		switch op := in.Op(); {
		case op == spirv.OpFunctionCall:
			for i, p := range m.Callee(in).Parameters() {
				mark(p, varies[in[4+i]])
			}
			mark(id, true)
		case op == spirv.OpBranchConditional || op == spirv.OpSwitch:
			// A header's label stands for the number of its loop's rounds.
			if loop := b.Function.Loops().Of(b); loop != nil && slices.ContainsFunc(b.Succs, func(to *spirv.Block) bool { return !loop.Contains(to) }) {
				mark(loop.Header.Label, varies[in[1]])
			}
		case op == spirv.OpLoad, !isComputation(op), op == spirv.OpPhi && (unrolling(b) != spirv.LoopControlUnroll || varies[b.Label]):
			mark(id, true)
		default:
			m.Operands(in, func(operand *spirv.ID) { mark(id, varies[*operand] && m.Definition(*operand).Op() != spirv.OpLabel) })
		}
		return changed
	})
	return varies
}
