package image

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

func TestColorsSurviveEachFormat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, named := range Formats() {
		f := FormatOf(named)
		for range 50 {
			pixel, again := make([]byte, f.PixelSize), make([]byte, f.PixelSize)
			for i := range pixel {
				pixel[i] = byte(random.IntN(64)) // no NaN, and no bit that a packed type ignores
			}
			var c Color
			f.Decode(&c, pixel)
			if f.Encode(again, &c); !bytes.Equal(again, pixel) {
				t.Fatalf("%x: %x became %x", named, pixel, again)
			}
		}
	}
}

func TestSample(t *testing.T) {
	m := &Image{Format: FormatOf(driver.ImageFormat{Order: driver.R, Type: driver.UNormInt8}), Dimensions: 1, Size: [3]int{4, 1, 1}, Data: memory.Wrap([]byte{51, 102, 153, 255})}
	for _, c := range []struct {
		sampler driver.SamplerSpec
		x       float32
		want    float32
	}{
		{driver.SamplerSpec{Addressing: driver.AddressClamp}, -1, 0},
		{driver.SamplerSpec{Addressing: driver.AddressClampToEdge}, float32(math.Inf(1)), 1},
		{driver.SamplerSpec{Addressing: driver.AddressClamp, Linear: true}, 4, 0.5},
		{driver.SamplerSpec{Addressing: driver.AddressClampToEdge, Linear: true}, 1.25, 0.35},
		{driver.SamplerSpec{Addressing: driver.AddressRepeat, Normalized: true}, -0.3, 0.6},
		{driver.SamplerSpec{Addressing: driver.AddressRepeat, Normalized: true, Linear: true}, 2, 0.6},
		{driver.SamplerSpec{Addressing: driver.AddressMirroredRepeat, Normalized: true}, -0.3, 0.4},
	} {
		var color Color
		m.Blend(&color, m.AppendTaps(nil, SamplerOf(c.sampler), &[3]float32{c.x}))
		if got := toFloat(color[red]); math.Abs(float64(got-c.want)) > 1e-6 {
			t.Errorf("sampler %+v at %v: got %v, want %v", c.sampler, c.x, got, c.want)
		}
	}
}

func TestPackedChannels(t *testing.T) {
	for channel, want := range map[driver.ChannelType][]byte{
		driver.UNormShort565: {0x00, 0xfc}, driver.UNormShort555: {0x00, 0x7e}, driver.UNormInt101010: {0x00, 0x00, 0xf8, 0x3f},
	} {
		f := FormatOf(driver.ImageFormat{Order: driver.RGB, Type: channel})
		pixel := make([]byte, f.PixelSize)
		if f.Encode(pixel, &Color{red: math.Float32bits(7), green: math.Float32bits(0.5), blue: math.Float32bits(-1)}); !bytes.Equal(pixel, want) {
			t.Errorf("%x: got %x, want %x", channel, pixel, want)
		}
		var c Color
		if f.Decode(&c, want); c[red] != one || c[blue] != 0 || math.Abs(float64(toFloat(c[green]))-0.5) > 0.02 {
			t.Errorf("%x: got %x", channel, c)
		}
	}
}
