package machine

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// A layout orders a function's blocks so that running the earliest first makes work-items meet again: after a branch
// where its arms join, and at the end of each iteration of a loop.
type layout struct {
	loops *spirv.Loops
	steps []step
	// returnsAtEnd is set if only the last block returns.
	returnsAtEnd bool
	// isOpen is set while the function is being inlined.
	isOpen bool
}

// A step is a block, or else the end of a loop.
type step struct {
	block *spirv.Block
	loop  *spirv.Loop
}

func (c *compiler) layoutOf(f *spirv.Function) *layout {
	if c.layouts[f] == nil {
		l := &layout{loops: f.Loops()}
		l.add(nil, f.ReversePostorder())
		for i, s := range l.steps {
			if s.block != nil && returns(s.block) {
				l.returnsAtEnd = i == len(l.steps)-1
				break
			}
		}
		c.layouts[f] = l
		c.isIrreducible = c.isIrreducible || slices.ContainsFunc(l.loops.All, func(loop *spirv.Loop) bool { return loop.Irreducible })
	}
	return c.layouts[f]
}

func (l *layout) add(loop *spirv.Loop, blocks []*spirv.Block) {
	for _, b := range blocks {
		if inner := l.loops.Of(b); inner == loop {
			l.steps = append(l.steps, step{block: b})
		} else if inner.Header == b && inner.Parent == loop {
			l.add(inner, inner.Blocks)
			l.steps = append(l.steps, step{loop: inner})
		}
	}
}

// keepsInStep reports whether the loops around b are plain ones. One with several ways back may be a nest of loops
// that share a header, in which work-items fall behind each other without fault.
func (l *layout) keepsInStep(b *spirv.Block) bool {
	for loop := l.loops.Of(b); loop != nil; loop = loop.Parent {
		if loop.Irreducible || len(loop.Latches) > 1 {
			return false
		}
	}
	return true
}

func returns(b *spirv.Block) bool {
	return b.Terminator().Op() == spirv.OpReturn || b.Terminator().Op() == spirv.OpReturnValue
}

// onlyReturns reports whether a block does nothing else.
func onlyReturns(b *spirv.Block) bool {
	for _, in := range b.Code {
		if in.Op() != spirv.OpLine && in.Op() != spirv.OpReturn {
			return false
		}
	}
	return true
}
