package lower

import (
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// hiddenZero gives an integer zero that the driver cannot foresee, but knows to be the same for all work-items.
// It keeps an optimiser from finding the patterns that it gets wrong.
func (f *function) hiddenZero(t *types.Type) spirv.ID {
	dimensions := f.input(spirv.BuiltInWorkDim, f.intType(32))
	zero := f.op(spirv.OpShiftRightLogical, f.intType(32), dimensions, f.u32(2))
	return f.convert(zero, types.Basic(types.UInt), t)
}

// bitsType gives the integer or vector of integers that has the shape of t.
func (m *module) bitsType(t *types.Type) *types.Type {
	if t.Kind == types.Vector {
		return m.types.Mask(t)
	}
	return types.Integer(t.Size(), true)
}

// hiddenConst gives the number or vector that has these bits in every lane, unknown to the driver.
func (f *function) hiddenConst(t *types.Type, bits uint64) spirv.ID {
	mask := f.bitsType(t)
	return f.reinterpret(f.op(spirv.OpBitwiseOr, f.typeOf(mask), f.hiddenZero(mask), f.intConst(mask, bits)), mask, t)
}

// bypass adds a way to a later block, on a condition that the driver cannot tell is false.
func (f *function) bypass(never spirv.ID, to blockID) {
	start, rest := f.region(), f.newBlock()
	f.branchOn(never, to, rest)
	f.join(rest, start)
}
