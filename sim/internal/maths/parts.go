package maths

import "math"

// Quotient returns the sign and the low seven bits of the whole number that [math.Remainder] takes y times from x.
func Quotient(x, y float64) int64 {
	rest := math.Remainder(math.Abs(x), math.Abs(y))
	if math.IsNaN(rest) {
		return 0
	}
	x, y, negative := math.Abs(x), math.Abs(y), math.Signbit(x) != math.Signbit(y)
	quotient := int64(math.Round(math.Mod(x, 128*y)/y-rest/y)) & 127
	if negative {
		return -quotient
	}
	return quotient
}

// Fract returns x - floor(x), but at most limit.
func Fract(x, limit float64) float64 {
	if x == 0 || math.IsInf(x, 0) {
		return math.Copysign(0, x)
	}
	return min(x-math.Floor(x), limit)
}

// Fraction returns what follows the point, with the sign of x.
func Fraction(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Copysign(0, x)
	}
	return math.Copysign(x-math.Trunc(x), x)
}

// Max returns the greater number. A NaN counts as missing.
func Max[F float32 | float64](x, y F) F {
	if x < y || math.IsNaN(float64(x)) {
		return y
	}
	return x
}

// Min returns the lesser number. A NaN counts as missing.
func Min[F float32 | float64](x, y F) F {
	if y < x || math.IsNaN(float64(x)) {
		return y
	}
	return x
}

// MaxMagnitude returns the number that is further from zero.
func MaxMagnitude(x, y float64) float64 { return either(x, y, math.Abs(x)-math.Abs(y), Max(x, y)) }

// MinMagnitude returns the number that is nearer to zero.
func MinMagnitude(x, y float64) float64 { return either(x, y, math.Abs(y)-math.Abs(x), Min(x, y)) }

func either(x, y, lead, tie float64) float64 {
	switch {
	case lead > 0:
		return x
	case lead < 0:
		return y
	}
	return tie
}

// Dim returns x - y if that is positive, and otherwise zero.
func Dim(x, y float64) float64 {
	if x <= y {
		return 0
	}
	return x - y
}

// Sign returns 1 or -1, a zero as it is, and 0 for NaN.
func Sign(x float64) float64 {
	if x == 0 {
		return x
	}
	return either(1, -1, x, 0)
}

// SmoothStep rises from 0 to 1 as x goes from one edge to the other.
func SmoothStep(from, to, x float64) float64 {
	t := Min(Max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// Rescale brings a vector's component near 1, given the largest magnitude among them, so that the length is finite.
func Rescale(x, largest float64) float64 {
	switch {
	case math.IsInf(x, 0):
		return math.Copysign(1, x)
	case math.IsInf(largest, 0):
		return 0 * x
	}
	_, exponent := math.Frexp(largest)
	return math.Ldexp(x, -exponent)
}

// Modulo returns the remainder that has the sign of y.
func Modulo(x, y float64) float64 {
	rest := math.Mod(x, y)
	if rest != 0 && math.Signbit(rest) != math.Signbit(y) {
		rest += y
	}
	return math.Copysign(rest, y)
}

// Significand returns x scaled by a power of two to a magnitude from a half up to one.
func Significand(x float64) float64 {
	significand, _ := math.Frexp(x)
	return significand
}
