package image

import "slices"

// Order is a cl_channel_order.
type Order uint32

// The channel orders that the simulator has.
const (
	R         Order = 0x10B0
	A         Order = 0x10B1
	RG        Order = 0x10B2
	RA        Order = 0x10B3
	RGB       Order = 0x10B4
	RGBA      Order = 0x10B5
	BGRA      Order = 0x10B6
	ARGB      Order = 0x10B7
	Intensity Order = 0x10B8
	Luminance Order = 0x10B9
	Depth     Order = 0x10BD
	SRGBA     Order = 0x10C1
	SBGRA     Order = 0x10C2
	ABGR      Order = 0x10C3
)

// Type is a cl_channel_type.
type Type uint32

// The channel types that the simulator has.
const (
	SnormInt8 Type = 0x10D0 + iota
	SnormInt16
	UnormInt8
	UnormInt16
	UnormShort565
	UnormShort555
	UnormInt101010
	SignedInt8
	SignedInt16
	SignedInt32
	UnsignedInt8
	UnsignedInt16
	UnsignedInt32
	HalfFloat
	Float
)

// A Format is a cl_image_format.
type Format struct {
	Order Order
	Type  Type
}

// The components of a colour.
const red, green, blue, alpha = 0, 1, 2, 3

// components lists, for each order from R on, the component that each channel holds, from the lowest address or bit up.
var components = [...][]int{
	{red}, A - R: {alpha}, RG - R: {red, green}, RA - R: {red, alpha}, RGB - R: {blue, green, red},
	RGBA - R: {red, green, blue, alpha}, BGRA - R: {blue, green, red, alpha}, ARGB - R: {alpha, red, green, blue},
	Intensity - R: {red}, Luminance - R: {red}, Depth - R: {red},
	SRGBA - R: {red, green, blue, alpha}, SBGRA - R: {blue, green, red, alpha}, ABGR - R: {alpha, blue, green, red},
}

// Formats returns every format that kernels can read and write. Depth is only for 2D images and their arrays.
func Formats() []Format {
	var all []Format
	for order := R; order <= ABGR; order++ {
		for t := SnormInt8; t <= Float; t++ {
			if f := (Format{order, t}); f.Size() > 0 {
				all = append(all, f)
			}
		}
	}
	return all
}

// Size returns the bytes in a pixel, or 0 if the simulator lacks the format.
func (f Format) Size() int {
	if f.Order < R || f.Order > ABGR || f.Type < SnormInt8 || f.Type > Float || !f.isAllowed() {
		return 0
	}
	bits := 0
	for channel := range components[f.Order-R] {
		bits += f.Type.bits(channel)
	}
	return (bits + 7) / 8
}

func (f Format) isAllowed() bool {
	switch f.Order {
	case RGB:
		return f.Type.isPacked()
	case BGRA, ARGB, ABGR:
		return f.Type.bits(0) == 8
	case SRGBA, SBGRA:
		return f.Type == UnormInt8
	case Depth:
		return f.Type == UnormInt16 || f.Type == Float
	case Intensity, Luminance:
		return !f.Type.isPacked() && !f.Type.isInteger()
	}
	return !f.Type.isPacked()
}

func (t Type) isPacked() bool  { return UnormShort565 <= t && t <= UnormInt101010 }
func (t Type) isInteger() bool { return SignedInt8 <= t && t <= UnsignedInt32 }

// bits gives the width of a channel.
func (t Type) bits(channel int) int {
	switch t {
	case SnormInt8, UnormInt8, SignedInt8, UnsignedInt8:
		return 8
	case UnormShort565:
		return 5 + channel%2
	case UnormShort555:
		return 5
	case UnormInt101010:
		return 10
	case SignedInt32, UnsignedInt32, Float:
		return 32
	}
	return 16
}

// Holds reports whether a pixel has a channel for a component of a [Color].
func (f Format) Holds(component int) bool { return slices.Contains(components[f.Order-R], component) }
