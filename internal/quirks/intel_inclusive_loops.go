package quirks

// Intel's CPU runtime vectorises a loop that counts from zero to an inclusive bound so that it runs too many rounds. Its
// optimiser can bring most tests into that form, so only the plainest are left alone. The driver is right when it does
// not know where a counter starts, and it does not vectorise a loop that it cannot count.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

func hideLoopStarts(m *module) (changed bool) {
	var tests []*exitTest
	oneMore := m.sumsWithOne()
	for _, f := range m.Functions {
		for _, l := range f.Loops().All {
			for _, b := range l.Exiting() {
				if t := (&exitTest{module: m, oneMore: oneMore, loop: l, block: b}); m.loopOf(b) == l && !t.isPlain() {
					tests = append(tests, t.trace())
				}
			}
		}
	}
	if len(tests) == 0 {
		return false
	}
	zeros, divergence, constants := m.roundZeros(nil), m.divergence(), m.constants()
	// A uniform start, such as block * n, can fold to zero in more ways than can be foreseen.
	mayBeZero := func(id spirv.ID) bool { return !divergence.value(id) || constants.mayBe(id, anyConstant) }
	hidden := map[*spirv.ID]bool{}
	for _, t := range tests {
		e := m.edit(t.block.Function)
		if t.mayCountInMemory() || slices.ContainsFunc(t.counters, m.isNarrow) {
			exit := t.block.Terminator()
			exit[1] = zeros.mixInto(e, t.block, exit[1])
			e.insert(t.block, t.block.End())
			continue
		}
		for _, phi := range t.counters {
			for i := 3; i < len(phi); i += 2 {
				if from := m.BlockOf(phi[i+1]); !t.loop.Contains(from) && !hidden[&phi[i]] && mayBeZero(phi[i]) {
					phi[i], hidden[&phi[i]] = e.value(spirv.OpIAdd, phi[1], phi[i], e.opaqueZero(phi[1])), true
					e.insert(from, from.End())
				}
			}
		}
	}
	for i, t := range tests {
		if f := t.block.Function; i == 0 || f != tests[i-1].block.Function {
			f.Refresh()
		}
	}
	return zeros.finish() || len(hidden) > 0
}

// sumsWithOne finds the bounds that may be n + 1, from which an optimiser makes i <= n if the sum cannot wrap.
func (m *module) sumsWithOne() *search[bool] {
	s := &search[bool]{unknown: true}
	s.workOut = func(id spirv.ID) bool {
		switch in := m.Definition(id); in.Op() {
		case spirv.OpIAdd:
			return slices.ContainsFunc(in[3:], func(term spirv.ID) bool { n, _ := m.Integer(term); return n == 1 })
		case spirv.OpSConvert, spirv.OpUConvert:
			return s.answer(in[3])
		case spirv.OpPhi:
			return false
		}
		from, _ := m.sources().of(id)
		return slices.ContainsFunc(from, s.answer)
	}
	return s
}

// An exitTest is the branch at the end of a block, by which a loop can be left.
type exitTest struct {
	*module
	oneMore *search[bool]
	loop    *spirv.Loop
	block   *spirv.Block

	// These say what the test depends on. counters are integer phis of the loop's header.
	seen                      map[spirv.ID]bool
	counters                  []spirv.Instruction
	readsPrivate, readsShared bool
}

// isPlain reports whether the test compares a counter with a constant, or has the form of for (; i < n; i++) or of
// do ... while (++i < n).
func (t *exitTest) isPlain() bool {
	exit := t.block.Terminator()
	if exit.Op() != spirv.OpBranchConditional {
		return false
	}
	test, staysIfTrue := t.Definition(exit[1]), t.loop.Contains(t.BlockOf(exit[2]))
	if test.Op() < spirv.OpIEqual || test.Op() > spirv.OpSLessThanEqual {
		return false
	}
	isExclusive := staysIfTrue == slices.Contains([]spirv.Op{
		spirv.OpINotEqual, spirv.OpULessThan, spirv.OpSLessThan, spirv.OpUGreaterThan, spirv.OpSGreaterThan,
	}, test.Op())
	isPlainWith := func(counter, bound spirv.ID) bool {
		isCounter, isNext := t.roleOf(counter)
		return t.isLiteral(bound) && (isCounter || isNext) || isExclusive && (isNext || isCounter && t.comesFirst()) && !t.oneMore.answer(bound)
	}
	return isPlainWith(test[3], test[4]) || isPlainWith(test[4], test[3])
}

