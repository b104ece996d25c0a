package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

var roundingModes = [...]spirv.FPRoundingMode{
	builtins.ToNearestEven:  spirv.FPRoundingModeRTE,
	builtins.TowardZero:     spirv.FPRoundingModeRTZ,
	builtins.TowardPositive: spirv.FPRoundingModeRTP,
	builtins.TowardNegative: spirv.FPRoundingModeRTN,
}

// explicitConversion lowers convert_. A decoration makes drivers call a routine, so it is left out where it changes nothing.
func (f *function) explicitConversion(x spirv.ID, o *builtins.Overload) spirv.ID {
	from, to := o.Params[0].Lane(), o.Result.Lane()
	if from.IsInteger() && o.Saturates {
		x = f.clampToRange(x, o.Params[0], to)
	}
	result := f.convert(x, o.Params[0], o.Result)
	if from.IsFloat() && o.Saturates {
		f.decorate(result, spirv.DecorationSaturatedConversion)
	}
	usual, exact := builtins.TowardZero, from.IsInteger()
	if to.IsFloat() {
		usual, exact = builtins.ToNearestEven, from.Size() < to.Size() || from.Kind == to.Kind
	}
	if !exact && o.Rounding != builtins.DefaultRounding && o.Rounding != usual {
		f.decorate(result, spirv.DecorationFPRoundingMode, spirv.ID(roundingModes[o.Rounding]))
	}
	return result
}

// clampToRange limits integers of type t to the range of the scalar type to. SPIR-V's saturating instructions would
// do, but between them they cover neither every pair of signs nor every pair of widths.
func (f *function) clampToRange(x spirv.ID, t, to *types.Type) spirv.ID {
	from, lesser := t.Lane(), spirv.StdUMin
	greatest := func(t *types.Type) uint64 { return ^uint64(0) >> (64 - t.Bits() + int(flagWord(t.IsSigned()))) }
	if from.IsSigned() {
		lesser = spirv.StdSMin
		if !to.IsSigned() {
			x = f.extended(spirv.StdSMax, t, x, f.intConst(t, 0))
		} else if to.Size() < from.Size() {
			x = f.extended(spirv.StdSMax, t, x, f.intConst(t, ^greatest(to)))
		}
	}
	if greatest(to) < greatest(from) {
		x = f.extended(lesser, t, x, f.intConst(t, greatest(to)))
	}
	return x
}

func (f *function) dot(o *builtins.Overload, args []spirv.ID) spirv.ID {
	first, op := o.Params[0], o.Op(o.Params[0])
	switch {
	case first.IsFloat():
		return f.binary(ast.Mul, args[0], args[1], first)
	case first.Lane().IsFloat():
	case o.Lowering != builtins.Dot:
		f.b.Require(spirv.CapabilityDotProductInput4x8BitPacked)
		args = append(args, spirv.ID(spirv.PackedVectorFormat4x8Bit))
		if o.Lowering == builtins.SwappedPackedDot {
			args[0], args[1] = args[1], args[0]
		}
	default:
		f.b.Require(spirv.CapabilityDotProductInput4x8Bit)
		if types.Same(first, o.Params[1]) {
			break
		}
		if op = spirv.OpSUDot; o.Saturates {
			op = spirv.OpSUDotAccSat
		}
		if !first.Elem.IsSigned() {
			args[0], args[1] = args[1], args[0]
		}
	}
	return f.op(op, f.typeOf(o.Result), args...)
}

// magnitude lowers abs.
func (f *function) magnitude(x spirv.ID, t *types.Type) spirv.ID {
	if !t.Lane().IsSigned() {
		return x
	}
	return f.extended(spirv.StdSAbs, t, x)
}
