package machine

import (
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

// An allocator renumbers registers. Those that live within one block share a few, which then stay in the cache.
type allocator struct {
	*code
	// home is the only block that names a register, or nil.
	home    []*block
	renamed []reg // 0 until known
	pending []int // uses that are yet to come
	free    []reg
}

func (c *compiler) allocateRegisters() {
	a := allocator{code: c.code, home: make([]*block, c.regs), renamed: make([]reg, c.regs), pending: make([]int, c.regs)}
	a.lasting = []bool{zero: true, unset: true}
	a.findHomes()
	for _, b := range a.blocks {
		for _, list := range b.lists() {
			for _, in := range *list {
				a.renameAll(in)
			}
		}
		b.selector = a.use(b.selector)
	}
	for _, v := range a.parameters {
		for i, r := range v {
			v[i] = a.rename(r)
		}
	}
	constants := map[reg]uint64{zero: 0, unset: 0}
	for r, bits := range a.constants {
		if a.renamed[r] != 0 {
			constants[a.renamed[r]] = bits
		}
	}
	a.constants = constants
}

func (a *allocator) findHomes() {
	var isPhi []reg
	use := func(b *block, r reg) {
		if a.pending[r]++; a.home[r] != b {
			a.home[r] = nil
		}
	}
	for _, b := range a.blocks {
		for i, list := range b.lists() {
			for _, in := range *list {
				for _, r := range in.in {
					use(b, r)
				}
				for _, r := range in.out {
					if a.home[r] = b; i > 0 {
						isPhi = append(isPhi, r)
					}
				}
			}
		}
		use(b, b.selector)
	}
	for _, r := range isPhi {
		a.home[r] = nil
	}
}

// renameAll gives the results their registers first, so that none is also an operand.
func (a *allocator) renameAll(in instruction) {
	var unused []reg
	for i, r := range in.out {
		if in.out[i] = a.rename(r); a.home[r] != nil && a.pending[r] == 0 {
			unused = append(unused, in.out[i])
		}
	}
	for i, r := range in.in {
		in.in[i] = a.use(r)
	}
	a.free = append(a.free, unused...)
}

func (a *allocator) use(r reg) reg {
	if a.pending[r]--; a.pending[r] == 0 && a.home[r] != nil {
		a.free = append(a.free, a.renamed[r])
	}
	return a.rename(r)
}

func (a *allocator) rename(r reg) reg {
	switch last := len(a.free) - 1; {
	case r <= unset:
		return r
	case a.renamed[r] != 0:
	case a.home[r] != nil && last >= 0:
		a.renamed[r], a.free = a.free[last], a.free[:last]
	default:
		a.renamed[r], a.lasting = reg(len(a.lasting)), append(a.lasting, a.home[r] == nil)
	}
	return a.renamed[r]
}
