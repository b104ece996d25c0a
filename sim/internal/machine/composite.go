package machine

import (
	"slices"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

// composite translates the instructions that only rename scalars, or choose among them.
func (c *compiler) composite(in spirv.Instruction) (value, bool) {
	switch in.Op() {
	case spirv.OpUndef:
		return c.repeat(unset, c.types[in[1]]), true
	case spirv.OpCopyObject, spirv.OpCopyLogical, spirv.OpExpectKHR, spirv.OpPtrCastToGeneric, spirv.OpGenericCastToPtr:
		return c.value(in[3]), true
	case spirv.OpCompositeConstruct, spirv.OpSampledImage:
		return c.values(in[3:]), true
	case spirv.OpCompositeExtract:
		return part(c.value(in[3]), c.typeOf(in[3]), in[4:]), true
	case spirv.OpCompositeInsert:
		v := slices.Clone(c.value(in[4]))
		copy(part(v, c.types[in[1]], in[5:]), c.value(in[3]))
		return v, true
	case spirv.OpVectorShuffle:
		// A component from nowhere is padding.
		var v value
		both := append(c.values(in[3:5]), zero)
		for _, i := range in[5:] {
			v = append(v, both[min(i, spirv.ID(len(both)-1))])
		}
		return v, true
	case spirv.OpVectorExtractDynamic:
		return c.extract(c.value(in[3]), c.typeOf(in[3]), in[4]), true
	case spirv.OpVectorInsertDynamic:
		c.checkComponent(c.typeOf(in[3]), in[5], "write")
		v := slices.Clone(c.value(in[3]))
		for i := range v {
			v[i] = c.choose(c.test(spirv.OpIEqual, c.scalar(in[5]), c.constant(uint64(i))), c.scalar(in[4]), v[i])
		}
		return v, true
	}
	return nil, false
}

// extract reads only the one component of a vector that has just been loaded, since others may be writing the rest.
func (c *compiler) extract(v value, t *dataType, index spirv.ID) value {
	pointer, isInMemory := c.justLoaded(v)
	if c.checkComponent(t, index, "read"); isInMemory && c.isFromOclcc {
		return c.load(c.index(pointer, index, t.element.size), t.element.size, 1, access{align: 1})
	}
	return value{c.pick(v, c.scalar(index))}
}

// checkComponent makes it a fault for an index to be outside a vector. An optimiser may move such an access out from
// under its condition, so only oclcc's modules are held to that.
func (c *compiler) checkComponent(vector *dataType, index spirv.ID, verb string) {
	if !c.isFromOclcc {
		return
	}
	width := number.Width(c.typeOf(index).bits)
	c.emit(0, c.value(index), func(g *group, in *instruction) {
		g.mustBeSet(in.in[0], "chooses a component")
		for lane := range g.lanes() {
			if i := g.at(in.in[0], lane); i >= uint64(vector.length) {
				g.fail(fault.Bounds, lane, "%s at index %d is out of bounds: the vector has %d components", verb, width.Signed(i), vector.length)
			}
		}
	})
}

func part(v value, t *dataType, path []spirv.ID) value {
	for _, i := range path {
		m := t.member(int(i))
		v, t = v[m.first:m.first+m.scalars:m.first+m.scalars], m.dataType
	}
	return v
}

// pick gives the component at an index. Beyond the last it is unset.
func (c *compiler) pick(v value, index reg) reg {
	if i, isConstant := c.constants[index]; isConstant && i < uint64(len(v)) {
		return v[i]
	}
	picked := unset
	for i, r := range v {
		picked = c.choose(c.test(spirv.OpIEqual, index, c.constant(uint64(i))), r, picked)
	}
	return picked
}
