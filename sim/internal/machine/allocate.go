package machine

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/sim/internal/number"
)

// lists gives a block's instructions, and then those of each exit.
func (b *block) lists() []*[]instruction {
	lists := []*[]instruction{&b.code}
	for i := range b.exits {
		lists = append(lists, &b.exits[i].moves)
	}
	return lists
}

// dropUnused removes the pure instructions whose results nothing needs, and gives the number of uses of each register.
func (c *compiler) dropUnused() []int {
	uses := make([]int, c.regs)
	count := func(in *instruction, by int) {
		for _, r := range in.in {
			uses[r] += by
		}
	}
	for _, b := range c.blocks {
		uses[b.selector]++
		for _, list := range b.lists() {
			for i := range *list {
				count(&(*list)[i], 1)
			}
		}
	}
	for _, b := range slices.Backward(c.blocks) {
		for _, list := range slices.Backward(b.lists()) {
			for i := len(*list) - 1; i >= 0; i-- {
				in := &(*list)[i]
				for j, r := range in.out {
					in.unused |= uint16(number.Bool(uses[r] == 0)) << j
				}
				if in.pure && in.unused != 0 {
					count(in, -1)
					in.run = nil
				}
			}
			*list = slices.DeleteFunc(*list, func(in instruction) bool { return in.run == nil })
		}
	}
	return uses
}

// A life is the blocks from a register's first write to the last that may need its value.
type life struct {
	first, last int
	// isWritten is false for constants and parameters. A phi is written at exits, for some lanes at a time.
	isWritten, isPhi bool
	// pending counts the uses that the allocator has yet to see.
	pending int
	renamed reg
}

func (l *life) lasts() bool { return !l.isWritten || l.isPhi || l.first != l.last }

// An allocator renumbers registers so that those whose lives do not overlap share one, and so stay in the cache.
type allocator struct {
	*code
	lives []life
	// brief and spare hold the free registers that do not last, and that do.
	brief, spare []reg
	// endings has the lasting registers that are free after each block.
	endings [][]reg
}

func (c *compiler) allocateRegisters() {
	a := allocator{code: c.code, lives: make([]life, c.regs), endings: make([][]reg, len(c.blocks))}
	a.lasting = []bool{zero: true, unset: true}
	a.findLives()
	for _, b := range a.blocks {
		for _, list := range b.lists() {
			for _, in := range *list {
				a.renameAll(in)
			}
		}
		// A jump into the middle of a loop may come from beyond its end, and so from beyond a life.
		if b.selector = a.use(b.selector); !c.isIrreducible {
			a.spare = append(a.spare, a.endings[b.index]...)
		}
	}
	for _, v := range a.parameters {
		for i, r := range v {
			v[i] = a.rename(r)
		}
	}
	constants := map[reg]uint64{}
	for r, bits := range a.constants {
		if renamed := a.lives[r].renamed; renamed != 0 {
			constants[renamed] = bits
		}
	}
	a.constants = constants
}

func (a *allocator) findLives() {
	ends := map[*block]int{} // of the loop that a block starts
	for _, b := range a.blocks {
		if b.endsLoop {
			ends[b.exits[0].target] = b.index
		}
	}
	var loops []span // around the current block, from the outermost
	for _, b := range a.blocks {
		loops = slices.DeleteFunc(loops, func(loop span) bool { return loop.to < b.index })
		if end, ok := ends[b]; ok {
			loops = append(loops, span{b.index, end})
		}
		for i, list := range b.lists() {
			for _, in := range *list {
				for _, r := range in.in {
					a.lives[r].use(b.index, loops)
				}
				for _, r := range in.out {
					a.lives[r].write(b.index, i > 0)
				}
			}
		}
		a.lives[b.selector].use(b.index, loops)
	}
}

func (l *life) write(block int, isPhi bool) {
	if !l.isWritten {
		l.first = block
	}
	l.isWritten, l.isPhi, l.last = true, l.isPhi || isPhi, max(l.last, block)
}

// use keeps a value from before a loop for all its iterations.
func (l *life) use(block int, loops []span) {
	if i := slices.IndexFunc(loops, func(loop span) bool { return loop.from > l.first }); i >= 0 {
		block = loops[i].to
	}
	l.last, l.pending = max(l.last, block), l.pending+1
}

// renameAll gives the results their registers first, so that none is also an operand.
func (a *allocator) renameAll(in instruction) {
	var unused []reg
	for i, r := range in.out {
		if in.out[i] = a.rename(r); !a.lives[r].lasts() && a.lives[r].pending == 0 {
			unused = append(unused, in.out[i])
		}
	}
	for i, r := range in.in {
		in.in[i] = a.use(r)
	}
	a.brief = append(a.brief, unused...)
}

func (a *allocator) use(r reg) reg {
	l := &a.lives[r]
	if l.pending--; l.pending == 0 && !l.lasts() {
		a.brief = append(a.brief, l.renamed)
	}
	return a.rename(r)
}

func (a *allocator) rename(r reg) reg {
	l, free := &a.lives[r], &a.brief
	if r <= unset || l.renamed != 0 {
		return cmp.Or(l.renamed, r)
	}
	if l.lasts() {
		free = &a.spare
	}
	if last := len(*free) - 1; l.isWritten && last >= 0 {
		l.renamed, *free = (*free)[last], (*free)[:last]
	} else {
		l.renamed, a.lasting = reg(len(a.lasting)), append(a.lasting, l.lasts())
	}
	if l.isWritten && l.lasts() {
		a.endings[l.last] = append(a.endings[l.last], l.renamed)
	}
	return l.renamed
}
