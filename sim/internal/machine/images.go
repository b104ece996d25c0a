package machine

import (
	"math"
	"slices"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/image"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

// An image's value is the number of its argument. Instructions take that, three coordinates, and then the rest.

func (c *compiler) image(in spirv.Instruction) (value, bool) {
	query := func(f func(*image.Image) int) reg {
		return c.mapLanes(c.scalar(in[3]), func(g *group, i uint64) uint64 { return uint64(f(g.Arguments[i].Image)) })
	}
	switch in.Op() {
	case spirv.OpImage:
		return c.value(in[3])[:1], true
	case spirv.OpImageQueryFormat:
		return value{query(func(m *image.Image) int { return int(m.Type - image.SnormInt8) })}, true
	case spirv.OpImageQueryOrder:
		return value{query(func(m *image.Image) int { return int(m.Order - image.R) })}, true
	case spirv.OpImageQuerySize, spirv.OpImageQuerySizeLod:
		sizes := inEachDimension(func(d int) value { return value{query(func(m *image.Image) int { return m.Size[d] })} })
		return append(sizes, zero)[:c.types[in[1]].scalars], true
	case spirv.OpImageQueryLevels, spirv.OpImageQuerySamples:
		return value{c.constant(1)}, true
	case spirv.OpImageRead, spirv.OpImageFetch:
		return c.fromColor(c.types[in[1]], c.emit(4, c.pixelOperands(in[3], in[4]), (*group).readImage)), true
	case spirv.OpImageSampleExplicitLod:
		isFloat := c.typeOf(in[4]).isFloat()
		color := c.emit(4, append(c.pixelOperands(in[3], in[4]), c.value(in[3])[1]), func(g *group, in *instruction) {
			g.sampleImage(in, isFloat)
		})
		return c.fromColor(c.types[in[1]], color), true
	case spirv.OpImageWrite:
		color := c.convertFloats(c.value(in[3]), c.typeOf(in[3]).bits, 32)
		c.emit(0, append(c.pixelOperands(in[1], in[2]), color...), (*group).writeImage)
		return nil, true
	case spirv.OpSubgroupImageBlockReadINTEL:
		t := c.types[in[1]]
		return c.emit(t.scalars, c.pixelOperands(in[3], in[4]), func(g *group, in *instruction) { g.readBlock(in, t.bits/8) }), true
	case spirv.OpSubgroupImageBlockWriteINTEL:
		width := c.typeOf(in[3]).bits / 8
		c.emit(0, append(c.pixelOperands(in[1], in[2]), c.value(in[3])...), func(g *group, in *instruction) { g.writeBlock(in, width) })
		return nil, true
	}
	return nil, false
}

// pixelOperands leaves out the fourth component of a coordinate, which need not be set.
func (c *compiler) pixelOperands(picture, coordinate spirv.ID) value {
	return slices.Concat(c.value(picture)[:1], c.value(coordinate), value{zero, zero})[:4]
}

// fromColor gives a result of 32-bit components as they are, and otherwise halves.
func (c *compiler) fromColor(t *dataType, color value) value {
	return c.convertFloats(color[:t.scalars], 32, t.bits)
}

// A pixel is the place in an image that one lane names.
type pixel struct {
	*image.Image
	region *region
	lane   int
	at     [3]int
}

// eachPixel calls visit for each active lane, after readying the instruction's results.
func (g *group) eachPixel(in *instruction, visit func(pixel)) {
	for _, r := range in.in[:4] {
		g.mustBeSet(r, "decides a coordinate")
	}
	for _, r := range in.out {
		g.output(r)
	}
	for lane := range g.lanes() {
		i := int(g.at(in.in[0], lane))
		p := pixel{Image: g.Arguments[i].Image, region: &g.regions[g.parameterTag(i)], lane: lane}
		for d := range p.at {
			p.at[d] = int(int32(g.at(in.in[1+d], lane)))
		}
		visit(p)
	}
}

// offsetOf gives a pixel's place in memory, or false after a fault if it is outside. A layer is clamped.
func (g *group) offsetOf(p pixel, a access) (uint64, bool) {
	if d := p.Dimensions; d < len(p.at) {
		p.at[d] = max(min(p.at[d], p.Size[d]-1), 0)
	}
	offset, ok := p.Offset(p.at)
	if !ok {
		g.fail(fault.Bounds, p.lane, "%v of pixel %v is out of bounds: %v has the size %v",
			a, p.at[:p.Dimensions], p.region.variable, p.Size[:p.Dimensions])
	}
	return uint64(offset), ok
}

func (g *group) setColor(in *instruction, lane int, color image.Color) {
	for i, r := range in.out {
		g.column(r)[lane] = uint64(color[i])
	}
}

func (g *group) readImage(in *instruction) {
	g.eachPixel(in, func(p pixel) {
		var color image.Color
		a := access{size: uint64(p.Format.Size())}
		if offset, ok := g.offsetOf(p, a); ok {
			g.trackOne(p.lane, p.region, offset, a, nil)
			color = p.Decode(p.region.data[offset:][:a.size])
		}
		g.setColor(in, p.lane, color)
	})
}

func (g *group) sampleImage(in *instruction, isFloat bool) {
	g.eachPixel(in, func(p pixel) {
		sampler := image.Sampler(g.at(in.in[4], p.lane))
		var point [3]float64
		for d, n := range p.at {
			if point[d] = float64(n); isFloat {
				point[d] = float64(math.Float32frombits(uint32(n)))
			}
		}
		if !isFloat {
			if sampler &^= image.FilterLinear; sampler&^image.FilterNearest == image.AddressNone {
				g.offsetOf(p, access{})
			}
		}
		g.setColor(in, p.lane, p.Sample(sampler, point))
	})
}

func (g *group) writeImage(in *instruction) {
	g.eachPixel(in, func(p pixel) {
		var color image.Color
		for i, r := range in.in[4:] {
			if color[i] = uint32(g.at(r, p.lane)); p.Holds(i) && g.unsetBits(r)[p.lane] != 0 {
				g.failUnset(p.lane, g.registers[r].origin, storedForHost)
			}
		}
		if offset, ok := g.offsetOf(p, access{writes: true}); ok {
			encoded := g.room(p.Format.Size())
			p.Encode(encoded, color)
			g.put(p.lane, p.region, offset, chunk{data: encoded})
		}
	})
}

// blockOffset gives the place of a lane's scalar in a row of a block, whose x counts bytes, and whether it is
// inside the image. If not, it is clamped.
func (g *group) blockOffset(p pixel, row, width int) (offset uint64, isInside bool) {
	x, y := p.at[0]+p.lane%g.kernel.SubGroupSize*width, p.at[1]+row
	at := [2]int{max(min(x, p.Size[0]*p.Format.Size()-width), 0), max(min(y, p.Size[1]-1), 0)}
	return uint64(at[0] + at[1]*p.Pitch[0]), at == [2]int{x, y} && width <= p.Size[0]*p.Format.Size()
}

func (g *group) readBlock(in *instruction, width int) {
	g.eachPixel(in, func(p pixel) {
		for row, r := range in.out {
			offset, _ := g.blockOffset(p, row, width)
			g.column(r)[p.lane] = peek(p.region.data[offset:]) & number.Width(8*width).Mask()
		}
	})
}

func (g *group) writeBlock(in *instruction, width int) {
	g.eachPixel(in, func(p pixel) {
		for row, r := range in.in[4:] {
			if offset, isInside := g.blockOffset(p, row, width); isInside {
				poke(g.room(width), g.at(r, p.lane))
				g.put(p.lane, p.region, offset, chunk{data: g.room(width)})
			}
		}
	})
}
