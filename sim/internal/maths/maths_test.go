package maths

import (
	"math"
	"testing"
)

// These are places where the plain formula, or Go's function, is far off. The C library's long doubles gave the values.
func TestHardCases(t *testing.T) {
	for _, c := range []struct {
		name      string
		got, want float64
	}{
		{"sin beside π", Sin(math.Pi), 1.2246467991473532e-16},
		{"sin of a huge number", Sin(1e300), -0.81788191211590855},
		{"cos at its worst", Cos(0x1.6ac5b262ca1ffp+849), -4.6871659242546277e-19},
		{"tan beside its pole", Tan(-math.Pi / 2), -16331239353195370},
		{"sinpi", SinPi(1e6 + 0.25), 0.70710678118654757},
		{"acos beside 1", Acos(1 - 0x1p-40), 1.3486991523487112e-06},
		{"asin beside 1", Asin(1 - 0x1p-40), 1.5707949780957442},
		{"atan2 that underflows", Atan2(-1e-300, -1e300), -3.1415926535897931},
		{"exp beside overflow", Exp(709.75), 1.7398368732641605e+308},
		{"exp that is subnormal", Exp(-740), 4.1995579896505956e-322},
		{"exp10", Exp10(300.5), 3.1622776601683795e+300},
		{"log of a subnormal", Log(0x1p-1070), -741.66748319914143},
		{"log2 beside 1", Log2(1 + 0x1p-30), 1.3436144592400231e-09},
		{"log10", Log10(1000), 3},
		{"pow with a large power", Pow(1.4, 2000.5), 2.133709910091454e+292},
		{"pow of a negative number", Pow(-1.001, 100001), -2.5596583944801923e+43},
		{"rootn", Rootn(-1e300, 3), -1e+100},
		{"cosh beside overflow", Cosh(710.4), 1.6663642832806496e+308},
		{"sinh", Sinh(0.6), 0.63665358214824119},
		{"gamma", Gamma(170.5), 5.5620924145599999e+305},
		{"gamma by reflection", Gamma(-150.25), -2.2197139309494306e-263},
	} {
		if off := int64(math.Float64bits(c.got) - math.Float64bits(c.want)); off < -2 || off > 2 {
			t.Errorf("%s: got %v, want %v", c.name, c.got, c.want)
		}
	}
}

func TestNarrowFMARoundsOnce(t *testing.T) {
	// The product is halfway between two floats, and the addend too small for a double to keep.
	if got := float32(NarrowFMA(1+0x1p-12, 1+0x1p-12, 0x1p-80)); got != 1+0x1p-11+0x1p-23 {
		t.Errorf("got %x", got)
	}
}
