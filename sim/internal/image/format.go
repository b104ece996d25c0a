package image

import (
	"slices"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/number"
)

// A Format is an image's format, worked out.
type Format struct {
	driver.ImageFormat
	// PixelSize is in bytes.
	PixelSize int

	channels []channel
	// border is the colour of a pixel of zeros.
	border Color
}

// A channel holds a component of a colour, in some bits of a pixel.
type channel struct {
	component int
	at        uint
	width     number.Width
}

// The components of a colour.
const red, green, blue, alpha = 0, 1, 2, 3

// componentsOf gives the component that each channel holds, from the lowest address or bit up, or nil if the simulator
// lacks the format.
func componentsOf(f driver.ImageFormat) []int {
	when := func(isAllowed bool, components ...int) []int {
		if !isAllowed || f.Type < driver.SNormInt8 || f.Type > driver.Float {
			return nil
		}
		return components
	}
	isPacked, hasBytes := driver.UNormShort565 <= f.Type && f.Type <= driver.UNormInt101010, widthOf(f.Type, 0) == 8
	switch f.Order {
	case driver.R:
		return when(!isPacked, red)
	case driver.A:
		return when(!isPacked, alpha)
	case driver.RG:
		return when(!isPacked, red, green)
	case driver.RA:
		return when(!isPacked, red, alpha)
	case driver.RGB:
		return when(isPacked, blue, green, red)
	case driver.RGBA:
		return when(!isPacked, red, green, blue, alpha)
	case driver.BGRA:
		return when(hasBytes, blue, green, red, alpha)
	case driver.ARGB:
		return when(hasBytes, alpha, red, green, blue)
	case driver.ABGR:
		return when(hasBytes, alpha, blue, green, red)
	case driver.SRGBA:
		return when(f.Type == driver.UNormInt8, red, green, blue, alpha)
	case driver.SBGRA:
		return when(f.Type == driver.UNormInt8, blue, green, red, alpha)
	case driver.Intensity, driver.Luminance:
		return when(!isPacked && !f.Type.IsInteger(), red)
	case driver.Depth:
		return when(f.Type == driver.UNormInt16 || f.Type == driver.Float, red)
	}
	return nil
}

func widthOf(t driver.ChannelType, channel int) number.Width {
	switch t {
	case driver.SNormInt8, driver.UNormInt8, driver.SignedInt8, driver.UnsignedInt8:
		return 8
	case driver.UNormShort565:
		return number.Width(5 + channel%2)
	case driver.UNormShort555:
		return 5
	case driver.UNormInt101010:
		return 10
	case driver.SignedInt32, driver.UnsignedInt32, driver.Float:
		return 32
	}
	return 16
}

// FormatOf returns nil if the simulator lacks a format.
func FormatOf(named driver.ImageFormat) *Format {
	f, bits := &Format{ImageFormat: named, border: Color{alpha: one}}, uint(0)
	for i, component := range componentsOf(named) {
		f.channels = append(f.channels, channel{component, bits, widthOf(f.Type, i)})
		bits += uint(f.channels[i].width)
	}
	if f.PixelSize = int(bits+7) / 8; bits == 0 {
		return nil
	}
	if f.Type.IsInteger() {
		f.border[alpha] = 1
	}
	f.Decode(&f.border, make([]byte, f.PixelSize))
	return f
}

// Formats returns every format that kernels can read and write. Depth is only for 2D images and their arrays.
func Formats() (all []driver.ImageFormat) {
	for order := driver.R; order <= driver.ABGR; order++ {
		for t := driver.SNormInt8; t <= driver.Float; t++ {
			if f := (driver.ImageFormat{Order: order, Type: t}); componentsOf(f) != nil {
				all = append(all, f)
			}
		}
	}
	return all
}

// Holds reports whether a pixel has a channel for a component of a [Color].
func (f *Format) Holds(component int) bool {
	return slices.ContainsFunc(f.channels, func(c channel) bool { return c.component == component })
}
