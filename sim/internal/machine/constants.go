package machine

import (
	"slices"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/image"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

// Every kernel has these two constants.
const (
	zero reg = iota
	// unset is a zero of which no bit is set.
	unset
)

func (c *compiler) constant(bits uint64) reg {
	r, ok := c.constantRegs[bits]
	if !ok {
		r = c.newReg()
		c.constantRegs[bits], c.constants[r] = r, bits
	}
	return r
}

// literal gives the bits of an operand that must be a constant.
func (c *compiler) literal(id spirv.ID) uint64 {
	bits, ok := c.constants[c.scalar(id)]
	if !ok {
		c.refuse("%%%d is not a constant", id)
	}
	return bits
}

// global gives the value of an id that is defined outside functions.
func (c *compiler) global(id spirv.ID) value {
	in, t := c.view.Definition(id), c.typeOf(id)
	switch in.Op() {
	case spirv.OpConstant, spirv.OpSpecConstant:
		return value{c.constant((uint64(in[3]) | uint64(in.Operand(4))<<32) & number.Width(t.bits).Mask())}
	case spirv.OpConstantTrue, spirv.OpSpecConstantTrue:
		return value{c.constant(1)}
	case spirv.OpConstantFalse, spirv.OpSpecConstantFalse, spirv.OpConstantNull:
		return c.repeat(zero, t)
	case spirv.OpUndef:
		return c.repeat(unset, t)
	case spirv.OpConstantComposite, spirv.OpSpecConstantComposite:
		return c.values(in[3:])
	case spirv.OpConstantSampler:
		spec := driver.SamplerSpec{Addressing: driver.Addressing(in[3]), Normalized: in[4] != 0, Linear: in[5] != 0}
		return value{c.constant(uint64(image.SamplerOf(spec)))}
	case spirv.OpSpecConstantOp:
		return c.translate(slices.Concat(in[3:4], in[1:3], in[4:]))
	case spirv.OpVariable:
		if builtIn, ok := c.decoration(id, spirv.DecorationBuiltIn); ok {
			return c.builtIn(spirv.BuiltIn(builtIn))
		}
		return value{c.constant(addressOf(c.tags[id]))}
	}
	return c.refuse("%%%d is used before it has a value", id)
}

func (c *compiler) repeat(r reg, t *dataType) value {
	return slices.Repeat(value{r}, t.registers())
}

// writeConstant puts a constant into bytes that are zero.
func (c *compiler) writeConstant(to []byte, t *dataType, id spirv.ID) {
	switch in := c.view.Definition(id); in.Op() {
	case spirv.OpConstantNull, spirv.OpUndef:
	case spirv.OpConstantComposite, spirv.OpSpecConstantComposite:
		for i, part := range in[3:] {
			c.writeConstant(to[t.member(i).offset:], t.member(i).dataType, part)
		}
	default:
		v := c.value(id)
		t.leaves(func(leaf member) {
			for i, width := 0, leaf.component().size; i < leaf.scalars; i++ {
				poke(to[leaf.offset+i*width:][:width], c.constants[v[leaf.first+i]])
			}
		})
	}
}
