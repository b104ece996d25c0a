package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

func (m *module) u32(n uint32) spirv.ID { return m.b.Constant(m.intType(32), 32, uint64(n)) }

func (m *module) sizeConst(n int64) spirv.ID { return m.intConst(m.types.SizeT(), uint64(n)) }

func (m *module) null(typ spirv.ID) spirv.ID { return m.b.ConstantOf(spirv.OpConstantNull, typ) }

func (m *module) boolConst(value bool) spirv.ID {
	if value {
		return m.b.ConstantOf(spirv.OpConstantTrue, m.boolType(1))
	}
	return m.b.ConstantOf(spirv.OpConstantFalse, m.boolType(1))
}

// intConst gives the number or vector that has these bits in every lane.
func (m *module) intConst(t *types.Type, bits uint64) spirv.ID {
	switch {
	case t.Kind == types.Bool:
		return m.boolConst(bits != 0)
	case t.Kind != types.Vector:
		return m.b.Constant(m.typeOf(t), t.Bits(), bits)
	case bits == 0:
		return m.null(m.typeOf(t))
	}
	lanes := repeatLane(m.intConst(t.Elem, bits))
	return m.b.ConstantOf(spirv.OpConstantComposite, m.typeOf(t), lanes[:t.Len]...)
}

// floatConst gives the number or vector that has x in every lane.
func (m *module) floatConst(t *types.Type, x float64) spirv.ID {
	return m.intConst(t, t.Lane().FloatBits(x))
}

const maxLanes = 16

func repeatLane(id spirv.ID) (lanes [maxLanes]spirv.ID) {
	for i := range lanes {
		lanes[i] = id
	}
	return lanes
}

// bitsOf gives a number as memory holds it.
func bitsOf(c *ast.Const) uint64 {
	if t := withoutAtomic(c.T); t.IsFloat() {
		return t.FloatBits(c.Float())
	}
	return c.Bits
}

func withoutAtomic(t *types.Type) *types.Type {
	if t.Kind == types.Atomic {
		return t.Elem
	}
	return t
}

// uniformConst gives the constant that a scalar is, or that fills a vector. Otherwise it gives nil.
func uniformConst(e ast.Expr) *ast.Const {
	if splat, ok := e.(*ast.Convert); ok && splat.T.Kind == types.Vector && splat.X.Type().Kind == splat.T.Elem.Kind {
		e = splat.X
	}
	c, _ := e.(*ast.Const)
	return c
}

// uniformBits gives the bits in each lane of a constant, which may be written with as_type.
func uniformBits(e ast.Expr) (bits uint64, ok bool) {
	if cast, ok := e.(*ast.Reinterpret); ok && cast.T.Bits() == cast.X.Type().Bits() {
		e = cast.X
	}
	if c := uniformConst(e); c != nil {
		return bitsOf(c), true
	}
	return 0, false
}

func (f *function) constValue(c *ast.Const) spirv.ID {
	switch t := withoutAtomic(c.T); {
	case t.IsArithmetic():
		return f.intConst(t, bitsOf(c))
	case t.Kind == types.Sampler:
		return f.samplerConst(c)
	case c.Bits == 0:
		return f.null(f.typeOf(t))
	case t.Kind == types.Pointer:
		return f.op(spirv.OpConvertUToPtr, f.typeOf(t), f.sizeConst(int64(c.Bits)))
	}
	// SPIR-V has no constant for a handle but null, and CLK_NULL_RESERVE_ID is all ones, as in clang's header.
	word := f.temporary(f.types.SizeT())
	f.store(word, f.sizeConst(int64(c.Bits)), f.types.SizeT())
	return f.load(f.op(spirv.OpBitcast, f.pointerType(types.Private, f.typeOf(c.T)), word), c.T)
}

func (m *module) samplerConst(c *ast.Const) spirv.ID {
	// The CLK_ addressing modes are SPIR-V's, doubled.
	const normalized, addressMask, linear = 0x1, 0xe, 0x20
	addressing := spirv.SamplerAddressingMode(c.Bits & addressMask >> 1)
	return m.b.ConstantOf(spirv.OpConstantSampler, m.typeOf(c.T),
		spirv.ID(addressing), flagWord(c.Bits&normalized != 0), flagWord(c.Bits&linear != 0))
}
