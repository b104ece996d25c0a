package quirks

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// doubleShortLoops is for Mesa. On a CPU it passes its masks and every changing value through memory once a round,
// which in a short loop costs more than the work, and it unrolls only loops of a few known rounds.
func doubleShortLoops(m *module) bool { return m.doubleLoops(isShortAndPlain) }

// doubleLoadingLoops is for PoCL. It runs a uniform loop with one exit in step for the whole group, with a counter for
// each work-item, and so gathers all that the loop loads. That pays only if the loop also has much to compute.
func doubleLoadingLoops(m *module) bool {
	const instructionsPerLoad = 10
	d := m.divergence()
	return m.doubleLoops(func(loop *spirv.Loop) bool {
		if d.block(loop.Header) || !isShortAndPlain(loop) {
			return false
		}
		balance := 0
		for _, b := range loop.Blocks {
			for _, in := range b.Code {
				if balance--; in.Op() == spirv.OpLoad && loop.Contains(m.BlockOf(in[3])) {
					balance += instructionsPerLoad
				}
			}
		}
		return balance >= 0
	})
}

// doubleLoops repeats the test and the body of the chosen loops, so that they go round half as often.
func (m *module) doubleLoops(chosen func(*spirv.Loop) bool) (changed bool) {
	const mostLoops = 64 // each takes a walk of its function
	for _, f := range m.Functions {
		if len(f.Loops().All) > mostLoops {
			continue
		}
		for _, loop := range slices.DeleteFunc(slices.Clone(f.Loops().All), func(loop *spirv.Loop) bool { return !chosen(loop) }) {
			m.double(loop)
			changed = true
		}
	}
	return changed
}

// isShortAndPlain accepts a loop with no hint, call or inner loop, which only its header leaves, to a block of its own.
func isShortAndPlain(loop *spirv.Loop) bool {
	const mostInstructions = 64
	header, size := loop.Header, 0
	for _, b := range loop.Blocks {
		size += len(b.Code)
	}
	isComplex := func(in spirv.Instruction) bool {
		return in.Op() == spirv.OpFunctionCall || in.Op() == spirv.OpLoopMerge || in.Op() == spirv.OpSelectionMerge || in.Op() == spirv.OpSwitch ||
			isCollective(in.Op())
	}
	return size <= mostInstructions && len(loop.Children) == 0 && !loop.Irreducible && len(loop.Latches) == 1 && loop.Latches[0] != header &&
		slices.Equal(loop.Exiting(), loop.Blocks[:1]) && len(header.Succs) == 2 && !loop.Contains(header.Succs[1]) &&
		len(header.Succs[1].Preds) == 1 && len(header.Succs[1].Phis()) == 0 && !loopHas(loop, isComplex)
}

func (m *module) double(loop *spirv.Loop) {
	header, latch, exit := loop.Header, loop.Latches[0], loop.Header.Succs[1]
	f, next := header.Function, map[spirv.ID]spirv.ID{} // the second round's name for each value and block
	copies := m.copyBlocks(loop, next)
	for _, phi := range header.Phis() {
		from := 3 + slices.Index(phi[3:], latch.Label)
		phi[from-1], phi[from] = cmp.Or(next[phi[from-1]], phi[from-1]), next[latch.Label]
	}
	m.redirect(latch, header.Label, next[header.Label])
	m.redirect(copies[slices.Index(loop.Blocks, latch)], next[header.Label], header.Label)

	e, merged := m.edit(f), map[spirv.ID]spirv.ID{}
	for _, b := range f.Blocks {
		if slices.Contains(loop.Blocks, b) || slices.Contains(copies, b) {
			continue
		}
		for _, in := range b.Code {
			m.Operands(in, func(operand *spirv.ID) {
				if id := *operand; next[id] != 0 && m.Definition(id).Op() != spirv.OpLabel {
					if merged[id] == 0 {
						merged[id] = e.value(spirv.OpPhi, m.TypeOf(id)[1], id, header.Label, next[id], next[header.Label])
					}
					*operand = merged[id]
				}
			})
		}
	}
	e.insert(exit, 0)
	f.Refresh()
}

// copyBlocks adds the second round, in which the header's phis have the values that the first round gave them.
func (m *module) copyBlocks(loop *spirv.Loop, next map[spirv.ID]spirv.ID) (copies []*spirv.Block) {
	f, latch := loop.Header.Function, loop.Latches[0]
	renamed := map[spirv.ID]spirv.ID{}
	last := slices.MaxFunc(loop.Blocks, func(a, b *spirv.Block) int { return a.Index - b.Index })
	for _, b := range loop.Blocks {
		last = f.AddBlock(last)
		copies, next[b.Label] = append(copies, last), last.Label
		for _, in := range b.Code {
			if b == loop.Header && in.Op() == spirv.OpPhi {
				next[in[2]] = in[2+slices.Index(in[3:], latch.Label)]
				continue
			}
			made := slices.Clone(in)
			if id, _ := in.Result(); id != 0 {
				made[2] = m.NewID()
				next[id] = made[2]
				renamed[id] = made[2]
			}
			last.Code = append(last.Code, made)
		}
	}
	for _, b := range copies {
		for _, in := range b.Code {
			m.Operands(in, func(operand *spirv.ID) { *operand = cmp.Or(next[*operand], *operand) })
		}
	}
	m.CopyDecorations(renamed)
	return copies
}
