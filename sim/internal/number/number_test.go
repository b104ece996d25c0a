package number

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// Each pair of neighbouring halves decides what every mode makes of the numbers between them.
func TestRoundToHalf(t *testing.T) {
	for bits := range Half.Infinity() {
		low, high := Half.Value(bits), min(Half.Value(bits+1), 65536)
		middle := (low + high) / 2
		for _, c := range []struct {
			x    float64
			mode Rounding
			want uint64
		}{
			{low, Up, bits}, {middle, ToEven, bits + bits&1},
			{math.Nextafter(middle, 0), ToEven, bits}, {math.Nextafter(middle, high), ToEven, bits + 1},
			{math.Nextafter(low, high), Up, bits + 1}, {math.Nextafter(high, 0), TowardZero, bits},
			{-middle, Up, 0x8000 | bits}, {-middle, Down, 0x8000 | (bits + 1)},
		} {
			if got := Half.Round(c.x, c.mode); got != c.want {
				t.Fatalf("%x in mode %d: got %#x, want %#x", c.x, c.mode, got, c.want)
			}
		}
	}
	if one, huge := Half.Value(0x3c00), Half.Round(1e300, TowardZero); one != 1 || huge != 0x7bff {
		t.Errorf("got %v and %#x", one, huge)
	}
}

func TestComposeIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	modes := map[Rounding]big.RoundingMode{ToEven: big.ToNearestEven, TowardZero: big.ToZero, Up: big.ToPositiveInf, Down: big.ToNegativeInf}
	for range 5000 {
		x := int64(random.Uint64()) >> random.IntN(40) << random.IntN(40)
		for _, f := range []Format{Single, Double} {
			for mode, same := range modes {
				want, _ := new(big.Float).SetPrec(uint(f.FractionBits() + 1)).SetMode(same).SetInt64(x).Float64()
				if got := f.Value(f.Compose(x < 0, uint64(max(x, -x)), 0, mode)); got != want {
					t.Fatalf("%d to %d bits in mode %d: got %x, want %x", x, f, mode, got, want)
				}
			}
		}
	}
}

func TestTruncateSaturates(t *testing.T) {
	for x, want := range map[float64][2]uint64{
		-1.5: {math.MaxUint64, 0}, 0x1p63: {math.MaxInt64, 1 << 63}, 0x1p64: {math.MaxInt64, math.MaxUint64}, -1e30: {1 << 63, 0}, math.NaN(): {},
	} {
		if got := [2]uint64{Width(64).Truncate(x), Width(64).TruncateUnsigned(x)}; got != want {
			t.Errorf("%v: got %x, want %x", x, got, want)
		}
	}
}
