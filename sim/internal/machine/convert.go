package machine

import (
	"slices"

	"github.com/oclcc/oclcc/sim/internal/alu"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

func (c *compiler) conversion(in spirv.Instruction) (value, bool) {
	rounding := number.ToEven
	switch in.Op() {
	case spirv.OpBitcast, spirv.OpConvertPtrToU, spirv.OpConvertUToPtr:
		return c.reinterpret(in), true
	case spirv.OpConvertFToU, spirv.OpConvertFToS:
		rounding = number.TowardZero
	case spirv.OpConvertSToF, spirv.OpConvertUToF, spirv.OpUConvert, spirv.OpSConvert, spirv.OpFConvert,
		spirv.OpSatConvertSToU, spirv.OpSatConvertUToS:
	default:
		return nil, false
	}
	if mode, ok := c.decoration(in[2], spirv.DecorationFPRoundingMode); ok {
		rounding = number.Rounding(mode)
	}
	_, saturates := c.decoration(in[2], spirv.DecorationSaturatedConversion)
	result := c.types[in[1]]
	op := alu.Convert(alu.Conversion{Op: in.Op(), From: c.typeOf(in[3]).bits, To: result.bits, Rounding: rounding, Saturates: saturates})
	return c.each(op, result, c.value(in[3])), true
}

// convert changes the width of a number, and rounds to the nearest.
func (c *compiler) convert(op spirv.Op, r reg, from, to int) reg {
	if from == to {
		return r
	}
	return c.apply(alu.Convert(alu.Conversion{Op: op, From: from, To: to}), to, r)
}

func (c *compiler) convertFloats(v value, from, to int) (converted value) {
	for _, r := range v {
		converted = append(converted, c.convert(spirv.OpFConvert, r, from, to))
	}
	return converted
}

// resize changes the width of an unsigned integer.
func (c *compiler) resize(r reg, from, to int) reg {
	if to > from && r != unset {
		return r
	}
	return c.convert(spirv.OpUConvert, r, from, to)
}

func (c *compiler) reinterpret(in spirv.Instruction) value {
	v, from, to := c.value(in[3]), c.typeOf(in[3]), c.types[in[1]]
	if from.isPointer() && to.isPointer() {
		return v
	}
	if from.isPointer() {
		v = value{c.mapPointer(v[0], (*launch).toHost)}
	}
	if in.Op() == spirv.OpBitcast {
		v = c.regroup(v, from.bits, to.bits)
	} else {
		v = value{c.resize(v[0], from.bits, to.bits)}
	}
	if to.isPointer() {
		v = value{c.mapPointer(v[0], (*launch).fromHost)}
	}
	return v
}

// regroup cuts the bits of a vector into components of another width.
func (c *compiler) regroup(v value, from, to int) (result value) {
	for parts := range slices.Chunk(v, max(to/from, 1)) {
		whole := parts[0]
		for i, r := range parts[1:] {
			shifted := c.integer(spirv.OpShiftLeftLogical, to, c.resize(r, from, to), c.constant(uint64((i+1)*from)))
			whole = c.integer(spirv.OpBitwiseOr, to, c.resize(whole, from, to), shifted)
		}
		result = append(result, c.convert(spirv.OpUConvert, whole, max(from, to), to))
		for at := to; at < from; at += to {
			result = append(result, c.resize(c.integer(spirv.OpShiftRightLogical, from, whole, c.constant(uint64(at))), from, to))
		}
	}
	return result
}
