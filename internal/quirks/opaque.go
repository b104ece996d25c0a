package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// opaqueZero adds a zero of an integer type, or a vector of such, that a driver cannot foresee but knows to be uniform
// and loop-invariant. It keeps an optimiser from finding the patterns that it gets wrong.
func (e *editor) opaqueZero(typ spirv.ID) spirv.ID {
	word := e.TypeInt(32)
	return e.spread(e.value(spirv.OpShiftRightLogical, word, e.input(spirv.BuiltInWorkDim, word), e.constant(word, 2)), typ)
}

// opaqueBit adds a zero that seems unrelated to the last few, and to opaqueZero's. What an optimiser learns from a branch
// on it tells it nothing of those.
func (e *editor) opaqueBit(typ spirv.ID) spirv.ID {
	const firstFree = 3
	word := e.TypeInt(32)
	e.opaqueBits++
	shifted := e.value(spirv.OpShiftRightLogical, word, e.input(spirv.BuiltInWorkDim, word), e.constant(word, firstFree+e.opaqueBits%(32-firstFree)))
	return e.spread(e.value(spirv.OpBitwiseAnd, word, shifted, e.constant(word, 1)), typ)
}

// divergentBit is an opaqueBit that seems to differ between the work-items of one of Intel's vectors.
func (e *editor) divergentBit(typ spirv.ID) spirv.ID {
	word, id := e.TypeInt(32), e.globalID(0)
	if e.sizeBits() != 32 {
		id = e.value(spirv.OpUConvert, word, id)
	}
	return e.spread(e.value(spirv.OpBitwiseAnd, word, id, e.opaqueBit(word)), typ)
}

func (e *editor) globalID(dimension spirv.ID) spirv.ID {
	size := e.TypeInt(e.sizeBits())
	return e.value(spirv.OpCompositeExtract, size, e.input(spirv.BuiltInGlobalInvocationId, e.TypeVector(size, 3)), dimension)
}

// spread adds the conversion of a 32-bit zero to another integer type, or to a vector.
func (e *editor) spread(zero, typ spirv.ID) spirv.ID {
	lane, lanes := e.shape(typ)
	if lane[2] != 32 {
		zero = e.value(spirv.OpUConvert, lane[1], zero)
	}
	if lanes == 1 {
		return zero
	}
	return e.value(spirv.OpCompositeConstruct, typ, slices.Repeat([]spirv.ID{zero}, lanes)...)
}

// divergentFalse adds a condition that never holds, but seems to differ between work-items along the last dimension.
// Intel vectorises along the first, and so loses no speed.
func (e *editor) divergentFalse() spirv.ID {
	id := e.globalID(2)
	return e.value(spirv.OpIEqual, e.boolType(), id, e.constant(e.TypeInt(e.sizeBits()), ^uint64(0)))
}

// lateZero adds a 32-bit zero that PoCL knows only once it has made its regions, and can then fold away. It comes from
// the size of the group, by more instructions than PoCL will repeat.
func (e *editor) lateZero() spirv.ID {
	word, size := e.TypeInt(32), e.TypeInt(e.sizeBits())
	zero := e.value(spirv.OpCompositeExtract, size, e.input(spirv.BuiltInWorkgroupSize, e.TypeVector(size, 3)), 2)
	if size != word {
		zero = e.value(spirv.OpUConvert, word, zero)
	}
	zero = e.value(spirv.OpShiftRightLogical, word, zero, e.constant(word, 30))
	for range 3 {
		zero = e.value(spirv.OpIMul, word, zero, zero)
	}
	return zero
}

func (e *editor) lateFalse() spirv.ID {
	return e.value(spirv.OpINotEqual, e.boolType(), e.lateZero(), e.constant(e.TypeInt(32), 0))
}

// flipBits adds the exclusive or of a number or vector with integers of its shape.
func (e *editor) flipBits(id, mask spirv.ID) spirv.ID {
	typ := e.TypeOf(id)[1]
	integer := e.integersLike(typ)
	if typ == integer {
		return e.value(spirv.OpBitwiseXor, typ, id, mask)
	}
	return e.value(spirv.OpBitcast, typ, e.value(spirv.OpBitwiseXor, integer, e.asIntegers(id), mask))
}
