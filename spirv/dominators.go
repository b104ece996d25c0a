package spirv

import "slices"

// A DominatorTree says which blocks lie on every path from a function's entry to a block or, for post-dominators, on
// every path from a block out of the function.
type DominatorTree struct {
	blocks []*Block
	// These are by a block's index. One more node stands above the entry, or below the exits.
	parent       []int
	enter, leave []int // in a walk of the tree; 0 for a block that is not in it
}

// Dominators returns the tree of the blocks that the entry reaches.
func (f *Function) Dominators() *DominatorTree {
	if f.graph.dominators == nil {
		f.graph.dominators = f.dominators(f.Blocks[:min(1, len(f.Blocks))], successors, predecessors)
	}
	return f.graph.dominators
}

// PostDominators returns the tree of the blocks from which the function can end.
func (f *Function) PostDominators() *DominatorTree {
	if f.graph.postDominators == nil {
		exits := slices.DeleteFunc(slices.Clone(f.Blocks), func(b *Block) bool { return len(b.Succs) > 0 })
		f.graph.postDominators = f.dominators(exits, predecessors, successors)
	}
	return f.graph.postDominators
}

func successors(b *Block) []*Block   { return b.Succs }
func predecessors(b *Block) []*Block { return b.Preds }

// dominators is the algorithm of Cooper, Harvey and Kennedy (2001).
func (f *Function) dominators(roots []*Block, next, previous func(*Block) []*Block) *DominatorTree {
	const none = -1
	top := len(f.Blocks)
	order := f.postorder(roots, next)
	rank, parent := make([]int, top+1), slices.Repeat([]int{none}, top+1)
	for i, b := range order {
		rank[b.Index] = i
	}
	rank[top], parent[top] = len(order), top
	for _, b := range roots {
		parent[b.Index] = top
	}
	meet := func(a, b int) int {
		for a != b {
			if rank[a] < rank[b] {
				a = parent[a]
			} else {
				b = parent[b]
			}
		}
		return a
	}
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(order) {
			nearest := parent[b.Index]
			// Going backwards keeps a long chain of jumps to one label linear.
			for _, p := range slices.Backward(previous(b)) {
				switch {
				case parent[p.Index] == none:
				case nearest == none:
					nearest = p.Index
				default:
					nearest = meet(nearest, p.Index)
				}
			}
			if nearest != parent[b.Index] {
				parent[b.Index], changed = nearest, true
			}
		}
	}

	// A block's subtree takes one range of numbers. In postorder children come before their parent.
	t := &DominatorTree{blocks: f.Blocks, parent: parent, enter: make([]int, top+1), leave: make([]int, top+1)}
	size := slices.Repeat([]int{1}, top+1)
	for _, b := range order {
		size[parent[b.Index]] += size[b.Index]
	}
	t.leave[top] = 1
	for _, b := range slices.Backward(order) {
		above := parent[b.Index]
		t.enter[b.Index], t.leave[b.Index] = t.leave[above], t.leave[above]+1
		t.leave[above] += size[b.Index]
	}
	return t
}

// Has reports whether the block is in the tree.
func (t *DominatorTree) Has(b *Block) bool { return t.enter[b.Index] != 0 }

// Parent returns the nearest other block that dominates b, or nil.
func (t *DominatorTree) Parent(b *Block) *Block {
	if i := t.parent[b.Index]; i >= 0 && i < len(t.blocks) {
		return t.blocks[i]
	}
	return nil
}

// Dominates reports whether a dominates b. Every block in the tree dominates itself.
func (t *DominatorTree) Dominates(a, b *Block) bool {
	return t.enter[a.Index] <= t.enter[b.Index] && t.enter[b.Index] < t.leave[a.Index]
}
