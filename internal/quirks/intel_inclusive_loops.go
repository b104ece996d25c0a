package quirks

// Intel's CPU runtime vectorises a loop that counts from zero to an inclusive bound so that it runs too many rounds. Its
// optimiser can bring most tests into that form, so only the plainest are left alone. The driver is right when it does
// not know where a counter starts, and it does not vectorise a loop that it cannot count.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

func hideLoopStarts(m *module) (changed bool) {
	suspects := m.suspectLoops()
	if len(suspects) == 0 {
		return false
	}
	zeros, divergence, constants := m.roundZeros(nil), m.divergence(), m.constants()
	// A uniform start, such as block * n, can fold to zero in more ways than can be foreseen.
	mayBeZero := func(id spirv.ID) bool { return !divergence.value(id) || constants.mayBe(id, anyConstant) }
	edited := map[*spirv.Function]bool{}
	for _, t := range suspects {
		e := m.edit(t.loop.Header.Function)
		if t.mayCountInMemory() || slices.ContainsFunc(t.counters, m.isNarrow) {
			for _, b := range t.exits {
				b.Terminator()[1] = zeros.mixInto(e, b, b.Terminator()[1])
				e.insert(b, b.End())
			}
			continue
		}
		for _, phi := range t.counters {
			for i := 3; i < len(phi); i += 2 {
				if from := m.BlockOf(phi[i+1]); !t.loop.Contains(from) && mayBeZero(phi[i]) {
					phi[i], edited[e.f] = e.value(spirv.OpIAdd, phi[1], phi[i], e.opaqueZero(phi[1])), true
					e.insert(from, from.End())
				}
			}
		}
	}
	for f := range edited {
		f.Refresh()
	}
	return zeros.finish() || len(edited) > 0
}

// suspectLoops returns the loops that have a test which is not plain, with what such tests depend on.
func (m *module) suspectLoops() (suspects []*exitTrace) {
	oneMore := m.sumsWithOne()
	for _, f := range m.Functions {
		for _, l := range f.Loops().All {
			exits := slices.DeleteFunc(l.Exiting(), func(b *spirv.Block) bool {
				return m.loopOf(b) != l || exitTest{m, oneMore, l, b}.isPlain()
			})
			if len(exits) > 0 {
				suspects = append(suspects, m.traceExits(l, exits...))
			}
		}
	}
	return suspects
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
}

// isPlain reports whether the test compares a counter with a constant, or has the form of for (; i < n; i++) or of
// do ... while (++i < n).
func (t exitTest) isPlain() bool {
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
func (t exitTest) roleOf(id spirv.ID) (isCounter, isNext bool) {
	in := t.Definition(id)
	if in.Op() == spirv.OpSConvert || in.Op() == spirv.OpUConvert {
		id, in = in[3], t.Definition(in[3])
	}
	if t.TypeOf(id).Operand(2) < 32 {
		return false, false
	}
	if in.Op() == spirv.OpIAdd || in.Op() == spirv.OpISub {
		phi := t.Definition(in[3])
		return false, t.opensRound(phi, t.loop) && slices.Contains(phi[3:], id)
	}
	return t.opensRound(in, t.loop) || in.Op() == spirv.OpLoad && t.loop.Contains(t.BlockOf(id)) && t.mayBePrivate(in[3]), false
}

func (m *module) opensRound(in spirv.Instruction, l *spirv.Loop) bool {
	return in.Op() == spirv.OpPhi && m.BlockOf(in[2]) == l.Header
}

// comesFirst reports whether a round does nothing before the test but what the test needs.
func (t exitTest) comesFirst() bool {
	header := t.loop.Header
	if slices.Contains(t.loop.Latches, t.block) || t.block != header && !slices.Equal(header.Succs, []*spirv.Block{t.block}) {
		return false
	}
	needed := t.traceExits(t.loop, t.block).seen
	return !slices.ContainsFunc(slices.Concat(header.Code, t.block.Code), func(in spirv.Instruction) bool {
		id, _ := in.Result()
		return id != 0 && in.Op() != spirv.OpPhi && !needed[id] || in.Op() == spirv.OpStore
	})
}

// isNarrow reports whether a counter has fewer than 32 bits. The vectorised form of its loop can leave other sums one
// round short, wherever it starts.
func (m *module) isNarrow(counter spirv.Instruction) bool {
	lane, _ := m.shape(counter[1])
	return lane[2] < 32
}
