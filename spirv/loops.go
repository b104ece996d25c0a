package spirv

import "slices"

// A Loop is a set of blocks that can all reach each other.
type Loop struct {
	// Header is the loop's first block in reverse postorder, and its only way in unless it is Irreducible.
	Header *Block
	// Blocks is in reverse postorder, and has those of inner loops too.
	Blocks []*Block
	// Latches branch back to the header.
	Latches     []*Block
	Irreducible bool
	Parent      *Loop
	Children    []*Loop

	forest *Loops
	// This loop has the number first, and those inside it have the next ones, up to last.
	first, last int
}

// Loops is the loops of a function, with those made of gotos.
type Loops struct {
	// All has each loop before those inside it.
	All       []*Loop
	innermost []*Loop // by a block's index
}

// Loops finds the loops as strongly connected components, and inner ones as the components that are left without
// the header.
func (f *Function) Loops() *Loops {
	if f.graph.loops != nil {
		return f.graph.loops
	}
	forest := &Loops{innermost: make([]*Loop, len(f.Blocks))}
	f.graph.loops = forest
	order := f.ReversePostorder()
	rank := make([]int, len(f.Blocks)) // 0 for a block that is never reached
	for i, b := range order {
		rank[b.Index] = i + 1
	}
	forest.split(nil, order, rank)
	for i := 0; i < len(forest.All); i++ { //nolint:intrange // The list grows.
		forest.split(forest.All[i], forest.All[i].Blocks[1:], rank)
	}
	next := 0
	for _, loop := range forest.All {
		if loop.Parent == nil {
			next = loop.number(next)
		}
	}
	return forest
}

func (l *Loop) number(first int) (next int) {
	next = first + 1
	for _, child := range l.Children {
		next = child.number(next)
	}
	l.first, l.last = first, next-1
	return next
}

// split finds the loops directly in parent. Walking backwards from each block in reverse postorder is Kosaraju's
// algorithm.
func (s *Loops) split(parent *Loop, blocks []*Block, rank []int) {
	for _, header := range blocks {
		if s.innermost[header.Index] != parent {
			continue
		}
		isFree := func(b *Block) bool { return rank[b.Index] >= rank[header.Index] && s.innermost[b.Index] == parent }
		if !slices.ContainsFunc(header.Preds, isFree) {
			continue
		}
		loop := &Loop{Header: header, Blocks: []*Block{header}, Parent: parent, forest: s}
		s.innermost[header.Index] = loop
		for i := 0; i < len(loop.Blocks); i++ { // the list grows
			for _, p := range loop.Blocks[i].Preds {
				if isFree(p) {
					loop.Blocks, s.innermost[p.Index] = append(loop.Blocks, p), loop
				}
			}
		}
		slices.SortFunc(loop.Blocks, func(a, b *Block) int { return rank[a.Index] - rank[b.Index] })
		for _, b := range loop.Blocks {
			for _, p := range b.Preds {
				if inside := s.innermost[p.Index] == loop; inside && b == header {
					loop.Latches = append(loop.Latches, p)
				} else if !inside && b != header && rank[p.Index] != 0 {
					loop.Irreducible = true
				}
			}
		}
		if s.All = append(s.All, loop); parent != nil {
			parent.Children = append(parent.Children, loop)
		}
	}
}

// Of returns the innermost loop that holds b, or nil.
func (s *Loops) Of(b *Block) *Loop { return s.innermost[b.Index] }

// Contains reports whether b, a block of the same function or nil, is in the loop or one inside it.
func (l *Loop) Contains(b *Block) bool {
	if b == nil {
		return false
	}
	inner := l.forest.Of(b)
	return inner != nil && l.first <= inner.first && inner.first <= l.last
}

// Exiting returns the loop's blocks that can branch out of it.
func (l *Loop) Exiting() []*Block {
	isOutside := func(b *Block) bool { return !l.Contains(b) }
	return slices.DeleteFunc(slices.Clone(l.Blocks), func(b *Block) bool { return !slices.ContainsFunc(b.Succs, isOutside) })
}
