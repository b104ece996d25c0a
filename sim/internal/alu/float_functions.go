package alu

import (
	"math"

	"github.com/oclcc/oclcc/sim/internal/maths"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

const intWidth number.Width = 32

// FloatFunction looks up a function of OpenCL.std on floating-point numbers. Of one that also stores a result through
// a pointer, it gives the result that is returned.
func FloatFunction(std spirv.Std, f number.Format) Op {
	var loop Loop
	switch f {
	case number.Single:
		loop = commonFunction[float32](std)
	case number.Double:
		loop = commonFunction[float64](std)
	}
	if loop != nil {
		return Op{Loop: loop}
	}
	if fn := functionOfOne(std); fn != nil {
		return Op{Loop: real1(f, fn)}
	}
	if fn := functionOfTwo(std); fn != nil {
		return Op{Loop: real2(f, fn)}
	}
	return Op{Loop: otherFunction(std, f)}
}

// StoredResult looks up what a function of OpenCL.std stores through its last operand.
func StoredResult(std spirv.Std, f number.Format) Op {
	switch std {
	case spirv.StdFract:
		return FloatFunction(spirv.StdFloor, f)
	case spirv.StdModf:
		return FloatFunction(spirv.StdTrunc, f)
	case spirv.StdSincos:
		return FloatFunction(spirv.StdCos, f)
	case spirv.StdFrexp:
		return Op{Loop: unary(func(x uint64) uint64 { return second(math.Frexp(f.Value(x))) })}
	case spirv.StdLgammaR:
		return Op{Loop: unary(func(x uint64) uint64 { return second(math.Lgamma(f.Value(x))) })}
	case spirv.StdRemquo:
		return Op{Loop: binary(func(x, y uint64) uint64 { return intWidth.Wrap(maths.Quotient(f.Value(x), f.Value(y))) })}
	}
	return Op{}
}

func second(_ float64, n int) uint64 { return intWidth.Wrap(int64(n)) }

// commonFunction has tight loops for the functions that kernels spend their time in.
func commonFunction[F float](std spirv.Std) Loop {
	switch std {
	case spirv.StdMad:
		return func(d, a, b, c []uint64) {
			//nolint:unconvert // The conversion forbids fusing, so that every processor gives one result.
			each3(d, a, b, c, func(x, y, z uint64) uint64 { return bitsOf(F(value[F](x)*value[F](y)) + value[F](z)) })
		}
	case spirv.StdSqrt, spirv.StdNativeSqrt, spirv.StdHalfSqrt:
		return func(d, a, _, _ []uint64) {
			each1(d, a, func(x uint64) uint64 { return bitsOf(F(math.Sqrt(float64(value[F](x))))) })
		}
	case spirv.StdRsqrt, spirv.StdNativeRsqrt, spirv.StdHalfRsqrt:
		return func(d, a, _, _ []uint64) {
			each1(d, a, func(x uint64) uint64 { return bitsOf(F(1 / math.Sqrt(float64(value[F](x))))) })
		}
	case spirv.StdFmin, spirv.StdFminCommon:
		return func(d, a, b, _ []uint64) {
			each2(d, a, b, func(x, y uint64) uint64 { return bitsOf(maths.Min(value[F](x), value[F](y))) })
		}
	case spirv.StdFmax, spirv.StdFmaxCommon:
		return func(d, a, b, _ []uint64) {
			each2(d, a, b, func(x, y uint64) uint64 { return bitsOf(maths.Max(value[F](x), value[F](y))) })
		}
	}
	return nil
}

func functionOfOne(std spirv.Std) func(float64) float64 {
	inHalfTurns := func(angle func(float64) float64) func(float64) float64 {
		return func(x float64) float64 { return angle(x) / math.Pi }
	}
	switch std {
	case spirv.StdAcos:
		return maths.Acos
	case spirv.StdAcosh:
		return math.Acosh
	case spirv.StdAcospi:
		return inHalfTurns(maths.Acos)
	case spirv.StdAsin:
		return maths.Asin
	case spirv.StdAsinh:
		return math.Asinh
	case spirv.StdAsinpi:
		return inHalfTurns(maths.Asin)
	case spirv.StdAtan:
		return math.Atan
	case spirv.StdAtanh:
		return math.Atanh
	case spirv.StdAtanpi:
		return inHalfTurns(math.Atan)
	case spirv.StdCbrt:
		return math.Cbrt
	case spirv.StdCeil:
		return math.Ceil
	case spirv.StdCos, spirv.StdNativeCos, spirv.StdHalfCos:
		return maths.Cos
	case spirv.StdCosh:
		return maths.Cosh
	case spirv.StdCospi:
		return maths.CosPi
	case spirv.StdDegrees:
		return func(x float64) float64 { return x * (180 / math.Pi) }
	case spirv.StdErf:
		return math.Erf
	case spirv.StdErfc:
		return math.Erfc
	case spirv.StdExp, spirv.StdNativeExp, spirv.StdHalfExp:
		return maths.Exp
	case spirv.StdExp2, spirv.StdNativeExp2, spirv.StdHalfExp2:
		return math.Exp2
	case spirv.StdExp10, spirv.StdNativeExp10, spirv.StdHalfExp10:
		return maths.Exp10
	case spirv.StdExpm1:
		return math.Expm1
	case spirv.StdFloor:
		return math.Floor
	case spirv.StdFrexp:
		return maths.Significand
	case spirv.StdLgamma, spirv.StdLgammaR:
		return maths.LogGamma
	case spirv.StdLog, spirv.StdNativeLog, spirv.StdHalfLog:
		return maths.Log
	case spirv.StdLog2, spirv.StdNativeLog2, spirv.StdHalfLog2:
		return maths.Log2
	case spirv.StdLog10, spirv.StdNativeLog10, spirv.StdHalfLog10:
		return maths.Log10
	case spirv.StdLog1p:
		return math.Log1p
	case spirv.StdLogb:
		return math.Logb
	case spirv.StdModf:
		return maths.Fraction
	case spirv.StdRadians:
		return func(x float64) float64 { return x * (math.Pi / 180) }
	case spirv.StdNativeRecip, spirv.StdHalfRecip:
		return func(x float64) float64 { return 1 / x }
	case spirv.StdRint:
		return math.RoundToEven
	case spirv.StdRound:
		return math.Round
	case spirv.StdRsqrt:
		return func(x float64) float64 { return 1 / math.Sqrt(x) }
	case spirv.StdSign:
		return maths.Sign
	case spirv.StdSin, spirv.StdNativeSin, spirv.StdHalfSin, spirv.StdSincos:
		return maths.Sin
	case spirv.StdSinh:
		return maths.Sinh
	case spirv.StdSinpi:
		return maths.SinPi
	case spirv.StdSqrt:
		return math.Sqrt
	case spirv.StdTan, spirv.StdNativeTan, spirv.StdHalfTan:
		return maths.Tan
	case spirv.StdTanh:
		return math.Tanh
	case spirv.StdTanpi:
		return maths.TanPi
	case spirv.StdTgamma:
		return maths.Gamma
	case spirv.StdTrunc:
		return math.Trunc
	}
	return nil
}

func functionOfTwo(std spirv.Std) func(x, y float64) float64 {
	switch std {
	case spirv.StdAtan2:
		return maths.Atan2
	case spirv.StdAtan2pi:
		return func(y, x float64) float64 { return maths.Atan2(y, x) / math.Pi }
	case spirv.StdNativeDivide, spirv.StdHalfDivide:
		return func(x, y float64) float64 { return x / y }
	case spirv.StdFdim:
		return maths.Dim
	case spirv.StdFmax, spirv.StdFmaxCommon:
		return maths.Max[float64]
	case spirv.StdFmin, spirv.StdFminCommon:
		return maths.Min[float64]
	case spirv.StdFmod:
		return math.Mod
	case spirv.StdHypot:
		return math.Hypot
	case spirv.StdMaxmag:
		return maths.MaxMagnitude
	case spirv.StdMinmag:
		return maths.MinMagnitude
	case spirv.StdPow:
		return maths.Pow
	case spirv.StdPowr, spirv.StdNativePowr, spirv.StdHalfPowr:
		return maths.Powr
	case spirv.StdRemainder, spirv.StdRemquo:
		return math.Remainder
	case spirv.StdStep:
		return func(edge, x float64) float64 { return float64(1 - number.Bool(x < edge)) }
	}
	return nil
}

// otherFunction has those that take three numbers or an integer, and those that depend on the format.
func otherFunction(std spirv.Std, f number.Format) Loop {
	withInt := func(fn func(x, n float64) float64) Loop {
		return binary(func(x, n uint64) uint64 { return f.Bits(fn(f.Value(x), float64(int32(n)))) })
	}
	sign := f.SignBit()
	switch std {
	case spirv.StdFabs:
		return func(d, a, _, _ []uint64) { each1(d, a, func(x uint64) uint64 { return x &^ sign }) }
	case spirv.StdCopysign:
		return binary(func(x, y uint64) uint64 { return blend(x, y, sign) })
	case spirv.StdNan:
		return unary(func(code uint64) uint64 { return f.QuietNaN() | code&^sign })
	case spirv.StdNextafter:
		return binary(f.Next)
	case spirv.StdFract:
		belowOne := f.Value(f.Bits(1) - 1)
		return real1(f, func(x float64) float64 { return maths.Fract(x, belowOne) })
	case spirv.StdIlogb:
		return unary(func(x uint64) uint64 { return intWidth.Wrap(int64(math.Ilogb(f.Value(x)))) })
	case spirv.StdLdexp:
		return withInt(func(x, n float64) float64 { return math.Ldexp(x, int(n)) })
	case spirv.StdPown:
		return withInt(maths.Pow)
	case spirv.StdRootn:
		return withInt(maths.Rootn)
	case spirv.StdFma, spirv.StdMad:
		if f == number.Double {
			return real3(f, math.FMA)
		}
		return real3(f, maths.NarrowFMA)
	case spirv.StdFclamp:
		return real3(f, func(x, low, high float64) float64 { return maths.Min(maths.Max(x, low), high) })
	case spirv.StdMix:
		return real3(f, func(x, y, part float64) float64 { return math.FMA(y-x, part, x) })
	case spirv.StdSmoothstep:
		return real3(f, maths.SmoothStep)
	}
	return nil
}

// Rescale is [maths.Rescale] on doubles.
func Rescale() Op { return Op{Loop: real2(number.Double, maths.Rescale)} }
