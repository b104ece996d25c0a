package cl

import (
	"encoding/binary"
	"math"

	"github.com/oclcc/oclcc/internal/driver"
)

// A pixelFormat is an [ImageFormat] that has a counterpart among Go's images.
type pixelFormat struct {
	ImageFormat
	// A pixel has one or four channels, each of size bytes.
	channels, size int
}

func (m *Image) pixelFormat() (f pixelFormat, err error) {
	if err := m.base().acquire(); err != nil {
		return f, err
	}
	defer m.release()
	switch f.ImageFormat = m.spec.Format; f.Order {
	case RGBA, SRGBA, BGRA, SBGRA:
		f.channels = 4
	case R, Luminance, Intensity, Depth:
		f.channels = 1
	}
	switch f.Type {
	case UNormInt8, UnsignedInt8:
		f.size = 1
	case UNormInt16, UnsignedInt16, HalfFloat:
		f.size = 2
	case Float:
		f.size = 4
	}
	if m.spec.Kind != Image2D || f.channels == 0 || f.size == 0 {
		return f, refuse(ErrImageFormatMismatch, "only a two-dimensional image of one or four unsigned or floating channels has a counterpart in Go")
	}
	return f, nil
}

func (f pixelFormat) swapsRedAndBlue() bool { return f.Order == BGRA || f.Order == SBGRA }

// matches reports whether the device's bytes are the raster's.
func (f pixelFormat) matches(r raster) bool { return f.size == 1 && !r.deep && !f.swapsRedAndBlue() }

// convert copies between a raster and the device's rows, each of which passes through 16-bit levels.
func (f pixelFormat) convert(direction driver.Direction, r raster, rows []byte, pitch int) {
	levels := make([]uint16, r.size.X*f.channels)
	for y := range r.size.Y {
		if direction == driver.Write {
			r.load(y, levels)
			f.reorder(levels)
			f.store(rows[y*pitch:], levels)
		} else {
			f.load(rows[y*pitch:], levels)
			f.reorder(levels)
			r.store(y, levels)
		}
	}
}

func (f pixelFormat) reorder(levels []uint16) {
	for i := 0; f.swapsRedAndBlue() && i < len(levels); i += 4 {
		levels[i], levels[i+2] = levels[i+2], levels[i]
	}
}

func (f pixelFormat) store(row []byte, levels []uint16) {
	switch {
	case f.size == 1:
		narrow(row, levels)
	case f.Type == Float:
		for i, level := range levels {
			binary.LittleEndian.PutUint32(row[4*i:], math.Float32bits(float32(level)/math.MaxUint16))
		}
	case f.Type == HalfFloat:
		for i, level := range levels {
			binary.LittleEndian.PutUint16(row[2*i:], uint16(HalfOf(float32(level)/math.MaxUint16)))
		}
	default:
		copy(row, bytesOf(levels))
	}
}

func (f pixelFormat) load(row []byte, levels []uint16) {
	switch {
	case f.size == 1:
		widen(levels, row)
	case f.Type == Float:
		for i := range levels {
			levels[i] = levelOf(math.Float32frombits(binary.LittleEndian.Uint32(row[4*i:])))
		}
	case f.Type == HalfFloat:
		for i := range levels {
			levels[i] = levelOf(Half(binary.LittleEndian.Uint16(row[2*i:])).Float32())
		}
	default:
		copy(bytesOf(levels), row)
	}
}

// levelOf clamps x to the range from 0 to 1, and takes a NaN for 0.
func levelOf(x float32) uint16 {
	if x > 0 {
		return uint16(min(x, 1)*math.MaxUint16 + 0.5)
	}
	return 0
}

func (r raster) load(y int, levels []uint16) {
	if row := r.pix[y*r.stride:]; r.deep {
		swapBytes(bytesOf(levels), row[:2*len(levels)])
	} else {
		widen(levels, row)
	}
}

func (r raster) store(y int, levels []uint16) {
	if row := r.pix[y*r.stride:]; r.deep {
		swapBytes(row[:2*len(levels)], bytesOf(levels))
	} else {
		narrow(row, levels)
	}
}

// swapBytes copies 16-bit numbers into the other byte order, four at a time while it can.
func swapBytes(dst, src []byte) {
	const lowBytes = 0x00ff00ff00ff00ff
	for ; len(src) >= 8 && len(dst) >= 8; dst, src = dst[8:], src[8:] {
		word := binary.LittleEndian.Uint64(src)
		binary.LittleEndian.PutUint64(dst, word&lowBytes<<8|word>>8&lowBytes)
	}
	for i := range src {
		dst[i^1] = src[i]
	}
}

// levelsPerByte takes 255 to 65535.
const levelsPerByte = 0x101

func widen(levels []uint16, row []byte) {
	for i, b := range row[:len(levels)] {
		levels[i] = uint16(b) * levelsPerByte
	}
}

func narrow(row []byte, levels []uint16) {
	for i, level := range levels {
		row[i] = byte((uint32(level) + levelsPerByte/2) / levelsPerByte)
	}
}
