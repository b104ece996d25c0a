package machine

import "github.com/oclcc/oclcc/sim/internal/fault"

// A value that was never set is no fault until it is used, so its unset bits follow it through registers and memory.

func (g *group) untaint(x *register) {
	if g.owns(x) {
		x.isTainted = false
		return
	}
	for _, s := range g.spans {
		clear(x.unset[s.from:s.to])
	}
}

// unsetBits gives each lane's bits that have no value, to read.
func (g *group) unsetBits(r reg) []uint64 {
	if x := &g.registers[r]; x.isTainted {
		return x.unset
	}
	return g.column(zero)
}

// taint records the unset bits of some lanes of a register that was just written.
func (g *group) taint(r reg, first int, bits []uint64, origin site) {
	var some uint64
	for _, b := range bits {
		some |= b
	}
	if some == 0 {
		return
	}
	x := &g.registers[r]
	if x.unset == nil {
		x.unset = g.newColumn()
	} else if !x.isTainted {
		clear(x.unset)
	}
	x.isTainted, x.origin = true, origin
	copy(x.unset[first:], bits)
}

// taintActive is taint for the active lanes of a column.
func (g *group) taintActive(r reg, bits []uint64, origin site) {
	for _, s := range g.spans {
		g.taint(r, s.from, bits[s.from:s.to], origin)
	}
}

// originOf gives where the unset bits among some registers were read, and whether they may have any.
func (g *group) originOf(regs ...reg) (origin site, isTainted bool) {
	for _, r := range regs {
		if x := &g.registers[r]; x.isTainted {
			origin, isTainted = max(origin, x.origin), true
		}
	}
	return origin, isTainted
}

// mustBeSet makes it a fault for an active lane of a register to have an unset bit. The use finishes a sentence.
func (g *group) mustBeSet(r reg, use string) {
	if x := &g.registers[r]; x.isTainted {
		for lane := range g.lanes() {
			if x.unset[lane] != 0 {
				g.failUnset(lane, x.origin, use)
				return
			}
		}
	}
}

func (g *group) failUnset(lane int, origin site, use string) {
	if g.fail(fault.Unset, lane, "a value that was never set %s", use) {
		g.noteOrigin(origin)
	}
}

func (g *group) noteOrigin(origin site) {
	if origin != 0 && origin != g.site {
		g.fault.Related = &fault.Related{Message: "the value comes from here", Stack: g.stack(origin)}
	}
}

func (g *group) computeUnset(in *instruction) {
	origin, _ := g.originOf(in.in...)
	for _, s := range g.spans {
		var values, unset [3][]uint64
		for i, r := range in.in {
			values[i], unset[i] = g.column(r)[s.from:], g.unsetBits(r)[s.from:]
		}
		bits := g.scratch[s.from:s.to]
		in.op.Unset(bits, values, unset, in.mask)
		g.taint(in.out[0], s.from, bits, origin)
	}
}
