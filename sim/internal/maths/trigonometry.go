package maths

import (
	"math"
	"math/bits"
)

// twoOverPi is 2/π in binary, with the point after the first word.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
	0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
	0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
	0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// reduce splits x into quarter turns and a rest of at most π/4 (Payne and Hanek, 1983). Go's own reduction is too
// coarse beside the multiples of π.
func reduce(x float64) (quarters uint64, rest float64) {
	switch {
	case math.Abs(x) <= math.Pi/4:
		return 0, x
	case !isOrdinary(x):
		return 0, math.NaN()
	}
	all := math.Float64bits(x)
	significand, exponent := all&(1<<52-1)|1<<52, int(all>>52&0x7ff)-1075

	// Earlier bits of 2/π give whole turns. The product's top two bits count quarters.
	first := uint(exponent + 62)
	word := func(i uint) uint64 { return twoOverPi[first/64+i]<<(first%64) | twoOverPi[first/64+i+1]>>(64-first%64) }
	fromLast, _ := bits.Mul64(significand, word(2))
	high, low := bits.Mul64(significand, word(1))
	low, carry := bits.Add64(low, fromLast, 0)
	high += significand*word(0) + carry

	quarters, high = (high+1<<61)>>62, high<<2
	fraction := sum(float64(int64(high)>>32)*0x1p-32, float64(uint32(high))*0x1p-64).
		plus(sum(float64(low>>32)*0x1p-94, float64(uint32(low))*0x1p-126))
	if rest = fraction.times(halfPi).rounded(); x < 0 {
		return -quarters, -rest
	}
	return quarters, rest
}

// reduceHalfTurns is reduce for x×π.
func reduceHalfTurns(x float64) (quarters uint64, rest float64) {
	x -= 2 * math.Trunc(x/2)
	nearest := math.RoundToEven(2 * x)
	return uint64(int64(nearest)), (x - nearest/2) * math.Pi
}

func sine(quarters uint64, rest float64) float64 {
	sign := 1 - float64(quarters&2)
	if quarters&1 != 0 {
		return sign * math.Cos(rest)
	}
	return sign * math.Sin(rest)
}

func cosine(quarters uint64, rest float64) float64 { return sine(quarters+1, rest) }

// Sin returns the sine.
func Sin(x float64) float64 { return sine(reduce(x)) }

// Cos returns the cosine.
func Cos(x float64) float64 { return cosine(reduce(x)) }

// Tan returns the tangent.
func Tan(x float64) float64 {
	quarters, rest := reduce(x)
	return sine(quarters, rest) / cosine(quarters, rest)
}

// SinPi returns sin(πx). Its zeros have the sign of x.
func SinPi(x float64) float64 {
	if y := sine(reduceHalfTurns(x)); y != 0 {
		return y
	}
	return math.Copysign(0, x)
}

// CosPi returns cos(πx). Its zeros are positive.
func CosPi(x float64) float64 {
	if y := cosine(reduceHalfTurns(x)); y != 0 {
		return y
	}
	return 0
}

// TanPi returns tan(πx).
func TanPi(x float64) float64 { return SinPi(x) / CosPi(x) }

// Asin returns the arcsine.
func Asin(x float64) float64 { return Atan2(x, math.Sqrt(math.FMA(-x, x, 1))) }

// Acos returns the arccosine.
func Acos(x float64) float64 { return Atan2(math.Sqrt(math.FMA(-x, x, 1)), x) }

// Atan2 returns the angle of a point. Go's loses the sign where y/x underflows.
func Atan2(y, x float64) float64 { return math.Copysign(math.Atan2(math.Abs(y), x), y) }
