package cl_test

import (
	"math"
	"testing"

	"github.com/oclcc/oclcc/cl"
)

func TestHalf(t *testing.T) {
	for x, want := range map[float32]cl.Half{
		0: 0, 1: 0x3c00, -2: 0xc000, 65519: 0x7bff, 65520: 0x7c00, -1e9: 0xfc00,
		0x1p-24: 1, 0x1p-25: 0, 0x3p-25: 2, 1 + 0x1p-11: 0x3c00, 1 + 0x3p-11: 0x3c02,
	} {
		if got := cl.HalfOf(x); got != want {
			t.Errorf("HalfOf(%v) = %#x, want %#x", x, got, want)
		}
	}
	for bits := range 1 << 16 {
		h := cl.Half(bits)
		x := h.Float32()
		if isNaN := bits&0x7fff > 0x7c00; math.IsNaN(float64(x)) != isNaN || !isNaN && cl.HalfOf(x) != h {
			t.Fatalf("%#x is %v, which is %#x", h, x, cl.HalfOf(x))
		}
	}
}
