package image

import "math"

const addressModes = 0xe

// Offset returns the place in the image's buffer of the pixel at these coordinates, and whether there is one.
func (m *Image) Offset(at [3]int) (int, bool) {
	for i, n := range m.Size {
		if at[i] < 0 || at[i] >= n {
			return 0, false
		}
	}
	return at[0]*m.Format.Size() + at[1]*m.Pitch[0] + at[2]*m.Pitch[1], true
}

// Fetch returns the colour of a pixel, or that of the border.
func (m *Image) Fetch(at [3]int) Color {
	if offset, ok := m.Offset(at); ok {
		return m.Decode(m.Data.Bytes()[offset:][:m.Format.Size()])
	}
	return m.Decode(nil)
}

// Sample returns the colour at a point, whose coordinate after the last dimension picks the layer of an array.
func (m *Image) Sample(s Sampler, point [3]float64) Color {
	var taps [3]tap
	for i := range m.Dimensions {
		taps[i] = s.address(point[i], m.Size[i])
	}
	if i := m.Dimensions; i < len(taps) {
		layer := clamp(whole(math.RoundToEven(point[i])), m.Size[i])
		taps[i].pixels = [2]int{layer, layer}
	}
	if s&FilterLinear == 0 || m.Type.isInteger() {
		return m.Fetch([3]int{taps[0].pixels[0], taps[1].pixels[0], taps[2].pixels[0]})
	}
	var sum [4]float64
	for corner := range 1 << m.Dimensions {
		var at [3]int
		weight := 1.0
		for i, t := range taps {
			side := corner >> i & 1
			at[i], weight = t.pixels[side], weight*[2]float64{1 - t.weight, t.weight}[side]
		}
		for i, component := range m.Fetch(at) {
			sum[i] += float64(weight * float64(toFloat(component))) // the conversion forbids fusing
		}
	}
	var c Color
	for i := range c {
		c[i] = math.Float32bits(float32(sum[i]))
	}
	return c
}

// A tap is the pixels on each side of a coordinate, and the weight of the second. Without a filter the first counts.
type tap struct {
	pixels [2]int
	weight float64
}

func (s Sampler) address(coordinate float64, size int) tap {
	mode := s & addressModes
	if s&Normalized != 0 {
		// The specification computes these in floats.
		unit := float32(coordinate)
		switch mode {
		case AddressRepeat:
			unit -= float32(math.Floor(coordinate))
		case AddressMirroredRepeat:
			unit = float32(math.Abs(coordinate - 2*math.RoundToEven(coordinate/2)))
		}
		coordinate = float64(unit * float32(size))
	}
	if s&FilterLinear != 0 {
		coordinate = float64(float32(coordinate - 0.5))
	}
	first := whole(coordinate)
	t := tap{[2]int{first, first + 1}, coordinate - math.Floor(coordinate)}
	for side, pixel := range t.pixels {
		switch mode {
		case AddressRepeat:
			t.pixels[side] = (pixel%size + size) % size
		case AddressClampToEdge, AddressMirroredRepeat, AddressNone:
			t.pixels[side] = clamp(pixel, size)
		}
	}
	return t
}

func clamp(pixel, size int) int { return max(min(pixel, size-1), 0) }

// whole rounds down, to a number that is outside any image if x is.
func whole(x float64) int {
	if math.IsNaN(x) {
		return 0
	}
	return int(math.Floor(max(min(x, 1<<30), -1<<30)))
}
