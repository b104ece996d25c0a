package sim

import (
	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/image"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

type picture struct {
	collected
	image.Image
	kind driver.ImageKind
}

func hasFormat(kind driver.ImageKind, f image.Format) bool {
	return f.Size() > 0 && (f.Order != image.Depth || kind == driver.Image2D || kind == driver.Image2DArray)
}

func (*session) ImageFormats(kind driver.ImageKind, _ driver.MemoryFlags) (formats []driver.ImageFormat, _ error) {
	for _, f := range image.Formats() {
		if hasFormat(kind, f) {
			formats = append(formats, driver.ImageFormat{Order: uint32(f.Order), Type: uint32(f.Type)})
		}
	}
	return formats, nil
}

// shapeOf returns the dimensions of a kind of image, and its largest extent.
func shapeOf(kind driver.ImageKind) (dimensions int, largest [3]int) {
	switch kind {
	case driver.Image1DBuffer:
		return 1, [3]int{largestLineImage, 1, 1}
	case driver.Image1D, driver.Image1DArray:
		return 1, [3]int{largestImage2D, mostLayers, 1}
	case driver.Image2D, driver.Image2DArray:
		return 2, [3]int{largestImage2D, largestImage2D, mostLayers}
	}
	return 3, [3]int{largestImage3D, largestImage3D, largestImage3D}
}

func (*session) NewImage(spec driver.ImageSpec) (driver.Image, error) {
	p := &picture{kind: spec.Kind}
	p.Format, p.Size = image.Format{Order: image.Order(spec.Format.Order), Type: image.Type(spec.Format.Type)}, spec.Extent()
	if !hasFormat(p.kind, p.Format) {
		return nil, driver.ErrImageFormatNotSupported
	}
	var largest [3]int
	p.Dimensions, largest = shapeOf(p.kind)
	for i, size := range p.Size {
		if size <= 0 || size > largest[i] {
			return nil, driver.Refuse(driver.ErrInvalidImageSize, "the simulator's largest such image is %v, and this one %v", largest, p.Size)
		}
	}
	size := p.inBytes(p.Size)
	given := spec.OfImage(p.kind, size)
	switch {
	case spec.Pixels != nil:
		if parent, ok := spec.Pixels.(*picture); ok {
			p.Data = parent.Data
		} else {
			p.Data = spec.Pixels.(*buffer).Buffer
		}
		if p.Pitch = given.Steps; given.End(size) > p.Data.Len() {
			return nil, driver.Refuse(driver.ErrInvalidImageSize, "the image's pixels do not fit in its buffer")
		}
	case spec.Kind == driver.Image1DBuffer:
		return nil, driver.Refuse(driver.ErrInvalidImageDescriptor, "the image has no buffer")
	case spec.Flags&driver.UseHost != 0:
		p.Data, p.Pitch = memory.Wrap(spec.Host), given.Steps
	case size[0]*size[1]*size[2] > largestBuffer:
		return nil, driver.Refuse(driver.ErrMemObjectAllocationFailure, "the simulator allocates at most %d bytes", largestBuffer)
	default:
		p.Data, p.Pitch = memory.New(size[0]*size[1]*size[2]), driver.Rect{}.Box(size).Steps
		if spec.Flags&driver.CopyHost != 0 {
			transfer(driver.Write, p.at([3]int{}), place{memory.Wrap(spec.Host), given}, size)
		}
	}
	return p, nil
}

func (p *picture) PixelSize() int { return p.Format.Size() }

// inBytes converts the first coordinate from pixels.
func (p *picture) inBytes(pixels [3]int) [3]int {
	pixels[0] *= p.PixelSize()
	return pixels
}

func (p *picture) at(origin [3]int) place {
	return place{p.Data, driver.Box{Steps: p.Pitch}.From(p.inBytes(origin))}
}

func (p *picture) fill(c *driver.FillImage) {
	pixel, size := make([]byte, p.PixelSize()), p.inBytes(c.Size)
	p.Encode(pixel, c.Color)
	for i := range size[1] * size[2] {
		p.Data.Fill(p.at(c.Origin).Row(i, size), size[0], pixel)
	}
}

type sampler struct {
	collected
	bits image.Sampler
}

func (*session) NewSampler(spec driver.SamplerSpec) (driver.Sampler, error) {
	modes := [...]image.Sampler{image.AddressNone, image.AddressClampToEdge, image.AddressClamp, image.AddressRepeat, image.AddressMirroredRepeat}
	if int(spec.Addressing) >= len(modes) {
		return nil, driver.Refuse(driver.ErrInvalidValue, "there is no such addressing mode")
	}
	bits := modes[spec.Addressing] | image.FilterNearest
	if spec.Linear {
		bits = modes[spec.Addressing] | image.FilterLinear
	}
	if spec.Normalized {
		bits |= image.Normalized
	}
	return sampler{bits: bits}, nil
}
