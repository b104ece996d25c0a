package alu

import (
	"math"
	"math/bits"

	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

// IntegerFunction looks up a function of OpenCL.std whose first operand has this width.
func IntegerFunction(std spirv.Std, w number.Width) Op {
	mask := w.Mask()
	switch std {
	case spirv.StdRotate:
		last := uint64(w - 1)
		return Op{func(d, a, b, _ []uint64) {
			each2(d, a, b, func(x, n uint64) uint64 { return (x<<(n&last&63) | x>>(-n&last&63)) & mask })
		}, Moves}
	case spirv.StdBitselect:
		return Op{ternary(blend), Blends}
	case spirv.StdClz:
		return Op{Loop: unary(func(x uint64) uint64 { return uint64(int(w) - bits.Len64(x)) })}
	case spirv.StdCtz:
		return Op{Loop: unary(func(x uint64) uint64 { return uint64(min(bits.TrailingZeros64(x), int(w))) })}
	case spirv.StdPopcount:
		return Integer(spirv.OpBitCount, w)
	case spirv.StdUUpsample, spirv.StdSUpsample:
		return Op{Loop: binary(func(high, low uint64) uint64 { return high<<w | low })}
	case spirv.StdUMul24, spirv.StdSMul24:
		return Integer(spirv.OpIMul, w)
	case spirv.StdUMad24, spirv.StdSMad24:
		return Op{ternary(func(x, y, z uint64) uint64 { return (x*y + z) & mask }), Carries}
	}
	if loop := unsignedFunction(std, w); loop != nil {
		return Op{Loop: loop}
	}
	return Op{Loop: signedFunction(std, w)}
}

func unsignedFunction(std spirv.Std, w number.Width) Loop {
	mulHigh := func(x, y uint64) uint64 {
		high, _ := bits.Mul64(x<<(64-w), y)
		return high
	}
	addSat := func(x, y uint64) uint64 { return x + min(y, w.Mask()-x) }
	switch std {
	case spirv.StdUAbs:
		return copyLoop
	case spirv.StdUAbsDiff:
		return binary(func(x, y uint64) uint64 { return max(x, y) - min(x, y) })
	case spirv.StdUAddSat:
		return binary(addSat)
	case spirv.StdUSubSat:
		return binary(func(x, y uint64) uint64 { return x - min(x, y) })
	case spirv.StdUHadd:
		return binary(func(x, y uint64) uint64 { return x&y + (x^y)>>1 })
	case spirv.StdURhadd:
		return binary(func(x, y uint64) uint64 { return x | y - (x^y)>>1 })
	case spirv.StdUMin:
		return binary(func(x, y uint64) uint64 { return min(x, y) })
	case spirv.StdUMax:
		return binary(func(x, y uint64) uint64 { return max(x, y) })
	case spirv.StdUClamp:
		return ternary(func(x, low, high uint64) uint64 { return min(max(x, low), high) })
	case spirv.StdUMulHi:
		return binary(mulHigh)
	case spirv.StdUMadHi:
		return ternary(func(x, y, z uint64) uint64 { return (mulHigh(x, y) + z) & w.Mask() })
	case spirv.StdUMadSat:
		return ternary(func(x, y, z uint64) uint64 { return addSat((x*y|smear(mulHigh(x, y)))&w.Mask(), z) })
	}
	return nil
}

func signedFunction(std spirv.Std, w number.Width) Loop {
	of2 := func(f func(x, y int64) int64) Loop {
		return binary(func(x, y uint64) uint64 { return w.Wrap(f(w.Signed(x), w.Signed(y))) })
	}
	of3 := func(f func(x, y, z int64) int64) Loop {
		return ternary(func(x, y, z uint64) uint64 { return w.Wrap(f(w.Signed(x), w.Signed(y), w.Signed(z))) })
	}
	mulHigh := func(x, y int64) int64 {
		high, _ := multiply(x<<(64-w), y)
		return high
	}
	madSat := func(x, y, z int64) int64 { return int64(w.Saturate(saturatingMad(x, y, z))) }
	switch std {
	case spirv.StdSAbs:
		return unary(func(x uint64) uint64 { return w.Wrap(max(w.Signed(x), -w.Signed(x))) })
	case spirv.StdSAbsDiff:
		return of2(func(x, y int64) int64 { return max(x, y) - min(x, y) })
	case spirv.StdSAddSat:
		return of2(func(x, y int64) int64 { return madSat(1, y, x) })
	case spirv.StdSSubSat:
		return of2(func(x, y int64) int64 { return madSat(-1, y, x) })
	case spirv.StdSHadd:
		return of2(func(x, y int64) int64 { return x&y + (x^y)>>1 })
	case spirv.StdSRhadd:
		return of2(func(x, y int64) int64 { return x | y - (x^y)>>1 })
	case spirv.StdSMin:
		return of2(func(x, y int64) int64 { return min(x, y) })
	case spirv.StdSMax:
		return of2(func(x, y int64) int64 { return max(x, y) })
	case spirv.StdSClamp:
		return of3(func(x, low, high int64) int64 { return min(max(x, low), high) })
	case spirv.StdSMulHi:
		return of2(mulHigh)
	case spirv.StdSMadHi:
		return of3(func(x, y, z int64) int64 { return mulHigh(x, y) + z })
	case spirv.StdSMadSat:
		return of3(madSat)
	}
	return nil
}

// multiply gives a product in 128 bits.
func multiply(x, y int64) (high int64, low uint64) {
	unsigned, low := bits.Mul64(uint64(x), uint64(y))
	return int64(unsigned) - x>>63&y - y>>63&x, low
}

func saturatingMad(x, y, z int64) int64 {
	high, low := multiply(x, y)
	low, carry := bits.Add64(low, uint64(z), 0)
	if high += z>>63 + int64(carry); high != int64(low)>>63 {
		return high>>63 ^ math.MaxInt64
	}
	return int64(low)
}
