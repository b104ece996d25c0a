package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// A levelSet has bit n for the loop that is n deep in a function, and bit 0 for all the loops of its callers.
type levelSet uint64

// variance knows with which of the loops around it each value surely changes, however much is inlined and unrolled.
// Loops with barriers do not count, since no optimiser may copy them.
type variance struct {
	m       *module
	changes []levelSet // by id
	levels  map[*spirv.Loop]level
	// repeated has the functions that are called in a loop, but for kernels and those that another module may call.
	repeated map[*spirv.Function]bool
}

type level struct {
	bit levelSet
	// around has this loop and the others around it in its function, of those that count.
	around levelSet
}

func (m *module) variance() *variance {
	v := &variance{m: m, changes: make([]levelSet, m.Bound()), levels: map[*spirv.Loop]level{}, repeated: map[*spirv.Function]bool{}}
	fixed, waiting := m.linked(), m.reaching(hasCollective)
	for _, f := range m.Kernels() {
		fixed[f] = true
	}
	for _, f := range slices.Backward(m.calleesFirst()) { // callers first
		v.findLevels(f, waiting)
		if !v.repeated[f] && !hasLoop(f) {
			continue
		}
		for _, b := range f.ReversePostorder() {
			for _, in := range b.Code {
				if id, _ := in.Result(); id != 0 {
					v.changes[id] = v.workOut(b, in)
				}
				if in.Op() == spirv.OpFunctionCall && v.around(b) != 0 && !fixed[m.Callee(in)] && !waiting[m.Callee(in)] {
					v.noteCall(b, in)
				}
			}
		}
	}
	return v
}

func (v *variance) findLevels(f *spirv.Function, waiting map[*spirv.Function]bool) {
	waits := func(in spirv.Instruction) bool { return isCollective(in.Op()) || waiting[v.m.Callee(in)] }
	for _, l := range f.Loops().All {
		outer, ok := v.levels[l.Parent]
		if !ok {
			outer.bit = 1
		}
		own := level{outer.bit << 1, outer.around}
		if own.bit == 0 { // past 63 levels, which then count as one
			own.bit = outer.bit
		}
		if !l.Irreducible && (!waiting[f] || !loopHas(l, waits)) {
			own.around |= own.bit
		}
		v.levels[l] = own
	}
}

// around returns the loops that may repeat a block.
func (v *variance) around(b *spirv.Block) levelSet {
	levels := v.levels[b.Function.Loops().Of(b)].around
	if v.repeated[b.Function] {
		levels |= 1
	}
	return levels
}

// mayBeInvariant reports whether a value that b uses, or a part of a condition, may be the same in all the rounds of
// one of the loops around b.
func (v *variance) mayBeInvariant(id spirv.ID, b *spirv.Block) bool {
	return v.around(b)&^v.seenFrom(id, b) != 0
}

// seenFrom leaves out the loops that end between a value and its use.
func (v *variance) seenFrom(id spirv.ID, b *spirv.Block) levelSet {
	if int(id) >= len(v.changes) || v.changes[id] <= 1 {
		return v.changesOf(id)
	}
	l := b.Function.Loops().Of(v.m.BlockOf(id))
	for l != nil && !l.Contains(b) {
		l = l.Parent
	}
	return v.changes[id] & (max(v.levels[l].bit, 1)<<1 - 1)
}

func (v *variance) changesOf(id spirv.ID) levelSet {
	if int(id) >= len(v.changes) {
		return 0
	}
	return v.changes[id]
}

func (v *variance) noteCall(b *spirv.Block, call spirv.Instruction) {
	callee := v.m.Callee(call)
	for i, p := range callee.Parameters() {
		if v.mayBeInvariant(call[4+i], b) {
			v.changes[p] = 0
		} else if !v.repeated[callee] {
			v.changes[p] = 1
		}
	}
	v.repeated[callee] = true
}

func (v *variance) workOut(b *spirv.Block, in spirv.Instruction) (changes levelSet) {
	switch op := in.Op(); op {
	case spirv.OpPhi:
		return v.ofPhi(b, in)
	case spirv.OpLogicalAnd, spirv.OpLogicalOr: // either half can be moved
		return v.seenFrom(in[3], b) & v.seenFrom(in[4], b)
	case spirv.OpSelect:
		both := v.seenFrom(in[4], b) & v.seenFrom(in[5], b)
		if v.m.Definition(in[1]).Op() == spirv.OpTypeBool {
			return both & v.seenFrom(in[3], b)
		}
		return both | v.seenFrom(in[3], b)
	case spirv.OpCompositeConstruct, spirv.OpCompositeInsert, spirv.OpVectorShuffle, spirv.OpVectorInsertDynamic, spirv.OpFunctionCall:
		return 0
	default:
		if !isComputation(op) && op != spirv.OpExtInst {
			return ^levelSet(0)
		}
	}
	v.m.Operands(in, func(operand *spirv.ID) { changes |= v.seenFrom(*operand, b) })
	return changes
}

// ofPhi takes a phi at the top of a loop to change with it only if each round computes it from itself.
func (v *variance) ofPhi(b *spirv.Block, phi spirv.Instruction) levelSet {
	l := b.Function.Loops().Of(b)
	changes, own := ^levelSet(0), levelSet(0)
	if l != nil && l.Header == b && v.m.Definition(phi[1]).Op() != spirv.OpTypeVector {
		own = v.levels[l].bit
	}
	for i := 3; i < len(phi); i += 2 {
		if l == nil || l.Header != b || !l.Contains(v.m.BlockOf(phi[i+1])) {
			changes &= v.seenFrom(phi[i], v.m.BlockOf(phi[i+1]))
		} else if !v.isComputedFrom(phi[i], phi[2], 4) {
			changes, own = 0, 0
		}
	}
	return changes&(max(v.levels[l].bit, 1)<<1-1) | own
}

// isComputedFrom reports whether at most so many steps of arithmetic lead from source to id.
func (v *variance) isComputedFrom(id, source spirv.ID, steps int) (found bool) {
	in := v.m.Definition(id)
	op := in.Op()
	if steps > 0 && (spirv.OpSNegate <= op && op <= spirv.OpFMod || spirv.OpShiftRightLogical <= op && op <= spirv.OpNot ||
		op == spirv.OpExtInst || isPointerChain(op) || op == spirv.OpSConvert || op == spirv.OpUConvert) {
		v.m.Operands(in, func(operand *spirv.ID) {
			found = found || *operand == source || v.isComputedFrom(*operand, source, steps-1)
		})
	}
	return found
}
