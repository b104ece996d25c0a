package machine

import "github.com/oclcc/oclcc/sim/internal/memory"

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
