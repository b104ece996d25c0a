package alu

import (
	"math"
	"unsafe"

	"github.com/oclcc/oclcc/sim/internal/maths"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

type float interface{ float32 | float64 }

func value[F float](x uint64) F {
	if unsafe.Sizeof(F(0)) == 4 {
		return F(math.Float32frombits(uint32(x)))
	}
	return F(math.Float64frombits(x))
}

func bitsOf[F float](x F) uint64 {
	if unsafe.Sizeof(x) == 4 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(float64(x))
}

// Float looks up an instruction on floating-point numbers.
func Float(op spirv.Op, f number.Format) Op {
	sign, infinity := f.SignBit(), f.Infinity()
	switch op {
	case spirv.OpFNegate:
		return Op{Loop: func(d, a, _, _ []uint64) { each1(d, a, func(x uint64) uint64 { return x ^ sign }) }}
	case spirv.OpSignBitSet:
		return Op{Loop: unary(func(x uint64) uint64 { return x >> (f - 1) })}
	case spirv.OpIsNan:
		return magnitudeWithin(sign, infinity+1, sign)
	case spirv.OpIsInf:
		return magnitudeWithin(sign, infinity, infinity+1)
	case spirv.OpIsFinite:
		return magnitudeWithin(sign, 0, infinity)
	case spirv.OpIsNormal:
		return magnitudeWithin(sign, 1<<f.FractionBits(), infinity)
	case spirv.OpFRem:
		return FloatFunction(spirv.StdFmod, f)
	case spirv.OpFMod:
		return Op{Loop: real2(f, maths.Modulo)}
	}
	switch f {
	case number.Single:
		return Op{Loop: arithmetic[float32](op)}
	case number.Double:
		return Op{Loop: arithmetic[float64](op)}
	}
	return Op{Loop: onHalves(op)}
}

func magnitudeWithin(sign, from, to uint64) Op {
	return Op{Loop: unary(func(x uint64) uint64 { return number.Bool(x&^sign-from < to-from) })}
}

func arithmetic[F float](op spirv.Op) Loop {
	switch op {
	case spirv.OpFAdd:
		return func(d, a, b, _ []uint64) {
			each2(d, a, b, func(x, y uint64) uint64 { return bitsOf(value[F](x) + value[F](y)) })
		}
	case spirv.OpFSub:
		return func(d, a, b, _ []uint64) {
			each2(d, a, b, func(x, y uint64) uint64 { return bitsOf(value[F](x) - value[F](y)) })
		}
	case spirv.OpFMul:
		return func(d, a, b, _ []uint64) {
			each2(d, a, b, func(x, y uint64) uint64 { return bitsOf(value[F](x) * value[F](y)) })
		}
	case spirv.OpFDiv:
		return func(d, a, b, _ []uint64) {
			each2(d, a, b, func(x, y uint64) uint64 { return bitsOf(value[F](x) / value[F](y)) })
		}
	}
	holds := outcomes(op)
	if holds == 0 {
		return nil
	}
	return func(d, a, b, _ []uint64) {
		each2(d, a, b, func(x, y uint64) uint64 { return compare(value[F](x), value[F](y), holds) })
	}
}

// onHalves computes in doubles, which are wide enough that rounding twice does no harm.
func onHalves(op spirv.Op) Loop {
	switch op {
	case spirv.OpFAdd:
		return real2(number.Half, func(x, y float64) float64 { return x + y })
	case spirv.OpFSub:
		return real2(number.Half, func(x, y float64) float64 { return x - y })
	case spirv.OpFMul:
		return real2(number.Half, func(x, y float64) float64 { return x * y })
	case spirv.OpFDiv:
		return real2(number.Half, func(x, y float64) float64 { return x / y })
	}
	holds := outcomes(op)
	if holds == 0 {
		return nil
	}
	return binary(func(x, y uint64) uint64 { return compare(number.Half.Value(x), number.Half.Value(y), holds) })
}

// The outcomes of comparing two numbers, as bits.
const unordered, below, above, equal = 1, 2, 4, 8

func compare[F float](x, y F, holds uint64) uint64 {
	return holds >> (number.Bool(x <= y) | number.Bool(x >= y)<<1) & 1
}

// outcomes gives those for which a comparison holds, or 0 if op is none.
func outcomes(op spirv.Op) uint64 {
	switch op {
	case spirv.OpOrdered:
		return below | equal | above
	case spirv.OpUnordered:
		return unordered
	case spirv.OpLessOrGreater:
		return below | above
	}
	if op < spirv.OpFOrdEqual || op > spirv.OpFUnordGreaterThanEqual {
		return 0
	}
	// These come in pairs, of which the second also holds for NaN.
	n := uint64(op - spirv.OpFOrdEqual)
	return [...]uint64{equal, below | above, below, above, below | equal, above | equal}[n/2] | n%2*unordered
}

// real1, real2 and real3 compute in doubles.

func real1(f number.Format, fn func(x float64) float64) Loop {
	if f == number.Single {
		return unary(func(x uint64) uint64 { return bitsOf(float32(fn(float64(value[float32](x))))) })
	}
	return unary(func(x uint64) uint64 { return f.Bits(fn(f.Value(x))) })
}

func real2(f number.Format, fn func(x, y float64) float64) Loop {
	return binary(func(x, y uint64) uint64 { return f.Bits(fn(f.Value(x), f.Value(y))) })
}

func real3(f number.Format, fn func(x, y, z float64) float64) Loop {
	return ternary(func(x, y, z uint64) uint64 { return f.Bits(fn(f.Value(x), f.Value(y), f.Value(z))) })
}
