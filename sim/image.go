package sim

import (
	"slices"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/image"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

type picture struct {
	collected
	image.Image
	kind driver.ImageKind
}

func suits(kind driver.ImageKind, f driver.ImageFormat) bool {
	return f.Order != driver.Depth || kind == driver.Image2D || kind == driver.Image2DArray
}

func (*session) ImageFormats(kind driver.ImageKind, _ driver.MemoryFlags) ([]driver.ImageFormat, error) {
	return slices.DeleteFunc(image.Formats(), func(f driver.ImageFormat) bool { return !suits(kind, f) }), nil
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
	p.Format, p.Size = image.FormatOf(spec.Format), spec.Extent()
	if p.Format == nil || !suits(p.kind, spec.Format) {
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
	case volume(size) > largestBuffer:
		return nil, driver.Refuse(driver.ErrMemObjectAllocationFailure, "the simulator allocates at most %d bytes", largestBuffer)
	default:
		p.Data, p.Pitch = memory.Wrap(memory.Allocate(volume(size))), driver.Rect{}.Box(size).Steps
		if spec.Flags&driver.CopyHost != 0 {
			transfer(driver.Write, p.at([3]int{}), place{memory.Wrap(spec.Host), given}, size)
		}
	}
	return p, nil
}

func (p *picture) PixelSize() int { return p.Format.PixelSize }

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
	p.Encode(pixel, (*image.Color)(&c.Color))
	for i := range size[1] * size[2] {
		p.Data.Fill(p.at(c.Origin).Row(i, size), size[0], pixel)
	}
}

type sampler struct {
	collected
	bits image.Sampler
}

func (*session) NewSampler(spec driver.SamplerSpec) (driver.Sampler, error) {
	if spec.Addressing > driver.AddressMirroredRepeat {
		return nil, driver.Refuse(driver.ErrInvalidValue, "there is no such addressing mode")
	}
	return sampler{bits: image.SamplerOf(spec)}, nil
}
