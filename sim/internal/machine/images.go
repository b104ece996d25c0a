package machine

import (
	"math"
	"slices"

	"github.com/oclcc/oclcc/internal/driver"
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
		return value{query(func(m *image.Image) int { return int(m.Type - driver.SNormInt8) })}, true
	case spirv.OpImageQueryOrder:
		return value{query(func(m *image.Image) int { return int(m.Order - driver.R) })}, true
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
		c.knowsGroups = true
		return c.emit(t.scalars, c.pixelOperands(in[3], in[4]), func(g *group, in *instruction) { g.readBlock(in, t.bits/8) }), true
	case spirv.OpSubgroupImageBlockWriteINTEL:
		width := c.typeOf(in[3]).bits / 8
		c.knowsGroups = true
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

// A picture is an image argument, with the coordinates that each lane names in it.
type picture struct {
	*image.Image
	region  *region
	x, y, z []uint64
}

func (p *picture) at(lane int) (x, y, z int) {
	return int(int32(p.x[lane])), int(int32(p.y[lane])), int(int32(p.z[lane]))
}

// offsetOf gives the place in memory of a lane's pixel, and whether it has one. A layer is clamped.
func (p *picture) offsetOf(lane int) (uint64, bool) {
	switch x, y, z := p.at(lane); p.Dimensions {
	case 1:
		return p.Offset(x, max(min(y, p.Size[1]-1), 0), 0)
	case 2:
		return p.Offset(x, y, max(min(z, p.Size[2]-1), 0))
	default:
		return p.Offset(x, y, z)
	}
}

// eachPicture calls visit for each run of active lanes that name one image.
func (g *group) eachPicture(in *instruction, visit func(picture, span)) {
	for _, r := range in.in[:4] {
		g.mustBeSet(r, "decides a coordinate")
	}
	for _, rest := range g.spans {
		for rest.from < rest.to && g.err == nil {
			i, s := g.at(in.in[0], rest.from), span{rest.from, rest.from + 1}
			for s.to < rest.to && g.at(in.in[0], s.to) == i {
				s.to++
			}
			region := &g.regions[g.parameterTag(int(i))]
			visit(picture{g.Arguments[i].Image, region, g.column(in.in[1]), g.column(in.in[2]), g.column(in.in[3])}, s)
			rest.from = s.to
		}
	}
}

// eachPixelBatch is [group.eachBatch] for pixels.
func (g *group) eachPixelBatch(in *instruction, writes bool, visit func(*image.Format, batch, access)) {
	g.eachPicture(in, func(p picture, s span) {
		a := access{size: uint64(p.PixelSize), writes: writes}
		for s.from < s.to && g.err == nil {
			b := batch{p.region, s.from, g.offsets[:0]}
			for ; s.from < s.to; s.from++ {
				offset, ok := p.offsetOf(s.from)
				if !ok {
					break
				}
				b.offsets = append(b.offsets, offset)
			}
			if len(b.offsets) == 0 {
				g.failPixel(&p, s.from, a)
				b.region, s.from = nil, s.from+1
			}
			visit(p.Format, b, a)
		}
	})
}

func (g *group) failPixel(p *picture, lane int, a access) {
	x, y, z := p.at(lane)
	g.fail(fault.Bounds, lane, "%v of pixel %v is out of bounds: %v has the size %v",
		a, []int{x, y, z}[:p.Dimensions], p.region.variable, p.Size[:p.Dimensions])
}

// colors has the lanes of each component.
type colors [4][]uint64

func (g *group) outputColors(in *instruction) (c colors) {
	for i, r := range in.out {
		c[i] = g.output(r)
	}
	return c
}

func (c *colors) set(lane int, to *image.Color) {
	c[0][lane], c[1][lane], c[2][lane], c[3][lane] = uint64(to[0]), uint64(to[1]), uint64(to[2]), uint64(to[3])
}

func (c *colors) get(lane int, to *image.Color) {
	to[0], to[1], to[2], to[3] = uint32(c[0][lane]), uint32(c[1][lane]), uint32(c[2][lane]), uint32(c[3][lane])
}

func (g *group) readImage(in *instruction) {
	results := g.outputColors(in)
	g.eachPixelBatch(in, false, func(f *image.Format, b batch, a access) {
		var color image.Color
		if b.region == nil {
			results.set(b.first, &color)
		} else if b.shadow != nil {
			g.track(b, a, 0, nil)
		}
		for i, offset := range b.offsets {
			f.Decode(&color, b.data[offset:])
			results.set(b.first+i, &color)
		}
	})
}

func (g *group) sampleImage(in *instruction, isFloat bool) {
	results, samplers := g.outputColors(in), g.column(in.in[4])
	g.eachPicture(in, func(p picture, s span) {
		var color image.Color
		var room [8]image.Tap
		a, taps := access{size: uint64(p.PixelSize)}, room[:0]
		for lane := s.from; lane < s.to; lane++ {
			sampler := image.Sampler(samplers[lane])
			if x, y, z := p.at(lane); isFloat {
				taps = p.AppendTaps(taps[:0], sampler, &[3]float32{floatOf(x), floatOf(y), floatOf(z)})
			} else if taps = p.AppendNearest(taps[:0], sampler, x, y, z); sampler.Addressing() == driver.AddressNone {
				if _, ok := p.offsetOf(lane); !ok {
					g.failPixel(&p, lane, a)
				}
			}
			// Another argument may be the same image, and written.
			for i := 0; p.region.shadow != nil && i < len(taps); i++ {
				if taps[i].Counts() {
					g.trackOne(lane, p.region, taps[i].Offset, a, nil)
				}
			}
			p.Blend(&color, taps)
			results.set(lane, &color)
		}
	})
}

func floatOf(bits int) float32 { return math.Float32frombits(uint32(bits)) }

func (g *group) writeImage(in *instruction) {
	components, given := in.in[4:], colors{g.column(zero), g.column(zero), g.column(zero), g.column(zero)}
	for i, r := range components {
		given[i] = g.column(r)
	}
	g.eachPixelBatch(in, true, func(f *image.Format, b batch, a access) {
		if b.region == nil {
			return
		}
		for i, r := range components {
			for j, x := 0, &g.registers[r]; x.isTainted && j < len(b.offsets); j++ {
				if x.unset[b.first+j] != 0 && f.Holds(i) {
					g.failStored(b.first+j, x.origin, b.region, b.offsets[j], a)
				}
			}
		}
		packed := g.room(len(b.offsets) * f.PixelSize)
		for i := range b.offsets {
			var color image.Color
			given.get(b.first+i, &color)
			f.Encode(packed[i*f.PixelSize:], &color)
		}
		g.put(b, a, packed)
	})
}

// blockOffset gives the place of a lane's scalar in a row of a block, whose x counts bytes, and whether it is
// inside the image. If not, it is clamped.
func (g *group) blockOffset(p *picture, lane, row, width int) (offset uint64, isInside bool) {
	x, y, _ := p.at(lane)
	x, y = x+lane%g.kernel.SubGroupSize*width, y+row
	at := [2]int{max(min(x, p.Size[0]*p.PixelSize-width), 0), max(min(y, p.Size[1]-1), 0)}
	return uint64(at[0] + at[1]*p.Pitch[0]), at == [2]int{x, y} && width <= p.Size[0]*p.PixelSize
}

func (g *group) readBlock(in *instruction, width int) {
	for row, r := range in.out {
		results := g.output(r)
		g.eachPicture(in, func(p picture, s span) {
			for lane := s.from; lane < s.to; lane++ {
				offset, _ := g.blockOffset(&p, lane, row, width)
				results[lane] = peek(p.region.data[offset:]) & number.Width(8*width).Mask()
			}
		})
	}
}

func (g *group) writeBlock(in *instruction, width int) {
	for row, r := range in.in[4:] {
		g.eachPicture(in, func(p picture, s span) {
			for lane := s.from; lane < s.to; lane++ {
				if offset, isInside := g.blockOffset(&p, lane, row, width); isInside {
					poke(g.room(width), g.at(r, lane))
					g.put(g.batchOfOne(p.region, lane, offset), access{size: uint64(width), writes: true}, g.room(width))
				}
			}
		})
	}
}
