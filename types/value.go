package types

import "math"

// Wrap reduces an integer to the range of t, and extends it to 64 bits by t's sign.
// Every integer constant is kept in this form.
func (t *Type) Wrap(value uint64) uint64 {
	spare := 64 - t.size*8
	switch {
	case t.Kind == Bool && value != 0:
		return 1
	case t.IsSigned():
		return uint64(int64(value<<spare) >> spare)
	}
	return value << spare >> spare
}

// Round gives the value of the floating type t that is nearest to x, ties to even.
func (t *Type) Round(x float64) float64 {
	switch t.Kind {
	case Half:
		return roundToHalf(x)
	case Float:
		return float64(float32(x))
	}
	return x
}

const (
	halfMax          = 65504
	halfFractionBits = 10
	halfMinExponent  = -14
)

// halfExponent gives the power of two of x's leading bit, or that of the subnormal range.
func halfExponent(x float64) int {
	_, exponent := math.Frexp(x)
	return max(exponent-1, halfMinExponent)
}

func roundToHalf(x float64) float64 {
	step := math.Ldexp(1, halfExponent(x)-halfFractionBits)
	rounded := math.RoundToEven(x/step) * step
	if math.Abs(rounded) > halfMax {
		return math.Copysign(math.Inf(1), x)
	}
	return rounded
}

// FloatBits gives the IEEE 754 encoding of x in the floating type t.
func (t *Type) FloatBits(x float64) uint64 {
	switch t.Kind {
	case Half:
		return halfBits(roundToHalf(x))
	case Float:
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

func halfBits(x float64) uint64 {
	const infinity, quietNaN = 0x7c00, 0x7e00
	sign := math.Float64bits(x) >> 63 << 15
	switch {
	case math.IsNaN(x):
		return sign | quietNaN
	case math.IsInf(x, 0):
		return sign | infinity
	case x == 0:
		return sign
	}
	exponent := halfExponent(x)
	// A normal number's leading bit carries into the exponent field, which a subnormal one leaves at zero.
	significand := uint64(math.Ldexp(math.Abs(x), halfFractionBits-exponent))
	return sign | (uint64(exponent-halfMinExponent)<<halfFractionBits + significand)
}
