package machine

import (
	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

// A register holds a scalar for each lane.
type register struct {
	// While isUniform is set the value is in one, and isSpread says whether lanes has it too.
	isUniform, isSpread bool
	one                 [1]uint64
	lanes               []uint64
	// lasts is set if lanes that are not active may still need their values.
	lasts bool

	// While isTainted is set, unset has each lane's bits that have no value, and origin is where they were read.
	isTainted bool
	origin    site
	unset     []uint64
}

// at gives one lane of a register.
func (g *group) at(r reg, lane int) uint64 {
	if x := &g.registers[r]; !x.isUniform {
		return x.lanes[lane]
	}
	return g.registers[r].one[0]
}

// column gives the lanes of a register, to read.
func (g *group) column(r reg) []uint64 {
	x := &g.registers[r]
	if x.isUniform && !x.isSpread {
		g.spread(x)
	}
	return x.lanes
}

func (g *group) spread(x *register) {
	if x.lanes == nil {
		x.lanes = g.newColumn()
	}
	if x.isSpread = true; x.lasts {
		fill(x.lanes, x.one[0])
	} else {
		fill(x.lanes[g.hull.from:g.hull.to], x.one[0])
	}
}

func fill(lanes []uint64, x uint64) {
	const short = 32
	head := lanes[:min(len(lanes), short)]
	for i := range head {
		head[i] = x
	}
	if len(lanes) > short {
		memory.Repeat(lanes[short:], head...)
	}
}

func (g *group) newColumn() []uint64 { return make([]uint64, g.groupSize) }

// owns reports whether only the active lanes of a register matter.
func (g *group) owns(x *register) bool { return g.isWhole || !x.lasts }

// output gives the lanes of a register, of which the caller writes the active ones. They count as set.
func (g *group) output(r reg) []uint64 {
	x := &g.registers[r]
	if !g.owns(x) {
		g.column(r)
	}
	if x.lanes == nil {
		x.lanes = g.newColumn()
	}
	if x.isUniform = false; x.isTainted {
		g.untaint(x)
	}
	return x.lanes
}

// setAll gives the active lanes one value.
func (g *group) setAll(r reg, value uint64) {
	if x := &g.registers[r]; g.owns(x) {
		x.isUniform, x.isSpread, x.isTainted, x.one[0] = true, false, false, value
		return
	}
	lanes := g.output(r)
	for _, s := range g.spans {
		fill(lanes[s.from:s.to], value)
	}
}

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
	if f := g.fail(fault.Unset, lane, "a value that was never set %s", use); f != nil && origin != 0 && origin != g.site {
		f.Related = &fault.Related{Message: "the value comes from this read", Stack: g.stack(origin)}
	}
}

// compute runs an arithmetic instruction, which has three operands.
func (g *group) compute(in *instruction) {
	a, b, c, d := &g.registers[in.in[0]], &g.registers[in.in[1]], &g.registers[in.in[2]], in.out[0]
	if a.isUniform && b.isUniform && c.isUniform {
		in.op.Loop(g.scratch[:1], a.one[:], b.one[:], c.one[:])
		g.setAll(d, g.scratch[0])
	} else {
		x, y, z, result := g.column(in.in[0]), g.column(in.in[1]), g.column(in.in[2]), g.output(d)
		spans := g.spans
		if g.isDense && !g.registers[d].lasts {
			spans = []span{g.hull}
		}
		for _, s := range spans {
			in.op.Loop(result[s.from:s.to], x[s.from:], y[s.from:], z[s.from:])
		}
	}
	if a.isTainted || b.isTainted || c.isTainted {
		g.computeUnset(in)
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
