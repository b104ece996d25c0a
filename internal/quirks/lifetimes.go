package quirks

import (
	"math/bits"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// lifetime says what becomes of the values that a function loads, by the objects that they come from.
type lifetime struct {
	// overwritten may change, by a write or at a barrier, between a load and a use of what is computed from it.
	overwritten objects
	// outliving give values that the caller may use.
	outliving objects
	// written has all that the function and its callees may write, and changing also what others may at its barriers.
	written, changing objects
	// keepsValues is set if it may store a value in private memory, where an optimiser can follow it.
	keepsValues bool
}

func (o *origins) lifetimes() map[*spirv.Function]lifetime {
	all, lastUse := map[*spirv.Function]lifetime{}, make([]int, o.m.Bound())
	for _, f := range spirv.Reachable(o.m.Functions...) {
		if len(f.Blocks) == 0 {
			all[f] = lifetime{written: ^objects(0), changing: ^objects(0)}
			continue
		}
		t := timeline{origins: o, callees: all, loops: f.Loops(), spans: map[*spirv.Loop]span{}, lastUse: lastUse}
		t.number(f)
		for t.extendLives() {
		}
		all[f] = t.judgeLoads()
	}
	return all
}

// A timeline numbers a function's instructions so that only a loop leads back to an earlier one.
type timeline struct {
	*origins
	lifetime
	callees map[*spirv.Function]lifetime
	loops   *spirv.Loops

	code    []spirv.Use
	spans   map[*spirv.Loop]span
	changes [64][]int // for each object, where it may change
	lastUse []int     // by id; past the end for a value that leaves the function
}

type span struct{ start, end int }

func (t *timeline) number(f *spirv.Function) {
	for _, b := range f.ReversePostorder() {
		start := len(t.code)
		for _, in := range b.Code {
			for rest := uint64(t.effects(in)); rest != 0; rest &= rest - 1 {
				object := bits.TrailingZeros64(rest)
				t.changes[object] = append(t.changes[object], len(t.code))
			}
			t.code = append(t.code, spirv.Use{Block: b, Instruction: in})
		}
		for loop := t.loops.Of(b); loop != nil; loop = loop.Parent {
			if b == loop.Header {
				t.spans[loop] = span{start: start}
			}
			t.spans[loop] = span{t.spans[loop].start, len(t.code)}
		}
	}
}

// effects notes what an instruction does to memory, and returns the objects that may change there.
func (t *timeline) effects(in spirv.Instruction) (changing objects) {
	if in.Op() == spirv.OpFunctionCall {
		callee := t.callees[t.m.Callee(in)]
		changing, t.written = callee.changing, t.written|callee.written
	} else if isCollective(in.Op()) {
		changing = sharedObjects
	}
	t.m.accesses(in, func(pointer *spirv.ID, writes bool) {
		if writes {
			changing, t.written = changing|t.of(*pointer), t.written|t.of(*pointer)
		}
	})
	t.changing, t.keepsValues = t.changing|changing, t.keepsValues || t.keeps(in)
	return changing
}

func (t *timeline) keeps(in spirv.Instruction) (keeps bool) {
	if in.Op() == spirv.OpFunctionCall {
		return t.callees[t.m.Callee(in)].keepsValues
	}
	t.m.accesses(in, func(pointer *spirv.ID, writes bool) { keeps = keeps || writes && t.m.mayBePrivate(*pointer) })
	return keeps
}

// end returns the last place at which the instruction at this one, or anything computed from it, needs its operands.
func (t *timeline) end(at int) int {
	in := t.code[at].Instruction
	id, _ := in.Result()
	switch op := in.Op(); {
	case op == spirv.OpReturnValue, t.keeps(in):
		return len(t.code) + 1
	case op == spirv.OpFunctionCall:
		return max(at+1, t.lastUse[id]) // the callee may write first
	case op == spirv.OpPhi:
		if loop := t.loops.Of(t.code[at].Block); loop != nil && (loop.Header == t.code[at].Block || loop.Irreducible) {
			at = t.spans[loop].end
		}
	}
	return max(at, t.lastUse[id])
}

func (t *timeline) extendLives() (changed bool) {
	for at, use := range slices.Backward(t.code) {
		end := t.end(at)
		t.m.Operands(use.Instruction, func(operand *spirv.ID) {
			home := t.m.BlockOf(*operand)
			if home == nil || home.Label == *operand {
				return
			}
			last := end
			for loop := t.loops.Of(use.Block); loop != nil && !loop.Contains(home); loop = loop.Parent {
				last = max(last, t.spans[loop].end)
			}
			if last > t.lastUse[*operand] {
				// Going backwards, only a phi names what has been passed already.
				t.lastUse[*operand], changed = last, changed || use.Op() == spirv.OpPhi
			}
		})
	}
	return changed
}

func (t *timeline) judgeLoads() lifetime {
	for at, use := range t.code {
		pointer := t.m.source(use.Instruction)
		if pointer == nil {
			continue
		}
		life := span{at + 1, t.end(at)}
		if life.end > len(t.code) {
			t.outliving |= t.of(*pointer)
		}
		for loop := t.loops.Of(use.Block); loop != nil && t.spans[loop].end <= life.end; loop = loop.Parent {
			life.start = t.spans[loop].start
		}
		for rest := uint64(t.of(*pointer)); rest != 0; rest &= rest - 1 {
			changes := t.changes[bits.TrailingZeros64(rest)]
			if next, _ := slices.BinarySearch(changes, life.start); next < len(changes) && changes[next] < life.end {
				t.overwritten |= objects(rest & -rest)
			}
		}
	}
	return t.lifetime
}
