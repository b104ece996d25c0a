package machine

import (
	"slices"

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
		return value{c.pick(c.value(in[3]), c.scalar(in[4]))}, true
	case spirv.OpVectorInsertDynamic:
		v := slices.Clone(c.value(in[3]))
		for i := range v {
			v[i] = c.choose(c.test(spirv.OpIEqual, c.scalar(in[5]), c.constant(uint64(i))), c.scalar(in[4]), v[i])
		}
		return v, true
	}
	return nil, false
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
