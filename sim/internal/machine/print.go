package machine

import (
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/sim/internal/printf"
	"github.com/oclcc/oclcc/spirv"
)

// MaxPrinted is the most bytes that a launch prints. Beyond them printf fails.
const MaxPrinted = 64 << 20

func (c *compiler) printf(ids []spirv.ID) value {
	c.observesOrder = true
	var types []*dataType
	for _, id := range ids[1:] {
		types = append(types, c.typeOf(id))
	}
	return c.emit(1, c.values(ids), func(g *group, in *instruction) {
		for _, r := range in.in {
			g.mustBeSet(r, "is printed")
		}
		results := g.output(in.out[0])
		g.takeTurn()
		for lane := range g.lanes() {
			results[lane] = number.Width(32).Mask() * number.Bool(!g.print(lane, in.in, types))
		}
	})
}

// print takes the format, and then the scalars of arguments of these types. It reports whether it printed.
func (g *group) print(lane int, operands []reg, types []*dataType) bool {
	var scalars []uint64
	for _, r := range operands {
		scalars = append(scalars, g.at(r, lane))
	}
	var arguments []printf.Argument
	format, rest := g.text(lane, scalars[0], -1), scalars[1:]
	for _, t := range types {
		arguments, rest = append(arguments, printf.Argument{Lanes: rest[:t.scalars], Bits: t.bits, IsFloat: t.isFloat()}), rest[t.scalars:]
		if t.isPointer() {
			pointer := &arguments[len(arguments)-1].Lanes[0]
			*pointer = g.toHost(*pointer)
		}
	}
	text, ok := printf.Format(format, arguments, func(pointer uint64, limit int) string { return g.text(lane, pointer, limit) })
	if ok = ok && g.err == nil && len(g.printed)+len(text) <= MaxPrinted; ok {
		g.printed = append(g.printed, text...)
	}
	return ok
}

// text reads a string, up to a limit if that is not negative.
func (g *group) text(lane int, pointer uint64, limit int) string {
	var text []byte
	for len(text) != limit {
		next, ok := g.read(lane, pointer+uint64(len(text)), 1)
		if !ok || next.data[0] == 0 {
			break
		}
		text = append(text, next.data[0])
	}
	return string(text)
}
