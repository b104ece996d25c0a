package quirks

import "github.com/oclcc/oclcc/spirv"

// controlFlow is what divergence needs of a function that has a divergent branch.
type controlFlow struct {
	dominators, postDominators *spirv.DominatorTree
	// seenFrom has, by a block's index, the last branch whose walk came there.
	seenFrom []*spirv.Block
	// budget keeps the walks in step with the function's size. Once it is spent, the whole function is divergent.
	budget int
}

// part marks what follows from work-items leaving a block by different ways. They are apart until they reach its
// nearest post-dominator.
func (d *divergence) part(branch *spirv.Block) {
	const walksOfWholeFunction = 64
	f := branch.Function
	flow := d.flows[f]
	if flow == nil {
		flow = &controlFlow{f.Dominators(), f.PostDominators(), make([]*spirv.Block, len(f.Blocks)), walksOfWholeFunction * len(f.Blocks)}
		d.flows[f] = flow
	}
	if flow.budget < 0 || len(branch.Succs) < 2 || !flow.dominators.Has(branch) {
		return
	}
	meeting := flow.postDominators.Parent(branch)
	apart := flow.between(branch, meeting)
	if flow.budget -= len(apart); flow.budget < 0 {
		for _, b := range f.Blocks {
			d.markApart(b, true)
			d.markPhis(b)
		}
		return
	}
	repeats := flow.seenFrom[branch.Index] == branch
	for _, b := range apart {
		d.markApart(b, repeats)
	}
	if meeting != nil {
		apart = append(apart, meeting)
	}
	for _, b := range apart {
		// Otherwise all ways from the branch to b have met at b's dominator, or before.
		if len(b.Preds) > 1 && flow.dominators.Dominates(flow.dominators.Parent(b), branch) {
			d.markPhis(b)
		}
	}
}

// between returns the blocks that follow branch on a way that has not come to meeting, which may be nil.
func (flow *controlFlow) between(branch, meeting *spirv.Block) (blocks []*spirv.Block) {
	for i, from := 0, branch; ; i, from = i+1, blocks[i] {
		for _, b := range from.Succs {
			if b != meeting && flow.seenFrom[b.Index] != branch {
				flow.seenFrom[b.Index], blocks = branch, append(blocks, b)
			}
		}
		if i == len(blocks) {
			return blocks
		}
	}
}

// markApart notes that only some work-items run b. If they also repeat it apart, each may last have read memory at
// another time.
func (d *divergence) markApart(b *spirv.Block, repeats bool) {
	if b.Index > 0 {
		d.mark(b.Label)
	}
	if b.Terminator().Op() == spirv.OpReturnValue {
		d.mark(b.Function.ID)
	}
	if !repeats {
		return
	}
	for _, in := range b.Code {
		if d.m.readsChangingMemory(in) {
			d.mark(in[2])
		}
	}
}

func (m *module) readsChangingMemory(in spirv.Instruction) bool {
	switch in.Op() {
	case spirv.OpLoad:
		class, _ := m.storageOf(in[3])
		return class != spirv.StorageClassInput && class != spirv.StorageClassUniformConstant
	case spirv.OpExtInst:
		std, _ := m.StdOf(in)
		return isVectorLoad(std)
	default:
		return in.Op() == spirv.OpFunctionCall || in.Op() == spirv.OpImageRead
	}
}

func (d *divergence) markPhis(b *spirv.Block) {
	for _, phi := range b.Phis() {
		d.mark(phi[2])
	}
}
