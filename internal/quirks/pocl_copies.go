package quirks

// PoCL copies all that follows a uniform loop which may run no round. With each such loop in a row, a build takes about
// three times as long.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// tooManyOptional is the count from which those copies take longer than the rest of a build.
const tooManyOptional = 6

// optionalLoops counts such loops in each function and all that it calls, up to tooManyOptional.
func (w *waits) optionalLoops(conditions map[*spirv.Function][]condition) map[*spirv.Function]int {
	counts := map[*spirv.Function]int{}
	for _, f := range w.calleesFirst() {
		if !w.looping[f] {
			continue
		}
		total := 0
		for _, b := range f.ReversePostorder() {
			if conditions[f][b.Index]&(behindUniform|behindDivergent) == 0 {
				total += w.optionalIn(b, counts)
			}
		}
		counts[f] = min(total, tooManyOptional)
	}
	return counts
}

func (w *waits) optionalIn(b *spirv.Block, callees map[*spirv.Function]int) (count int) {
	loop := b.Function.Loops().Of(b)
	for _, in := range b.Code {
		if in.Op() == spirv.OpFunctionCall {
			count += callees[w.Callee(in)]
		}
	}
	if loop != nil && b == firstTest(loop) && !slices.Contains(loop.Latches, b) && w.hasOpenTest(b, loop) {
		count, loop = count+1, loop.Parent
	} else if skipsOnlyLoop(b) && w.mayBeUniform(b) {
		count++
	}
	for ; loop != nil; loop = loop.Parent {
		if unrolling(loop.Header) != spirv.LoopControlNone {
			return count * tooManyOptional
		}
	}
	return count
}

// hasOpenTest reports whether the test that ends b may be uniform in a loop's first round, and yet not constant.
func (w *waits) hasOpenTest(b *spirv.Block, loop *spirv.Loop) (has bool) {
	if endsRound(b) && w.mayBeUniform(b) {
		w.Operands(w.Definition(b.Terminator()[1]), func(operand *spirv.ID) { has = has || w.startsUniform(*operand, loop) })
	}
	return has
}

func (w *waits) startsUniform(id spirv.ID, loop *spirv.Loop) bool {
	switch in := w.Definition(id); {
	case in.Op() == spirv.OpSConvert, in.Op() == spirv.OpUConvert:
		return w.startsUniform(in[3], loop)
	case w.opensRound(in, loop):
		for i := 3; i < len(in); i += 2 {
			if !loop.Contains(w.BlockOf(in[i+1])) && w.uniform.answer(in[i]) {
				return true
			}
		}
		return false
	}
	return w.uniform.answer(id)
}
