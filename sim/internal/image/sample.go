package image

import (
	"math"

	"github.com/oclcc/oclcc/internal/driver"
)

// A Sampler holds the bits of a sampler_t: CLK_NORMALIZED_COORDS_TRUE, a CLK_ADDRESS_ mode and a CLK_FILTER_ mode.
type Sampler uint32

const normalized, addressModes, filterNearest, filterLinear Sampler = 1, 0xe, 0x10, 0x20

// SamplerOf returns the bits of a sampler.
func SamplerOf(spec driver.SamplerSpec) Sampler {
	s := Sampler(spec.Addressing<<1) | filterNearest
	if spec.Linear {
		s ^= filterNearest | filterLinear
	}
	if spec.Normalized {
		s |= normalized
	}
	return s
}

// Addressing returns what a coordinate outside the image reads.
func (s Sampler) Addressing() driver.Addressing { return driver.Addressing(s & addressModes >> 1) }

// A Tap is a pixel that has a part in a sample.
type Tap struct {
	// Offset is in the image's buffer, unless the pixel is of the border.
	Offset   uint64
	IsInside bool
	weight   float64
}

// Counts reports whether the image's contents there bear on the sample.
func (t Tap) Counts() bool { return t.IsInside && t.weight != 0 }

// AppendNearest adds the pixel that a sampler reads at whole coordinates. The one after the last dimension picks the
// layer of an array.
func (m *Image) AppendNearest(taps []Tap, s Sampler, x, y, z int) []Tap {
	offset, isInside := m.Offset(m.wrap(s, 0, x), m.wrap(s, 1, y), m.wrap(s, 2, z))
	return append(taps, Tap{offset, isInside, 1})
}

// AppendTaps adds the pixels that a sampler reads at a point.
func (m *Image) AppendTaps(taps []Tap, s Sampler, point *[3]float32) []Tap {
	var first [3]int
	var fractions [3]float64
	for i := range m.Dimensions {
		x := s.position(point[i], m.Size[i])
		first[i], fractions[i] = whole(x), x-math.Floor(x)
	}
	if i := m.Dimensions; i < len(first) {
		first[i] = whole(math.RoundToEven(float64(point[i])))
	}
	if s&filterLinear == 0 || m.Type.IsInteger() {
		return m.AppendNearest(taps, s, first[0], first[1], first[2])
	}
	var pixels [3][2]int
	var weights [3][2]float64
	for i, fraction := range &fractions {
		pixels[i], weights[i] = [2]int{m.wrap(s, i, first[i]), m.wrap(s, i, first[i]+1)}, [2]float64{1 - fraction, fraction}
	}
	for corner := range 1 << m.Dimensions {
		x, y, z := corner&1, corner>>1&1, corner>>2&1
		offset, isInside := m.Offset(pixels[0][x], pixels[1][y], pixels[2][z])
		taps = append(taps, Tap{offset, isInside, weights[0][x] * weights[1][y] * weights[2][z]})
	}
	return taps
}

// Blend sets a colour to that of a sample.
func (m *Image) Blend(c *Color, taps []Tap) {
	var sum [4]float64
	for i := range taps {
		if taps[i].IsInside {
			m.Decode(c, m.Data.Bytes()[taps[i].Offset:])
		} else {
			*c = m.border
		}
		if len(taps) == 1 {
			return
		}
		for j, component := range c {
			sum[j] += float64(taps[i].weight * float64(toFloat(component))) // the conversion forbids fusing
		}
	}
	for i := range c {
		c[i] = math.Float32bits(float32(sum[i]))
	}
}

// position gives a coordinate in pixels. The specification computes it in floats.
func (s Sampler) position(x float32, size int) float64 {
	if wide := float64(x); s&normalized != 0 {
		switch s.Addressing() {
		case driver.AddressRepeat:
			x -= float32(math.Floor(wide))
		case driver.AddressMirroredRepeat:
			x = float32(math.Abs(wide - 2*math.RoundToEven(wide/2)))
		}
		x = float32(x * float32(size)) // the conversion forbids fusing
	}
	if s&filterLinear != 0 {
		x -= 0.5
	}
	return float64(x)
}

// wrap brings one coordinate into the image, unless it is to read the border.
func (m *Image) wrap(s Sampler, dimension, pixel int) int {
	size := m.Size[dimension]
	switch isLayer := dimension >= m.Dimensions; {
	case uint(pixel) < uint(size) || !isLayer && s.Addressing() == driver.AddressClamp:
		return pixel
	case !isLayer && s.Addressing() == driver.AddressRepeat:
		return (pixel%size + size) % size
	}
	return max(min(pixel, size-1), 0)
}

// whole rounds down, to a number that is outside any image if x is.
func whole(x float64) int {
	const far = 1 << 30
	switch {
	case math.Abs(x) < far:
		return int(math.Floor(x))
	case math.IsNaN(x):
		return 0
	}
	return int(math.Copysign(far, x))
}
