package cl

import (
	"math"
	"structs"
)

// A Lane is what a vector is made of.
type Lane interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~float32 | ~float64
}

// Vec2 has the layout of a vector of two lanes: Vec2[float32] is float2.
type Vec2[T Lane] struct {
	_    structs.HostLayout
	X, Y T
}

// Vec3 has the layout of a vector of three lanes, which takes the room of four.
type Vec3[T Lane] struct {
	_       structs.HostLayout
	X, Y, Z T
	_       T
}

// Vec4 has the layout of a vector of four lanes.
type Vec4[T Lane] struct {
	_          structs.HostLayout
	X, Y, Z, W T
}

// Vec8 has the layout of a vector of eight lanes.
type Vec8[T Lane] [8]T

// Vec16 has the layout of a vector of sixteen lanes.
type Vec16[T Lane] [16]T

// Half holds the bits of a 16-bit floating-point number.
type Half uint16

const (
	halfSign, halfInfinity, halfNaN = 0x8000, 0x7c00, 0x7e00

	halfFractionBits, halfMinExponent = 10, -14
)

// HalfOf returns the Half that is nearest to x, ties to even.
func HalfOf(x float32) Half {
	sign, size := Half(math.Float32bits(x)>>16)&halfSign, math.Abs(float64(x))
	switch {
	case math.IsNaN(size):
		return sign | halfNaN
	case size >= 1<<16:
		return sign | halfInfinity
	}
	exponent := max(math.Ilogb(size), halfMinExponent)
	// The leading bit, and any carry from rounding, add to the exponent field.
	significand := math.RoundToEven(math.Ldexp(size, halfFractionBits-exponent))
	return sign | (Half(exponent-halfMinExponent)<<halfFractionBits + Half(significand))
}

// Float32 returns the number that h stands for.
func (h Half) Float32() float32 {
	bits, size := int(h&^halfSign), math.NaN()
	if bits == halfInfinity {
		size = math.Inf(1)
	} else if bits < halfInfinity {
		steps := max(bits>>halfFractionBits-1, 0)
		size = math.Ldexp(float64(bits-steps<<halfFractionBits), steps+halfMinExponent-halfFractionBits)
	}
	return float32(math.Copysign(size, float64(int16(h))))
}
