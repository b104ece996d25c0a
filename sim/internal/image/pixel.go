package image

import (
	"encoding/binary"
	"math"

	"github.com/oclcc/oclcc/sim/internal/number"
)

const one = 0x3f800000 // as a float

func toFloat(bits uint32) float32 { return math.Float32frombits(bits) }

// Encode writes a colour as a pixel.
func (f Format) Encode(pixel []byte, c Color) {
	var words [2]uint64
	at := 0
	for channel, component := range components[f.Order-R] {
		value, width := c[component], f.Type.bits(channel)
		if f.isSRGB() && component != alpha {
			value = math.Float32bits(toSRGB(toFloat(value)))
		}
		words[at/64] |= f.Type.encode(value, number.Width(width)) << (at % 64)
		at += width
	}
	var room [16]byte
	binary.LittleEndian.PutUint64(room[:], words[0])
	binary.LittleEndian.PutUint64(room[8:], words[1])
	copy(pixel, room[:(at+7)/8])
}

// Decode returns the colour of a pixel.
func (f Format) Decode(pixel []byte) Color {
	var room [24]byte
	copy(room[:], pixel)
	c, at := Color{alpha: one}, 0
	if f.Type.isInteger() {
		c[alpha] = 1
	}
	for channel, component := range components[f.Order-R] {
		width := number.Width(f.Type.bits(channel))
		c[component] = f.Type.decode(binary.LittleEndian.Uint64(room[at/8:])>>(at%8)&width.Mask(), width)
		if f.isSRGB() && component != alpha {
			c[component] = math.Float32bits(fromSRGB(toFloat(c[component])))
		}
		at += int(width)
	}
	switch f.Order {
	case Intensity:
		return Color{c[red], c[red], c[red], c[red]}
	case Luminance:
		return Color{c[red], c[red], c[red], one}
	}
	return c
}

func (t Type) encode(value uint32, w number.Width) uint64 {
	switch t {
	case SnormInt8, SnormInt16:
		return w.Truncate(math.RoundToEven(float64(toFloat(value) * float32(w.Max()))))
	case SignedInt8, SignedInt16, SignedInt32:
		return w.Saturate(int64(int32(value)))
	case UnsignedInt8, UnsignedInt16, UnsignedInt32, Float:
		return min(uint64(value), w.Mask())
	case HalfFloat:
		return number.Half.Bits(float64(toFloat(value)))
	}
	return w.TruncateUnsigned(math.RoundToEven(float64(toFloat(value) * float32(w.Mask()))))
}

func (t Type) decode(bits uint64, w number.Width) uint32 {
	switch t {
	case SnormInt8, SnormInt16:
		return math.Float32bits(max(-1, float32(w.Signed(bits))/float32(w.Max())))
	case SignedInt8, SignedInt16, SignedInt32:
		return uint32(w.Signed(bits))
	case UnsignedInt8, UnsignedInt16, UnsignedInt32, Float:
		return uint32(bits)
	case HalfFloat:
		return math.Float32bits(float32(number.Half.Value(bits)))
	}
	return math.Float32bits(float32(bits) / float32(w.Mask()))
}

func (f Format) isSRGB() bool { return f.Order == SRGBA || f.Order == SBGRA }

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
