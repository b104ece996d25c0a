package machine

import (
	"github.com/oclcc/oclcc/sim/internal/alu"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

// apply gives the result, of so many bits, of an operation on at most three operands. It folds constants.
func (c *compiler) apply(op alu.Op, bits int, operands ...reg) reg {
	in := [3]reg{zero, zero, zero}
	copy(in[:], operands)
	var known [3][]uint64
	isConstant := true
	for i, r := range in {
		x, ok := c.constants[r]
		known[i], isConstant = []uint64{x}, isConstant && ok
	}
	if isConstant {
		op.Loop(known[0], known[0], known[1], known[2])
		return c.constant(known[0][0])
	}
	result := c.newValue(1)
	c.add(instruction{run: (*group).compute, out: result, in: in[:], op: op, mask: number.Width(bits).Mask(), pure: true})
	return result[0]
}

// each applies an operation to each component of a result. An operand that is a scalar serves them all.
func (c *compiler) each(op alu.Op, result *dataType, operands ...value) value {
	v := make(value, result.scalars)
	for i := range v {
		var in value
		for _, operand := range operands {
			in = append(in, operand[min(i, len(operand)-1)])
		}
		v[i] = c.apply(op, result.bits, in...)
	}
	return v
}

func (c *compiler) operands(ids []spirv.ID) (all []value) {
	for _, id := range ids {
		all = append(all, c.value(id))
	}
	return all
}

// integer applies an instruction whose result is as wide as its operands.
func (c *compiler) integer(op spirv.Op, bits int, operands ...reg) reg {
	return c.apply(alu.Integer(op, number.Width(bits)), bits, operands...)
}

// test compares two integers of any width as unsigned.
func (c *compiler) test(op spirv.Op, a, b reg) reg { return c.apply(alu.Integer(op, 64), 1, a, b) }

func (c *compiler) choose(condition, ifTrue, ifFalse reg) reg {
	return c.derive(c.integer(spirv.OpSelect, 64, condition, ifTrue, ifFalse), ifTrue, ifFalse)
}

// fold joins the components of a vector with an operation.
func (c *compiler) fold(op alu.Op, bits int, v value) reg {
	result := v[0]
	for _, r := range v[1:] {
		result = c.apply(op, bits, result, r)
	}
	return result
}

// operation looks up an instruction by the type of its operands.
func operation(op spirv.Op, t *dataType) alu.Op {
	if t.isFloat() {
		return alu.Float(op, number.Format(t.bits))
	}
	return alu.Integer(op, number.Width(t.bits))
}

func (c *compiler) arithmetic(in spirv.Instruction) (value, bool) {
	if id, _ := in.Result(); id == 0 || len(in) < 4 || c.typeOf(in[3]) == nil {
		return nil, false
	}
	result, t := c.types[in[1]], c.typeOf(in[3])
	switch op := in.Op(); op {
	case spirv.OpSelect:
		condition, ifTrue, ifFalse := c.value(in[3]), c.value(in[4]), c.value(in[5])
		v := make(value, result.scalars)
		for i := range v {
			v[i] = c.choose(condition[min(i, len(condition)-1)], ifTrue[i], ifFalse[i])
		}
		return v, true
	case spirv.OpAny:
		return value{c.fold(operation(spirv.OpLogicalOr, t), 1, c.value(in[3]))}, true
	case spirv.OpAll:
		return value{c.fold(operation(spirv.OpLogicalAnd, t), 1, c.value(in[3]))}, true
	case spirv.OpVectorTimesScalar:
		return c.each(operation(spirv.OpFMul, t), t, c.operands(in[3:])...), true
	case spirv.OpDot:
		return value{c.dot(t, c.value(in[3]), c.value(in[4]))}, true
	case spirv.OpIAddCarry, spirv.OpISubBorrow, spirv.OpUMulExtended, spirv.OpSMulExtended:
		return c.twoHalves(op, t, c.value(in[3]), c.value(in[4])), true
	case spirv.OpBitFieldInsert:
		ones := value{c.constant(number.Width(t.bits).Mask())}
		field := c.each(operation(spirv.OpBitFieldUExtract, t), t, ones, value{zero}, c.value(in[6]))
		shifted := func(v value) value { return c.each(operation(spirv.OpShiftLeftLogical, t), t, v, c.value(in[5])) }
		return c.each(c.function(spirv.StdBitselect, t), t, c.value(in[3]), shifted(c.value(in[4])), shifted(field)), true
	case spirv.OpSDot, spirv.OpUDot, spirv.OpSUDot, spirv.OpSDotAccSat, spirv.OpUDotAccSat, spirv.OpSUDotAccSat:
		return value{c.integerDot(in)}, true
	case spirv.OpReadClockKHR:
		c.observesOrder = true
		ticks := c.emit(1, nil, func(g *group, in *instruction) { g.setAll(in.out[0], g.tick()) })
		return c.regroup(ticks, 64, result.bits), true
	}
	op := operation(in.Op(), t)
	if op.Loop == nil {
		return nil, false
	}
	return c.each(op, result, c.operands(in[3:])...), true
}

// tick counts the readings of the clock, so that they rise and yet are the same on every run.
func (g *group) tick() uint64 {
	g.takeTurn()
	g.ticks++
	return g.ticks
}

// twoHalves gives the low halves of some results, and then the high ones.
func (c *compiler) twoHalves(op spirv.Op, t *dataType, a, b value) value {
	switch op {
	case spirv.OpIAddCarry:
		sum := c.each(operation(spirv.OpIAdd, t), t, a, b)
		return append(sum, c.each(operation(spirv.OpULessThan, t), t, sum, a)...)
	case spirv.OpISubBorrow:
		return append(c.each(operation(spirv.OpISub, t), t, a, b), c.each(operation(spirv.OpULessThan, t), t, a, b)...)
	case spirv.OpUMulExtended:
		return append(c.each(operation(spirv.OpIMul, t), t, a, b), c.each(c.function(spirv.StdUMulHi, t), t, a, b)...)
	}
	return append(c.each(operation(spirv.OpIMul, t), t, a, b), c.each(c.function(spirv.StdSMulHi, t), t, a, b)...)
}

func (c *compiler) integerDot(in spirv.Instruction) reg {
	op, result := in.Op(), c.types[in[1]]
	widen := func(id spirv.ID, isSigned bool) (wide value) {
		v, bits, extend := c.value(id), c.typeOf(id).bits, spirv.OpUConvert
		if len(v) == 1 {
			v, bits = c.regroup(v, bits, 8), 8
		}
		if isSigned {
			extend = spirv.OpSConvert
		}
		for _, r := range v {
			wide = append(wide, c.convert(extend, r, bits, result.bits))
		}
		return wide
	}
	isUnsigned := op == spirv.OpUDot || op == spirv.OpUDotAccSat
	a, b := widen(in[3], !isUnsigned), widen(in[4], op == spirv.OpSDot || op == spirv.OpSDotAccSat)
	sum := zero
	for i := range a {
		sum = c.integer(spirv.OpIAdd, result.bits, sum, c.integer(spirv.OpIMul, result.bits, a[i], b[i]))
	}
	switch op {
	case spirv.OpUDotAccSat:
		return c.apply(c.function(spirv.StdUAddSat, result), result.bits, sum, c.scalar(in[5]))
	case spirv.OpSDotAccSat, spirv.OpSUDotAccSat:
		return c.apply(c.function(spirv.StdSAddSat, result), result.bits, sum, c.scalar(in[5]))
	}
	return sum
}
