package number

import (
	"math"
	"math/bits"

	"github.com/oclcc/oclcc/spirv"
)

// A Format is a floating-point type, by its width in bits.
type Format int

// The formats.
const (
	Half   Format = 16
	Single Format = 32
	Double Format = 64
)

// Rounding is a rounding mode.
type Rounding = spirv.FPRoundingMode

// The rounding modes.
const (
	ToEven     = spirv.FPRoundingModeRTE
	TowardZero = spirv.FPRoundingModeRTZ
	Up         = spirv.FPRoundingModeRTP
	Down       = spirv.FPRoundingModeRTN
)

// FractionBits returns the width of the stored part of the significand.
func (f Format) FractionBits() int {
	switch f {
	case Half:
		return 10
	case Single:
		return 23
	}
	return 52
}

// SignBit returns the bits of minus zero.
func (f Format) SignBit() uint64 { return 1 << (f - 1) }

// Infinity returns the bits of plus infinity.
func (f Format) Infinity() uint64 { return f.SignBit() - 1<<f.FractionBits() }

// QuietNaN returns the bits of a NaN with no payload.
func (f Format) QuietNaN() uint64 { return f.Infinity() | 1<<(f.FractionBits()-1) }

// Value returns the number that has these bits.
func (f Format) Value(x uint64) float64 {
	switch f {
	case Single:
		return float64(math.Float32frombits(uint32(x)))
	case Double:
		return math.Float64frombits(x)
	}
	return halfValue(x)
}

func halfValue(x uint64) float64 {
	// In a double's place, a half's exponent and fraction are off by a constant factor, even if it is subnormal.
	moved := x&0x8000<<48 | x&0x7fff<<42
	if x&0x7c00 == 0x7c00 {
		return math.Float64frombits(moved | 0x7ff<<52)
	}
	return math.Float64frombits(moved) * 0x1p1008
}

// Bits returns the bits of the nearest number to x.
func (f Format) Bits(x float64) uint64 {
	switch f {
	case Single:
		return uint64(math.Float32bits(float32(x)))
	case Double:
		return math.Float64bits(x)
	}
	return f.Round(x, ToEven)
}

// Round returns the bits of x, rounded.
func (f Format) Round(x float64, mode Rounding) uint64 {
	all := math.Float64bits(x)
	negative, exponent, fraction := all>>63 != 0, int(all>>52&0x7ff), all&(1<<52-1)
	switch {
	case exponent == 0x7ff && fraction != 0:
		return f.signed(negative, f.QuietNaN()|fraction>>(52-f.FractionBits()))
	case exponent == 0x7ff:
		return f.signed(negative, f.Infinity())
	case exponent == 0:
		return f.Compose(negative, fraction, -1074, mode)
	}
	return f.Compose(negative, 1<<52|fraction, exponent-1075, mode)
}

// Compose returns the bits of ±significand × 2^exponent, rounded.
func (f Format) Compose(negative bool, significand uint64, exponent int, mode Rounding) uint64 {
	if significand == 0 {
		return f.signed(negative, 0)
	}
	fractionBits, zeros := f.FractionBits(), bits.LeadingZeros64(significand)
	bias := int(f.Infinity() >> fractionBits / 2)
	significand <<= zeros
	biased := exponent + 63 - zeros + bias

	// What is dropped moves to the top of rest, where half a unit is the highest bit.
	dropped := 63 - fractionBits + max(1-biased, 0)
	kept, rest := significand>>dropped, uint64(1)
	if dropped <= 64 {
		rest = significand << (64 - dropped)
	}
	outward := mode == Up && !negative || mode == Down && negative
	if outward && rest != 0 || mode == ToEven && rest|kept&1 > 1<<63 {
		kept++
	}
	// The leading one, and any carry, adds to the exponent.
	magnitude, largest := uint64(max(min(biased, 2*bias+1), 1)-1)<<fractionBits+kept, f.Infinity()
	if mode != ToEven && !outward {
		largest--
	}
	return f.signed(negative, min(magnitude, largest))
}

func (f Format) signed(negative bool, magnitude uint64) uint64 {
	if negative {
		return f.SignBit() | magnitude
	}
	return magnitude
}

// Whole returns x rounded to a whole number.
func Whole(x float64, mode Rounding) float64 {
	switch mode {
	case ToEven:
		return math.RoundToEven(x)
	case Up:
		return math.Ceil(x)
	case Down:
		return math.Floor(x)
	}
	return math.Trunc(x)
}

// Next returns the bits of the number after x in the direction of y.
func (f Format) Next(x, y uint64) uint64 {
	switch from, to := f.Value(x), f.Value(y); {
	case math.IsNaN(from) || math.IsNaN(to):
		return f.QuietNaN()
	case from == to:
		return y
	case from == 0:
		return y&f.SignBit() | 1
	case from < to == (from > 0):
		return x + 1
	}
	return x - 1
}
