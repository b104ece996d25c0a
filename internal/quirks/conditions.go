package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// A condition says what lies between the start of a function and one of its blocks.
type condition uint8

const (
	// behindBranch leaves out the plain ones: the test of a loop, and a return before the kernel's first wait.
	behindBranch condition = 1 << iota
	// behindUniform says that one such branch may be uniform.
	behindUniform
	// behindDivergent says that a driver can find some branch, plain or not, only to be divergent.
	behindDivergent
	afterWait
)

// waits knows where a driver for CPUs may make work-items wait for each other: at barriers, and in loops.
type waits struct {
	*module
	looping, collective, kernels map[*spirv.Function]bool
	// uniform and choosers are filled in on demand.
	uniform  *uniforms
	choosers map[*spirv.Function]bool
}

func (m *module) waits() *waits {
	w := &waits{module: m, looping: m.reaching(hasLoop), collective: m.reaching(hasCollective)}
	w.kernels, w.choosers = map[*spirv.Function]bool{}, map[*spirv.Function]bool{}
	for _, f := range m.Kernels() {
		w.kernels[f] = true
	}
	return w
}

func (w *waits) callsLoop(in spirv.Instruction) bool { return w.looping[w.Callee(in)] }

// meetsGroup reports whether an instruction leads to a barrier, and so is uniform whatever the analysis fears.
func (w *waits) meetsGroup(in spirv.Instruction) bool {
	return isCollective(in.Op()) || w.collective[w.Callee(in)]
}

func (w *waits) mayWait(in spirv.Instruction) bool {
	return isCollective(in.Op()) || in.Op() == spirv.OpFunctionCall && (w.callsLoop(in) || w.meetsGroup(in))
}

// beforeWaits marks, by index, the blocks that dominate the start of a loop or a barrier.
func (w *waits) beforeWaits(f *spirv.Function) []bool {
	before, marked := f.Dominators(), make([]bool, len(f.Blocks))
	for _, b := range slices.Backward(f.ReversePostorder()) {
		loop := f.Loops().Of(b)
		marked[b.Index] = marked[b.Index] || loop != nil && loop.Header == b || slices.ContainsFunc(b.Code, w.mayWait)
		if above := before.Parent(b); above != nil && marked[b.Index] {
			marked[above.Index] = true
		}
	}
	return marked
}

// conditions gives that of each block, by its index. It asks nothing of a branch that has no wait behind it.
func (w *waits) conditions(f *spirv.Function) []condition {
	before, matters, conditions := f.Dominators(), w.beforeWaits(f), make([]condition, len(f.Blocks))
	if !w.kernels[f] {
		conditions[0] = afterWait
	}
	for _, b := range f.ReversePostorder() {
		c := conditions[b.Index]
		if !matters[b.Index] {
			c = afterWait
		} else if above := before.Parent(b); above != nil {
			if c = conditions[above.Index]; len(above.Succs) > 1 && !f.PostDominators().Dominates(b, above) {
				c |= w.conditionOf(b, above, c)
			}
		}
		if c&afterWait == 0 && (f.Loops().Of(b) != nil || slices.ContainsFunc(b.Code, w.mayWait)) {
			c |= afterWait
		}
		conditions[b.Index] = c
	}
	return conditions
}

// conditionOf gives what is added by the branch of b's dominator, which has the condition c.
func (w *waits) conditionOf(b, above *spirv.Block, c condition) (added condition) {
	isWay := len(b.Preds) == 1 || isLoopStart(b)
	if isWay && (endsRound(above) || skipsOnlyLoop(above)) {
		return 0
	}
	isPlain, isUniform := isWay && returnsEarly(above, c), w.mayBeUniform(above)
	if !isUniform && !w.uniform.mayBeConstant(above.Terminator()[1]) {
		added = behindDivergent
	}
	switch {
	case isPlain:
		return added
	case isUniform:
		return behindBranch | behindUniform
	default:
		return behindBranch | added
	}
}

func (w *waits) mayBeUniform(branching *spirv.Block) bool {
	if w.uniform == nil {
		w.uniform = w.uniforms()
	}
	return w.uniform.answer(branching.Terminator()[1])
}

// returnsEarly reports whether b, which has the condition c, may leave a kernel before its first wait.
func returnsEarly(b *spirv.Block, c condition) bool {
	return c&(afterWait|behindBranch) == 0 && b.Terminator().Op() == spirv.OpBranchConditional && slices.ContainsFunc(b.Succs, onlyReturns)
}

func isLoopStart(b *spirv.Block) bool {
	loop := b.Function.Loops().Of(b)
	return loop != nil && loop.Header == b && len(b.Preds) == len(loop.Latches)+1
}

// firstTest returns the block in which a loop that tests first does so. A header with a hint may hold nothing else.
func firstTest(loop *spirv.Loop) *spirv.Block {
	if next := loop.Header.Succs; len(next) == 1 && len(next[0].Preds) == 1 {
		return next[0]
	}
	return loop.Header
}

// endsRound reports whether b has a loop's own test.
func endsRound(b *spirv.Block) bool {
	loop := b.Function.Loops().Of(b)
	return loop != nil && (b == firstTest(loop) || slices.Contains(loop.Latches, b)) && len(b.Succs) == 2 &&
		loop.Contains(b.Succs[0]) != loop.Contains(b.Succs[1])
}

// skipsOnlyLoop reports whether b has the first test of a loop that tests last, as an optimiser leaves it.
func skipsOnlyLoop(b *spirv.Block) bool {
	loops := b.Function.Loops()
	leadsThroughLoop := func(way, other *spirv.Block) bool {
		if len(way.Succs) == 1 && loops.Of(way) == loops.Of(b) {
			way = way.Succs[0]
		}
		loop := loops.Of(way)
		if loop == nil || loop.Parent != loops.Of(b) || !isLoopStart(way) || len(loop.Latches) > 1 {
			return false
		}
		return slices.ContainsFunc(loop.Latches[0].Succs, func(exit *spirv.Block) bool {
			return exit == other || !loop.Contains(exit) && slices.Equal(exit.Succs, []*spirv.Block{other})
		})
	}
	return len(b.Succs) == 2 && (leadsThroughLoop(b.Succs[0], b.Succs[1]) || leadsThroughLoop(b.Succs[1], b.Succs[0]))
}

func onlyReturns(b *spirv.Block) bool {
	return !slices.ContainsFunc(b.Code, func(in spirv.Instruction) bool {
		return in.Op() != spirv.OpReturn && in.Op() != spirv.OpLine && in.Op() != spirv.OpNoLine
	})
}
