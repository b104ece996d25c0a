package cl

import (
	"errors"
	"image"
	"image/color"
	"image/draw"

	"github.com/oclcc/oclcc/internal/driver"
)

// NewImageFrom returns a two-dimensional copy of a Go image. It is [RGBA], with [UNormInt16] channels if src has 16
// bits and else [UNormInt8] ones. The colours are not multiplied by the alpha.
func (c *Context) NewImageFrom(src image.Image, access ...Access) (*Image, error) {
	spec := ImageSpec{Kind: Image2D, Format: ImageFormat{Order: RGBA, Type: UNormInt8}, Width: src.Bounds().Dx(), Height: src.Bounds().Dy()}
	if isDeep(src) {
		spec.Format.Type = UNormInt16
	}
	if len(access) > 0 {
		spec.Access = access[0]
	}
	m, err := c.NewImage(spec)
	if err != nil {
		return nil, err
	}
	if err := c.withOwnQueue(func(q *Queue) error { return m.WriteImage(q, image.Point{}, src) }); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

// WriteImage copies all of src into a two-dimensional image, with its corner at the given pixel, and waits.
func (m *Image) WriteImage(q *Queue, at image.Point, src image.Image, wait ...*Event) error {
	f, err := m.pixelFormat()
	if err != nil || src.Bounds().Empty() {
		return err
	}
	from, ok := rasterOf(src, f.channels, false)
	if !ok {
		from = straightened(src, f.channels)
	}
	return m.transferRaster(q, driver.Write, at, f, from, wait)
}

// ReadImage fills all of dst from a two-dimensional image, starting at the given pixel, and waits.
func (m *Image) ReadImage(q *Queue, at image.Point, dst draw.Image, wait ...*Event) error {
	f, err := m.pixelFormat()
	if err != nil || dst.Bounds().Empty() {
		return err
	}
	if to, ok := rasterOf(dst, f.channels, false); ok {
		return m.transferRaster(q, driver.Read, at, f, to, wait)
	}
	staged := newPicture(dst.Bounds(), f.channels, f.size > 1, false)
	if err = m.ReadImage(q, at, staged, wait...); err == nil {
		draw.Draw(dst, dst.Bounds(), staged, dst.Bounds().Min, draw.Src)
	}
	return err
}

func (m *Image) transferRaster(q *Queue, direction driver.Direction, at image.Point, f pixelFormat, r raster, wait []*Event) error {
	region := Region{[3]int{at.X, at.Y}, [3]int{r.size.X, r.size.Y, 1}}
	if f.matches(r) {
		_, err := m.transferRect(q.begin(wait).block(), direction, region, r.pix, Rect{RowPitch: r.stride})
		return err
	}
	access := ReadOnly
	if direction == driver.Write {
		access = WriteOnly
	}
	mapping, err := m.Map(q, access, region, wait...)
	if err != nil {
		return err
	}
	f.convert(direction, r, mapping.Data(), mapping.RowPitch)
	return await(mapping.Unmap())
}

// ToImage returns a copy of a two-dimensional image: an [*image.NRGBA] or an [*image.Gray] or, if a channel has more
// than 8 bits, an [*image.NRGBA64] or an [*image.Gray16].
func (m *Image) ToImage(q *Queue, wait ...*Event) (image.Image, error) {
	f, err := m.pixelFormat()
	if err != nil {
		return nil, err
	}
	dst := newPicture(image.Rect(0, 0, m.spec.Width, m.spec.Height), f.channels, f.size > 1, false)
	if err := m.ReadImage(q, image.Point{}, dst, wait...); err != nil {
		return nil, err
	}
	return dst, nil
}

func isDeep(picture image.Image) bool {
	switch picture.ColorModel() {
	case color.NRGBA64Model, color.RGBA64Model, color.Gray16Model, color.Alpha16Model:
		return true
	}
	return false
}

// newPicture returns an image that has a raster. An opaque one is of a type that package draw fills faster.
func newPicture(bounds image.Rectangle, channels int, deep, opaque bool) draw.Image {
	switch {
	case channels == 1 && deep:
		return image.NewGray16(bounds)
	case channels == 1:
		return image.NewGray(bounds)
	case deep:
		return image.NewNRGBA64(bounds)
	case opaque:
		return image.NewRGBA(bounds)
	}
	return image.NewNRGBA(bounds)
}

// A raster is the memory of a Go image whose colours are not multiplied by its alpha.
type raster struct {
	pix    []byte
	stride int
	size   image.Point
	// deep says that a channel has two bytes, the high one first.
	deep bool
}

func rasterOf(picture image.Image, channels int, opaque bool) (raster, bool) {
	size := picture.Bounds().Size()
	switch p := picture.(type) {
	case *image.NRGBA:
		return raster{p.Pix, p.Stride, size, false}, channels == 4
	case *image.NRGBA64:
		return raster{p.Pix, p.Stride, size, true}, channels == 4
	case *image.RGBA:
		return raster{p.Pix, p.Stride, size, false}, channels == 4 && opaque
	case *image.RGBA64:
		return raster{p.Pix, p.Stride, size, true}, channels == 4 && opaque
	case *image.Gray:
		return raster{p.Pix, p.Stride, size, false}, channels == 1
	case *image.Gray16:
		return raster{p.Pix, p.Stride, size, true}, channels == 1
	}
	return raster{}, false
}

// straightened returns the raster of a source that has none as it stands, copying it only if it must.
func straightened(src image.Image, channels int) raster {
	teller, canTell := src.(interface{ Opaque() bool })
	opaque := canTell && teller.Opaque()
	r, ok := rasterOf(src, channels, opaque)
	if !ok {
		staged := newPicture(src.Bounds(), channels, isDeep(src), opaque)
		draw.Draw(staged, src.Bounds(), src, src.Bounds().Min, draw.Src)
		r, _ = rasterOf(staged, channels, opaque)
	}
	return r
}
