package driver

import "structs"

// MemoryFlags are cl_mem_flags and cl_svm_mem_flags.
type MemoryFlags uint64

// What kernels may do with memory, where it starts from, and how it is shared.
const (
	ReadWrite MemoryFlags = 1 << 0
	WriteOnly MemoryFlags = 1 << 1
	ReadOnly  MemoryFlags = 1 << 2

	// UseHost makes the host's data, which must not be Go's, the memory itself.
	UseHost  MemoryFlags = 1 << 3
	CopyHost MemoryFlags = 1 << 5

	FineGrain MemoryFlags = 1 << 10
)

// A Buffer is an array of bytes.
type Buffer interface {
	Object
	// Sub returns part of a buffer that is not itself a part. Flags of 0 keep its access.
	Sub(flags MemoryFlags, offset, size int) (Buffer, error)
}

// A Pipe is the driver's own kind of pipe.
type Pipe interface{ Object }

// Shared is an allocation of shared virtual memory.
type Shared interface {
	Object
	// Bytes has the address that kernels see. Unless the memory is fine-grained,
	// the host may touch it only while it is mapped.
	Bytes() []byte
}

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
	_           structs.HostLayout
	Order, Type uint32
}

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
	// Addressing counts from CL_ADDRESS_NONE, which is 0.
	Addressing uint32
}
