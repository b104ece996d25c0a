package image

import "github.com/oclcc/oclcc/sim/internal/memory"

// An Image lays pixels over a buffer, which the host reads and writes as it does any other.
type Image struct {
	*Format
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

// Offset returns the place in the image's buffer of the pixel at these coordinates, and whether there is one.
func (m *Image) Offset(x, y, z int) (offset uint64, ok bool) {
	ok = uint(x) < uint(m.Size[0]) && uint(y) < uint(m.Size[1]) && uint(z) < uint(m.Size[2])
	return uint64(x*m.PixelSize + y*m.Pitch[0] + z*m.Pitch[1]), ok
}
