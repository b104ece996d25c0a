package image

import (
	"encoding/binary"
	"math"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/number"
)

const one = 0x3f800000 // as a float

func toFloat(bits uint32) float32 { return math.Float32frombits(bits) }

// Colours go by pointer, since a processor stalls on copying one whose components it has just stored.

// Encode writes a colour as a pixel.
func (f *Format) Encode(pixel []byte, c *Color) {
	var packed uint32
	for _, ch := range f.channels {
		value := c[ch.component]
		if f.isSRGB() && ch.component != alpha {
			value = math.Float32bits(toSRGB(toFloat(value)))
		}
		switch bits := encode(f.Type, value, ch.width); ch.width {
		case 8:
			pixel[ch.at/8] = byte(bits)
		case 16:
			binary.LittleEndian.PutUint16(pixel[ch.at/8:], uint16(bits))
		case 32:
			binary.LittleEndian.PutUint32(pixel[ch.at/8:], uint32(bits))
		default:
			packed |= uint32(bits) << ch.at
			for i := range f.PixelSize {
				pixel[i] = byte(packed >> (8 * i))
			}
		}
	}
}

// Decode sets a colour to that of the pixel that some bytes start with.
func (f *Format) Decode(c *Color, pixel []byte) {
	*c = f.border
	for _, ch := range f.channels {
		var bits uint32
		switch ch.width {
		case 8:
			bits = uint32(pixel[ch.at/8])
		case 32:
			bits = binary.LittleEndian.Uint32(pixel[ch.at/8:])
		default: // no other channel is spread over more than two bytes
			first := min(ch.at/8, uint(f.PixelSize)-2)
			bits = uint32(binary.LittleEndian.Uint16(pixel[first:])) >> (ch.at - 8*first) & uint32(ch.width.Mask())
		}
		c[ch.component] = decode(f.Type, bits, ch.width)
	}
	switch f.Order {
	case driver.Intensity:
		c[green], c[blue], c[alpha] = c[red], c[red], c[red]
	case driver.Luminance:
		c[green], c[blue] = c[red], c[red]
	case driver.SRGBA, driver.SBGRA:
		for i, component := range c[:alpha] {
			c[i] = math.Float32bits(fromSRGB(toFloat(component)))
		}
	}
}

func encode(t driver.ChannelType, value uint32, w number.Width) uint64 {
	switch t {
	case driver.SNormInt8, driver.SNormInt16:
		return w.Truncate(math.RoundToEven(float64(toFloat(value) * float32(w.Max()))))
	case driver.SignedInt8, driver.SignedInt16, driver.SignedInt32:
		return w.Saturate(int64(int32(value)))
	case driver.UnsignedInt8, driver.UnsignedInt16, driver.UnsignedInt32, driver.Float:
		return min(uint64(value), w.Mask())
	case driver.HalfFloat:
		return number.Half.Bits(float64(toFloat(value)))
	}
	largest := float32(int32(w.Mask()))
	if scaled := toFloat(value) * largest; scaled < largest && scaled > 0 {
		return uint64(int32(math.RoundToEven(float64(scaled))))
	}
	return w.Mask() * number.Bool(toFloat(value) > 0)
}

func decode(t driver.ChannelType, bits uint32, w number.Width) uint32 {
	switch t {
	case driver.SNormInt8, driver.SNormInt16:
		return math.Float32bits(float32(max(w.Signed(uint64(bits)), -w.Max())) / float32(w.Max()))
	case driver.SignedInt8, driver.SignedInt16, driver.SignedInt32:
		return uint32(w.Signed(uint64(bits)))
	case driver.UnsignedInt8, driver.UnsignedInt16, driver.UnsignedInt32, driver.Float:
		return bits
	case driver.HalfFloat:
		return math.Float32bits(float32(number.Half.Value(uint64(bits))))
	}
	return math.Float32bits(float32(bits) / float32(int32(w.Mask())))
}

func (f *Format) isSRGB() bool { return f.Order == driver.SRGBA || f.Order == driver.SBGRA }

func toSRGB(linear float32) float32 {
	if linear < 0.0031308 {
		return 12.92 * linear
	}
	return float32(1.055*math.Pow(float64(linear), 1/2.4) - 0.055)
}

func fromSRGB(c float32) float32 {
	if c <= 0.04045 {
		return c / 12.92
	}
	return float32(math.Pow((float64(c)+0.055)/1.055, 2.4))
}
