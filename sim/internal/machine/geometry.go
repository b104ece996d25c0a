package machine

import (
	"github.com/oclcc/oclcc/sim/internal/alu"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

func (c *compiler) dot(t *dataType, a, b value) reg {
	sum := c.apply(operation(spirv.OpFMul, t), t.bits, a[0], b[0])
	for i := 1; i < len(a); i++ {
		sum = c.apply(c.function(spirv.StdMad, t), t.bits, a[i], b[i], sum)
	}
	return sum
}

func (c *compiler) cross(t *dataType, a, b value) value {
	product := func(i, j int) reg { return c.apply(operation(spirv.OpFMul, t), t.bits, a[i%3], b[j%3]) }
	v := make(value, len(a)) // a fourth component is zero
	for i := range 3 {
		v[i] = c.apply(operation(spirv.OpFSub, t), t.bits, product(i+1, i+2), product(i+2, i+1))
	}
	return v
}

// Lengths are computed in doubles, where the squares of floats neither overflow nor vanish.

func (c *compiler) inDoubles(op alu.Op, operands ...value) value {
	return c.each(op, &dataType{bits: 64, scalars: len(operands[0])}, operands...)
}

func (c *compiler) distance(t *dataType, a, b value) value {
	difference := c.inDoubles(alu.Float(spirv.OpFSub, number.Double), c.convertFloats(a, t.bits, 64), c.convertFloats(b, t.bits, 64))
	return c.convertFloats(c.norm(t, difference), 64, t.bits)
}

// norm gives the length of doubles that came from the type t.
func (c *compiler) norm(t *dataType, v value) value {
	if t.bits == 64 {
		return value{c.fold(alu.FloatFunction(spirv.StdHypot, number.Double), 64, append(value{zero}, v...))}
	}
	squares := c.inDoubles(alu.Float(spirv.OpFMul, number.Double), v, v)
	sum := c.fold(alu.Float(spirv.OpFAdd, number.Double), 64, squares)
	return c.inDoubles(alu.FloatFunction(spirv.StdSqrt, number.Double), value{sum})
}

func (c *compiler) normalize(t *dataType, v value) value {
	v = c.convertFloats(v, t.bits, 64)
	v = c.inDoubles(alu.Rescale(), v, value{c.fold(alu.FloatFunction(spirv.StdMaxmag, number.Double), 64, v)})
	length := c.norm(t, v)[0]
	divisor := c.choose(c.test(spirv.OpIEqual, length, zero), c.constant(number.Double.Bits(1)), length)
	return c.convertFloats(c.inDoubles(alu.Float(spirv.OpFDiv, number.Double), v, value{divisor}), 64, t.bits)
}