// roleOf reports whether id is a counter of at least 32 bits as a round begins, or as the next one will.
func (t *exitTest) roleOf(id spirv.ID) (isCounter, isNext bool) {
	in := t.Definition(id)
	if in.Op() == spirv.OpSConvert || in.Op() == spirv.OpUConvert {
		id, in = in[3], t.Definition(in[3])
	}
	if t.TypeOf(id).Operand(2) < 32 {
		return false, false
	}
	if in.Op() == spirv.OpIAdd || in.Op() == spirv.OpISub {
		phi := t.Definition(in[3])
		return false, t.isHeaderPhi(phi) && slices.Contains(phi[3:], id)
	}
	return t.isHeaderPhi(in) || in.Op() == spirv.OpLoad && t.loop.Contains(t.BlockOf(id)) && t.mayBePrivate(in[3]), false
}

func (t *exitTest) isHeaderPhi(in spirv.Instruction) bool {
	return in.Op() == spirv.OpPhi && t.BlockOf(in[2]) == t.loop.Header
}

// comesFirst reports whether a round does nothing before the test but what the test needs.
func (t *exitTest) comesFirst() bool {
	header := t.loop.Header
	if slices.Contains(t.loop.Latches, t.block) || t.block != header && !slices.Equal(header.Succs, []*spirv.Block{t.block}) {
		return false
	}
	t.trace()
	return !slices.ContainsFunc(slices.Concat(header.Code, t.block.Code), func(in spirv.Instruction) bool {
		id, _ := in.Result()
		return id != 0 && in.Op() != spirv.OpPhi && !t.seen[id] || in.Op() == spirv.OpStore
	})
}

// trace finds what, within the loop, the test depends on.
func (t *exitTest) trace() *exitTest {
	if t.seen != nil {
		return t
	}
	t.seen = map[spirv.ID]bool{}
	pending, followsBranches := []spirv.ID{t.block.Terminator()[1]}, false
	for len(pending) > 0 {
		id := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; t.seen[id] || !t.loop.Contains(t.BlockOf(id)) {
			continue
		}
		t.seen[id] = true
		in := t.Definition(id)
		lane, _ := t.shape(t.TypeOf(id).Operand(1))
		switch op := in.Op(); {
		case op == spirv.OpLabel, lane.Op() == spirv.OpTypeFloat:
			continue
		case op == spirv.OpLoad && !t.isFixed(in[3], 8):
			continue // data, which makes the loop one that cannot be counted
		case op == spirv.OpLoad:
			class, _ := t.storageOf(in[3])
			t.readsPrivate = t.readsPrivate || t.mayBePrivate(in[3])
			t.readsShared = t.readsShared || class != spirv.StorageClassInput
		case op == spirv.OpFunctionCall:
			t.readsPrivate = t.readsPrivate || slices.ContainsFunc(in[4:], t.mayBePrivate)
			t.readsShared = true
		case t.isHeaderPhi(in) && lane.Op() == spirv.OpTypeInt:
			t.counters = append(t.counters, in)
		case op == spirv.OpPhi && !followsBranches && (lane.Op() == spirv.OpTypeBool || slices.ContainsFunc(in[3:], t.isLiteral)):
			followsBranches = true // a flag
			for _, b := range t.loop.Blocks {
				if len(b.Succs) > 1 {
					pending = append(pending, b.Terminator()[1])
				}
			}
		}
		t.Operands(in, func(operand *spirv.ID) { pending = append(pending, *operand) })
	}
	return t
}

// isFixed reports whether a value may be the same in every round.
func (t *exitTest) isFixed(id spirv.ID, depth int) bool {
	in := t.Definition(id)
	fixed := true
	if depth > 0 && t.loop.Contains(t.BlockOf(id)) {
		fixed = in.Op() != spirv.OpPhi
		t.Operands(in, func(operand *spirv.ID) { fixed = fixed && t.isFixed(*operand, depth-1) })
	}
	return fixed
}

// mayCountInMemory reports whether the counter may be one whose start is out of reach.
func (t *exitTest) mayCountInMemory() bool {
	return t.readsPrivate || t.readsShared && len(t.counters) == 0
}

// isNarrow reports whether a counter has fewer than 32 bits. The vectorised form of its loop can leave other sums one
// round short, wherever it starts.
func (m *module) isNarrow(counter spirv.Instruction) bool {
	lane, _ := m.shape(counter[1])
	return lane[2] < 32
}
