package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// divergence knows what may differ between the work-items of a group. It spreads from the ids and from all that is
// not understood, through operands, calls, private memory and branches, to a fixed point. A function has one answer
// for all its callers.
//
// Its graph has a node for each id. A value's says that it is divergent, a label's that only some work-items may run
// the block, and a function's that its result is divergent. A pointer to private memory counts as uniform if all
// work-items have the same element of their own object. Further nodes stand for the contents of each region.
type divergence struct {
	m      *module
	memory *memory
	bound  spirv.ID

	// marked has the divergent nodes, and fixed those that will never be.
	marked, fixed []bool
	pending       []spirv.ID
	// first and edges hold a linked list, for each node, of those that depend on it.
	first []int32
	edges []edge
	// branches has the blocks that end by testing a value.
	branches map[spirv.ID][]*spirv.Block
	flows    map[*spirv.Function]*controlFlow
}

type edge struct {
	to   spirv.ID
	next int32
}

func (m *module) divergence() *divergence {
	if m.known.divergence != nil {
		return m.known.divergence
	}
	memory := m.memory()
	bound := m.Bound()
	d := &divergence{
		m: m, memory: memory, bound: bound, marked: make([]bool, 2*bound), fixed: make([]bool, 2*bound), first: make([]int32, 2*bound),
		edges: make([]edge, 1, bound/2), branches: map[spirv.ID][]*spirv.Block{}, flows: map[*spirv.Function]*controlFlow{},
	}
	m.known.divergence = d
	d.markSources()
	for _, f := range slices.Backward(m.calleesFirst()) { // most values are then known to be divergent at once
		for b, in := range f.Instructions() {
			d.connect(b, in)
			d.spread()
		}
	}
	return d
}

// value reports whether a value may differ between the work-items that compute it, or between those that use it after
// leaving a loop in different rounds. What is newer than the analysis may.
func (d *divergence) value(id spirv.ID) bool { return id >= d.bound || d.marked[id] }

// block reports whether work-items may differ in whether they run b, or in how often.
func (d *divergence) block(b *spirv.Block) bool {
	return d.value(b.Label) || d.value(b.Function.Blocks[0].Label)
}

// branch reports whether the work-items that run b may leave it by different ways.
func (d *divergence) branch(b *spirv.Block) bool {
	return len(b.Succs) > 1 && d.value(b.Terminator()[1])
}

func (d *divergence) contents(r region) spirv.ID { return d.bound + r }

func (d *divergence) mark(node spirv.ID) {
	if !d.marked[node] {
		d.marked[node], d.pending = true, append(d.pending, node)
	}
}

func (d *divergence) depend(node, on spirv.ID) {
	if d.marked[on] {
		d.mark(node)
	} else if !d.marked[node] && !d.fixed[on] {
		d.edges = append(d.edges, edge{node, d.first[on]})
		d.first[on] = int32(len(d.edges) - 1)
	}
}

func (d *divergence) dependOnControl(node spirv.ID, b *spirv.Block) {
	d.depend(node, b.Label)
	d.depend(node, b.Function.Blocks[0].Label)
}

func (d *divergence) markSources() {
	for in := range d.m.Globals().Instructions() {
		id, _ := in.Result()
		d.fixed[id] = true
	}
	d.mark(d.contents(d.memory.escaped()))
	for id, operands := range d.m.Decorations(spirv.DecorationBuiltIn) {
		if !isUniformInput(spirv.BuiltIn(operands[0])) {
			d.mark(id)
		}
	}
	for f := range d.m.linked() {
		if len(f.Blocks) == 0 {
			d.mark(f.ID)
			continue
		}
		d.mark(f.Blocks[0].Label)
		for _, p := range f.Parameters() {
			d.mark(p)
		}
	}
}

func isUniformInput(b spirv.BuiltIn) bool {
	switch b {
	case spirv.BuiltInNumWorkgroups, spirv.BuiltInWorkgroupSize, spirv.BuiltInWorkgroupId, spirv.BuiltInWorkDim,
		spirv.BuiltInGlobalSize, spirv.BuiltInEnqueuedWorkgroupSize, spirv.BuiltInGlobalOffset,
		spirv.BuiltInSubgroupMaxSize, spirv.BuiltInNumSubgroups, spirv.BuiltInNumEnqueuedSubgroups:
		return true
	}
	return false
}

// connect adds the edges of one instruction.
func (d *divergence) connect(b *spirv.Block, in spirv.Instruction) {
	switch in.Op() {
	case spirv.OpBranchConditional, spirv.OpSwitch:
		if d.marked[in[1]] {
			d.part(b)
		} else {
			d.branches[in[1]] = append(d.branches[in[1]], b)
		}
	case spirv.OpReturnValue:
		d.depend(b.Function.ID, in[1])
	case spirv.OpPhi:
		for i := 3; i < len(in); i += 2 {
			d.depend(in[2], in[i])
		}
	case spirv.OpFunctionCall:
		callee := d.m.Callee(in)
		d.depend(in[2], callee.ID)
		for i, p := range callee.Parameters() {
			d.depend(p, in[4+i])
		}
		if len(callee.Blocks) > 0 {
			d.dependOnControl(callee.Blocks[0].Label, b)
		}
	default:
		d.connectOperands(b, in)
	}
}

func (d *divergence) connectOperands(b *spirv.Block, in spirv.Instruction) {
	var room [8]spirv.ID
	read, written := room[:0:6], room[6:6]
	touchesMemory := !derivesPointer(in.Op())
	d.m.Operands(in, func(operand *spirv.ID) {
		read = append(read, *operand)
		if r := d.memory.of(*operand); r != 0 && touchesMemory {
			if read = append(read, d.contents(r)); d.m.mayWrite(in, operand) {
				written = append(written, d.contents(r))
			}
		}
	})
	for _, node := range written {
		d.dependOnControl(node, b)
	}
	if id, _ := in.Result(); id != 0 {
		written = append(written, id)
	}
	for _, node := range written {
		if slices.ContainsFunc(read, func(operand spirv.ID) bool { return d.marked[operand] }) || d.isSource(in) {
			d.mark(node)
			continue
		}
		for _, operand := range read {
			d.depend(node, operand)
		}
	}
}

// isSource reports whether an instruction may give work-items different results from the same operands.
func (d *divergence) isSource(in spirv.Instruction) bool {
	switch op := in.Op(); op {
	case spirv.OpLoad:
		return spirv.MemoryAccess(in.Operand(4))&spirv.MemoryAccessVolatile != 0
	case spirv.OpConvertPtrToU:
		return d.memory.of(in[3]) != 0
	case spirv.OpExtInst:
		std, ok := d.m.StdOf(in)
		return !ok || std == spirv.StdPrintf
	case spirv.OpStore, spirv.OpCopyMemory, spirv.OpCopyMemorySized:
		return false
	default:
		return !isComputation(op)
	}
}

func (d *divergence) spread() {
	for len(d.pending) > 0 {
		node := d.pending[len(d.pending)-1]
		d.pending = d.pending[:len(d.pending)-1]
		for e := d.first[node]; e != 0; e = d.edges[e].next {
			d.mark(d.edges[e].to)
		}
		for _, b := range d.branches[node] {
			d.part(b)
		}
	}
}
