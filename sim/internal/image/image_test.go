package image

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oclcc/oclcc/sim/internal/memory"
)

func TestColorsSurviveEachFormat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range Formats() {
		for range 50 {
			pixel, again := make([]byte, f.Size()), make([]byte, f.Size())
			for i := range pixel {
				pixel[i] = byte(random.IntN(64)) // no NaN, and no bit that a packed type ignores
			}
			if f.Encode(again, f.Decode(pixel)); !bytes.Equal(again, pixel) {
				t.Fatalf("%x: %x became %x", f, pixel, again)
			}
		}
	}
}

func TestSample(t *testing.T) {
	m := &Image{Format: Format{R, UnormInt8}, Dimensions: 1, Size: [3]int{4, 1, 1}, Data: memory.Wrap([]byte{51, 102, 153, 255})}
	for _, c := range []struct {
		sampler Sampler
		x       float64
		want    float32
	}{
		{AddressClamp | FilterNearest, -1, 0},
		{AddressClampToEdge | FilterNearest, math.Inf(1), 1},
		{AddressClamp | FilterLinear, 4, 0.5},
		{AddressClampToEdge | FilterLinear, 1.25, 0.35},
		{Normalized | AddressRepeat | FilterNearest, -0.3, 0.6},
		{Normalized | AddressRepeat | FilterLinear, 2, 0.6},
		{Normalized | AddressMirroredRepeat | FilterNearest, -0.3, 0.4},
	} {
		if got := toFloat(m.Sample(c.sampler, [3]float64{c.x})[red]); math.Abs(float64(got-c.want)) > 1e-6 {
			t.Errorf("sampler %#x at %v: got %v, want %v", c.sampler, c.x, got, c.want)
		}
	}
}
