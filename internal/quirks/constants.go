package quirks

import (
	"math"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// A constantSet has the kinds of constant that a driver may find a value, or one of its lanes, to be.
type constantSet uint8

const (
	zeroBits constantSet = 1 << iota
	signBit              // -0.0, or the most negative integer
	minusOne             // -1.0
	otherConstant
	anyConstant = zeroBits | signBit | minusOne | otherConstant
)

// constants answers for one module what may fold to a constant once calls are inlined and loops unrolled.
type constants struct {
	*sources
	search[constantSet]
}

func (m *module) constants() *constants {
	c := &constants{sources: m.sources()}
	c.search = search[constantSet]{workOut: c.judge, inLoop: anyConstant, unknown: anyConstant}
	return c
}

// mayBe reports whether id may turn out to be one of these constants.
func (c *constants) mayBe(id spirv.ID, kinds constantSet) bool { return c.answer(id)&kinds != 0 }

func (c *constants) judge(id spirv.ID) (kinds constantSet) {
	if id == 0 {
		return anyConstant
	}
	in := c.m.Definition(id)
	if from, isCopy := c.of(id); isCopy {
		for i := 0; i < len(from) && kinds != anyConstant; i++ {
			kinds |= c.answer(from[i])
		}
		return kinds
	}
	switch op := in.Op(); {
	case op == spirv.OpConstant:
		bits, _ := c.m.Integer(id)
		return kindOfLiteral(bits, c.m.TypeOf(id))
	case op == spirv.OpConstantNull:
		return zeroBits
	case op == spirv.OpVariable:
		if class := spirv.StorageClass(in[3]); class != spirv.StorageClassUniformConstant {
			return 0
		}
		return anyConstant
	case !isComputation(op) && op != spirv.OpExtInst && c.m.BlockOf(id) != nil:
		return 0
	}
	var operands []spirv.ID
	c.m.Operands(in, func(operand *spirv.ID) { operands = append(operands, *operand) })
	if slices.ContainsFunc(operands, func(operand spirv.ID) bool { return c.answer(operand) == 0 }) {
		return 0
	}
	return anyConstant
}

func kindOfLiteral(bits uint64, typ spirv.Instruction) constantSet {
	const halfMinusOne, twoFloatSigns = 0xbc00, 1<<63 | 1<<31
	switch width := typ[2]; {
	case bits == 0:
		return zeroBits
	case bits == 1<<(width-1), bits == twoFloatSigns:
		return signBit
	case width == 16 && bits == halfMinusOne, width == 32 && bits == uint64(math.Float32bits(-1)), bits == math.Float64bits(-1):
		return minusOne
	}
	return otherConstant
}

// isLiteral reports whether id is a constant as it stands.
func (m *module) isLiteral(id spirv.ID) bool {
	op := m.Definition(id).Op()
	return spirv.OpConstantTrue <= op && op <= spirv.OpConstantNull
}
