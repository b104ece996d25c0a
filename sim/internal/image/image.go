package image

import "github.com/oclcc/oclcc/sim/internal/memory"

// An Image lays pixels over a buffer, which the host reads and writes as it does any other.
type Image struct {
	Format
	// Dimensions is 1, 2 or 3, and does not count the layers of an array.
	Dimensions int
	// Size is the width, height and depth, with the number of an array's layers after the last dimension. The rest
	// are 1.
	Size [3]int
	// Pitch is the bytes from one pixel to the next along Size[1] and along Size[2].
	Pitch [2]int
	Data  *memory.Buffer
}

// A Color is the bits of four floats, or of four integers if the channel type is an unnormalised integer.
type Color [4]uint32

// A Sampler holds the bits of a sampler_t: CLK_NORMALIZED_COORDS_TRUE, a CLK_ADDRESS_ mode and a CLK_FILTER_ mode.
type Sampler uint32

// The parts of a sampler.
const (
	Normalized            Sampler = 1
	AddressNone           Sampler = 0
	AddressClampToEdge    Sampler = 2
	AddressClamp          Sampler = 4
	AddressRepeat         Sampler = 6
	AddressMirroredRepeat Sampler = 8
	FilterNearest         Sampler = 0x10
	FilterLinear          Sampler = 0x20
)
