package machine

import (
	"github.com/oclcc/oclcc/sim/internal/alu"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

const halfBits = int(number.Half)

// function looks up a function of OpenCL.std by the type of its first operand.
func (c *compiler) function(std spirv.Std, t *dataType) alu.Op {
	op := alu.IntegerFunction(std, number.Width(t.bits))
	if op.Loop == nil && t.bits > 8 {
		op = alu.FloatFunction(std, number.Format(t.bits))
	}
	if op.Loop == nil {
		c.refuse("it uses %v", std)
		return alu.Copy()
	}
	return op
}

func (c *compiler) extended(in spirv.Instruction) (value, bool) {
	std, isStd := c.view.StdOf(in)
	if !isStd {
		return nil, in.Op() == spirv.OpExtInst // the other sets that OpenCL allows only describe the source
	}
	result, ids := c.types[in[1]], in[5:]
	t := c.typeOf(ids[0])
	switch std {
	case spirv.StdPrefetch:
		return nil, true
	case spirv.StdPrintf:
		return c.printf(ids), true
	case spirv.StdVloadn, spirv.StdVloadHalf, spirv.StdVloadHalfn, spirv.StdVloadaHalfn:
		return c.vectorLoad(std, result, ids), true
	case spirv.StdVstoren, spirv.StdVstoreHalf, spirv.StdVstoreHalfR, spirv.StdVstoreHalfn, spirv.StdVstoreHalfnR,
		spirv.StdVstoreaHalfn, spirv.StdVstoreaHalfnR:
		c.vectorStore(std, ids)
		return nil, true
	case spirv.StdShuffle, spirv.StdShuffle2:
		return c.shuffle(c.values(ids[:len(ids)-1]), c.value(ids[len(ids)-1])), true
	case spirv.StdSelect:
		return c.selectBySign(result, c.operands(ids)), true
	case spirv.StdCross:
		return c.cross(t, c.value(ids[0]), c.value(ids[1])), true
	case spirv.StdLength, spirv.StdFastLength:
		return c.convertFloats(c.norm(t, c.convertFloats(c.value(ids[0]), t.bits, 64)), 64, t.bits), true
	case spirv.StdDistance, spirv.StdFastDistance:
		return c.distance(t, c.value(ids[0]), c.value(ids[1])), true
	case spirv.StdNormalize, spirv.StdFastNormalize:
		return c.normalize(t, c.value(ids[0])), true
	}
	if pointer := ids[len(ids)-1]; c.typeOf(pointer).isPointer() {
		stored := c.typeOf(pointer).element
		ids = ids[:len(ids)-1]
		second := c.each(alu.StoredResult(std, number.Format(t.bits)), stored, c.operands(ids)...)
		c.storeObject(c.target(pointer), stored, second, natural(stored))
	}
	if std == spirv.StdNan {
		t = result
	}
	return c.each(c.function(std, t), result, c.operands(ids)...), true
}

// vectorAt gives the address of the vector at an index, and the alignment that it needs.
func (c *compiler) vectorAt(index, pointer spirv.ID, bits, length int, isAligned bool) (reg, access) {
	unit := bits / 8
	if isAligned {
		unit, length = unit*withPadding(length), 1
	}
	return c.index(c.scalar(pointer), index, unit*length), access{align: uint64(unit)}
}

func (c *compiler) vectorLoad(std spirv.Std, result *dataType, ids []spirv.ID) value {
	bits := halfBits
	if std == spirv.StdVloadn {
		bits = result.bits
	}
	address, a := c.vectorAt(ids[0], ids[1], bits, result.scalars, std == spirv.StdVloadaHalfn)
	return c.convertFloats(c.load(address, bits/8, result.scalars, a), bits, result.bits)
}

func (c *compiler) vectorStore(std spirv.Std, ids spirv.Instruction) {
	v, bits := c.value(ids[0]), c.typeOf(ids[0]).bits
	if std != spirv.StdVstoren {
		narrow := alu.Convert(alu.Conversion{Op: spirv.OpFConvert, From: bits, To: halfBits, Rounding: number.Rounding(ids.Operand(3))})
		v, bits = c.each(narrow, &dataType{bits: halfBits, scalars: len(v)}, v), halfBits
	}
	c.target(ids[2])
	address, a := c.vectorAt(ids[1], ids[2], bits, len(v), std == spirv.StdVstoreaHalfn || std == spirv.StdVstoreaHalfnR)
	c.store(address, bits/8, v, a)
}

func (c *compiler) shuffle(from, mask value) (v value) {
	for _, index := range mask {
		v = append(v, c.pick(from, c.integer(spirv.OpBitwiseAnd, 64, index, c.constant(uint64(len(from)-1)))))
	}
	return v
}

// selectBySign is OpenCL's select, which tests the top bit of a vector's components but the whole of a scalar.
func (c *compiler) selectBySign(result *dataType, operands []value) (v value) {
	for i, r := range operands[2] {
		if result.scalars > 1 {
			r = c.integer(spirv.OpShiftRightLogical, result.bits, r, c.constant(uint64(result.bits-1)))
		}
		v = append(v, c.choose(c.test(spirv.OpINotEqual, r, zero), operands[1][i], operands[0][i]))
	}
	return v
}
