package quirks

import (
	"math/bits"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// effects says what a function and its callees may do to memory.
type effects struct {
	// changing has what is written, and what other work-items may write at a barrier.
	read, written, changing objects
	// keepsValues is set if a value may be stored where an optimiser can follow it, as in private memory.
	keepsValues bool
}

func (e effects) and(more effects) effects {
	return effects{e.read | more.read, e.written | more.written, e.changing | more.changing, e.keepsValues || more.keepsValues}
}

// lifetimes finds how long loaded values are in use.
type lifetimes struct {
	*origins
	effects map[*spirv.Function]effects
	lastUse []int32 // by id; past the end of its function for a value that leaves it
	// timeline keeps its room from one function to the next.
	timeline *timeline
}

func (m *module) lifetimes() *lifetimes {
	l := &lifetimes{origins: m.origins(), effects: map[*spirv.Function]effects{}}
	for _, f := range m.calleesFirst() {
		var all effects
		if len(f.Blocks) == 0 {
			all = effects{written: ^objects(0), changing: ^objects(0)}
		} else if hasCollective(f) {
			all.changing = sharedObjects
		}
		for _, use := range m.traffic().accesses[f] {
			all = all.and(l.effectsOf(use.Instruction))
		}
		l.effects[f] = all
	}
	return l
}

func (l *lifetimes) effectsOf(in spirv.Instruction) (e effects) {
	if in.Op() == spirv.OpFunctionCall {
		return l.effects[l.m.Callee(in)]
	} else if isCollective(in.Op()) {
		e.changing = sharedObjects
	}
	l.m.accesses(in, func(pointer *spirv.ID, writes bool) {
		if touched := l.of(*pointer); writes {
			e = e.and(effects{written: touched, changing: touched, keepsValues: l.m.mayBePrivate(*pointer)})
		} else {
			e.read |= touched
		}
	})
	return e
}

// A fate says what becomes of the values that a function loads, by the objects that they come from.
type fate struct {
	// overwritten may change between a load and a use of what is computed from it.
	overwritten objects
	// outliving give values that the caller may use.
	outliving objects
}

func (l *lifetimes) judge(f *spirv.Function) fate {
	if l.lastUse == nil {
		l.lastUse, l.timeline = make([]int32, l.m.Bound()), &timeline{lifetimes: l, spans: map[*spirv.Loop]span{}}
	}
	t := l.timeline
	t.loops, t.code, t.done = f.Loops(), slices.Grow(t.code[:0], size(f)), slices.Grow(t.done[:0], size(f))
	for i := range t.changes {
		t.changes[i] = t.changes[i][:0]
	}
	t.number(f.ReversePostorder(), nil)
	forwarded := t.keepForwarded(f)
	for t.extendLives() {
	}
	found := t.judgeLoads()
	found.overwritten |= forwarded
	return found
}

// A timeline numbers a function's instructions so that only a loop leads back to an earlier one.
type timeline struct {
	*lifetimes
	loops *spirv.Loops

	code    []spirv.Use
	done    []effects // by each instruction; the last of a loop has all that the loop reads
	spans   map[*spirv.Loop]span
	changes [64][]int // for each object, where it may change
}

type span struct{ start, end int }

// number takes blocks in reverse postorder, but for keeping those of each loop inside parent together.
func (t *timeline) number(blocks []*spirv.Block, parent *spirv.Loop) (read objects) {
	for _, b := range blocks {
		switch loop := t.loops.Of(b); {
		case loop == parent:
			for _, in := range b.Code {
				effects := t.effectsOf(in)
				for rest := uint64(effects.changing); rest != 0; rest &= rest - 1 {
					object := bits.TrailingZeros64(rest)
					t.changes[object] = append(t.changes[object], len(t.code))
				}
				t.code, t.done = append(t.code, spirv.Use{Block: b, Instruction: in}), append(t.done, effects)
				read |= effects.read
			}
		case loop.Header == b && loop.Parent == parent:
			start := len(t.code)
			inLoop := t.number(loop.Blocks, loop)
			t.spans[loop] = span{start, len(t.code)}
			t.done[len(t.code)-1].read |= inLoop
			read |= inLoop
		}
	}
	return read
}

// keepForwarded marks the stores whose values an optimiser may hand to a later load, as it does unless a barrier lies
// between. It returns what the calls among them read.
func (t *timeline) keepForwarded(f *spirv.Function) (read objects) {
	var later, beforeBarrier objects
	var barrier *spirv.Block
	for at, use := range slices.Backward(t.code) {
		e := &t.done[at]
		if e.written&beforeBarrier != 0 || e.written&later != 0 && !f.PostDominators().Dominates(barrier, use.Block) {
			if e.keepsValues = true; use.Op() == spirv.OpFunctionCall {
				read |= e.read
			}
		}
		if use.Op() == spirv.OpControlBarrier {
			barrier, beforeBarrier = use.Block, beforeBarrier&t.restricted
		}
		later, beforeBarrier = later|e.read, beforeBarrier|e.read
	}
	return read
}

// end returns the last place at which the instruction at this one, or anything computed from it, needs its operands.
func (t *timeline) end(at int) int {
	in := t.code[at].Instruction
	id, _ := in.Result()
	switch op := in.Op(); {
	case op == spirv.OpReturnValue, t.done[at].keepsValues:
		return len(t.code) + 1
	case isCollective(op):
		return at // its result is never worked out again
	case op == spirv.OpFunctionCall:
		return max(at+1, int(t.lastUse[id])) // the callee may write first
	case op == spirv.OpPhi:
		if loop := t.loops.Of(t.code[at].Block); loop != nil && (loop.Header == t.code[at].Block || loop.Irreducible) {
			at = t.spans[loop].end
		}
	}
	return max(at, int(t.lastUse[id]))
}

func (t *timeline) extendLives() (changed bool) {
	for at, use := range slices.Backward(t.code) {
		end, innermost := t.end(at), t.loops.Of(use.Block)
		t.m.Operands(use.Instruction, func(operand *spirv.ID) {
			home := t.m.BlockOf(*operand)
			if home == nil || home.Label == *operand {
				return
			}
			last := end
			for loop := innermost; home != use.Block && loop != nil && !loop.Contains(home); loop = loop.Parent {
				last = max(last, t.spans[loop].end)
			}
			if last > int(t.lastUse[*operand]) {
				// Going backwards, only a phi names what has been passed already.
				t.lastUse[*operand], changed = int32(last), changed || use.Op() == spirv.OpPhi
			}
		})
	}
	return changed
}

func (t *timeline) judgeLoads() (found fate) {
	for at, use := range t.code {
		pointer := t.m.source(use.Instruction)
		if pointer == nil {
			continue
		}
		life := span{at + 1, t.end(at)}
		if life.end > len(t.code) {
			found.outliving |= t.of(*pointer)
		}
		for loop := t.loops.Of(use.Block); loop != nil && t.spans[loop].end <= life.end; loop = loop.Parent {
			life.start = t.spans[loop].start
		}
		for rest := uint64(t.of(*pointer)); rest != 0; rest &= rest - 1 {
			changes := t.changes[bits.TrailingZeros64(rest)]
			if next, _ := slices.BinarySearch(changes, life.start); next < len(changes) && changes[next] < life.end {
				found.overwritten |= objects(rest & -rest)
			}
		}
	}
	return found
}
