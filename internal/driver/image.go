package driver

import "structs"

// An Image is an array of pixels.
type Image interface {
	Object
	PixelSize() int
}

// ImageKind is cl_mem_object_type.
type ImageKind uint32

// The kinds of image.
const (
	Image2D ImageKind = 0x10F1 + iota
	Image3D
	Image2DArray
	Image1D
	Image1DArray
	Image1DBuffer
)

// An ImageFormat is cl_image_format.
type ImageFormat struct {
	_     structs.HostLayout
	Order ChannelOrder
	Type  ChannelType
}

// ChannelOrder is cl_channel_order.
type ChannelOrder uint32

// The channel orders.
const (
	R         ChannelOrder = 0x10B0
	A         ChannelOrder = 0x10B1
	RG        ChannelOrder = 0x10B2
	RA        ChannelOrder = 0x10B3
	RGB       ChannelOrder = 0x10B4
	RGBA      ChannelOrder = 0x10B5
	BGRA      ChannelOrder = 0x10B6
	ARGB      ChannelOrder = 0x10B7
	Intensity ChannelOrder = 0x10B8
	Luminance ChannelOrder = 0x10B9
	Depth     ChannelOrder = 0x10BD
	SRGB      ChannelOrder = 0x10BF
	SRGBA     ChannelOrder = 0x10C1
	SBGRA     ChannelOrder = 0x10C2
	ABGR      ChannelOrder = 0x10C3
)

// ChannelType is cl_channel_type.
type ChannelType uint32

// The channel types.
const (
	SNormInt8 ChannelType = 0x10D0 + iota
	SNormInt16
	UNormInt8
	UNormInt16
	UNormShort565
	UNormShort555
	UNormInt101010
	SignedInt8
	SignedInt16
	SignedInt32
	UnsignedInt8
	UnsignedInt16
	UnsignedInt32
	HalfFloat
	Float
)

// IsInteger reports whether kernels see the channels as integers.
func (t ChannelType) IsInteger() bool { return SignedInt8 <= t && t <= UnsignedInt32 }

// An ImageSpec gives an image's shape and format. Sizes that its kind lacks are ignored.
type ImageSpec struct {
	Kind                         ImageKind
	Format                       ImageFormat
	Flags                        MemoryFlags
	Width, Height, Depth, Layers int
	// Pixels is a Buffer or Image that holds them, or else Host does if the flags ask for it. They lie at these pitches.
	Pixels Object
	Host   []byte
	Pitches
}

// Extent returns the image's size in each coordinate. An array's layer is the
// coordinate after its last dimension.
func (s *ImageSpec) Extent() [3]int {
	switch s.Kind {
	case Image1D, Image1DBuffer:
		return [3]int{s.Width, 1, 1}
	case Image1DArray:
		return [3]int{s.Width, s.Layers, 1}
	case Image2D:
		return [3]int{s.Width, s.Height, 1}
	case Image2DArray:
		return [3]int{s.Width, s.Height, s.Layers}
	case Image3D:
		return [3]int{s.Width, s.Height, s.Depth}
	}
	return [3]int{}
}

// Pitches are the bytes from one row to the next, and from one slice to the next.
// Zero leaves no gap. As in OpenCL, the layers of an [Image1DArray] are slices.
type Pitches struct{ RowPitch, SlicePitch int }

// A Sampler says how a kernel reads an image.
type Sampler interface{ Object }

// A SamplerSpec describes a sampler.
type SamplerSpec struct {
	Normalized, Linear bool
	Addressing         Addressing
}

// Addressing is cl_addressing_mode, less CL_ADDRESS_NONE.
type Addressing uint32

// The addressing modes.
const (
	AddressNone Addressing = iota
	AddressClampToEdge
	AddressClamp
	AddressRepeat
	AddressMirroredRepeat
)
