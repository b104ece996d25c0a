package cl

import (
	"math"
	"structs"

	"github.com/oclcc/oclcc/internal/driver"
)

// An Image is an array of pixels in one, two or three dimensions.
type Image struct {
	object
	spec      ImageSpec
	extent    [3]int
	pixelSize int
}

// An ImageSpec gives an image's shape and format. Sizes that its kind lacks are 0.
type ImageSpec struct {
	Kind                         ImageKind
	Format                       ImageFormat
	Width, Height, Depth, Layers int
	Access                       Access
	// Buffer holds the pixels of an Image1DBuffer. It is a *Buffer of any type.
	Buffer Memory
}

// ImageKind is one of OpenCL C's image types.
type ImageKind uint32

// The kinds of image.
const (
	Image2D       = ImageKind(driver.Image2D)
	Image3D       = ImageKind(driver.Image3D)
	Image2DArray  = ImageKind(driver.Image2DArray)
	Image1D       = ImageKind(driver.Image1D)
	Image1DArray  = ImageKind(driver.Image1DArray)
	Image1DBuffer = ImageKind(driver.Image1DBuffer)
)

// An ImageFormat says how a pixel is stored.
type ImageFormat struct {
	_     structs.HostLayout
	Order ChannelOrder
	Type  ChannelType
}

// ChannelOrder says which channels a pixel has.
type ChannelOrder uint32

// The channel orders.
const (
	R         = ChannelOrder(driver.R)
	A         = ChannelOrder(driver.A)
	RG        = ChannelOrder(driver.RG)
	RA        = ChannelOrder(driver.RA)
	RGB       = ChannelOrder(driver.RGB)
	RGBA      = ChannelOrder(driver.RGBA)
	BGRA      = ChannelOrder(driver.BGRA)
	ARGB      = ChannelOrder(driver.ARGB)
	Intensity = ChannelOrder(driver.Intensity)
	Luminance = ChannelOrder(driver.Luminance)
	Depth     = ChannelOrder(driver.Depth)
	SRGB      = ChannelOrder(driver.SRGB)
	SRGBA     = ChannelOrder(driver.SRGBA)
	SBGRA     = ChannelOrder(driver.SBGRA)
	ABGR      = ChannelOrder(driver.ABGR)
)

// ChannelType says how a channel is stored.
type ChannelType uint32

// The channel types.
const (
	SNormInt8      = ChannelType(driver.SNormInt8)
	SNormInt16     = ChannelType(driver.SNormInt16)
	UNormInt8      = ChannelType(driver.UNormInt8)
	UNormInt16     = ChannelType(driver.UNormInt16)
	UNormShort565  = ChannelType(driver.UNormShort565)
	UNormShort555  = ChannelType(driver.UNormShort555)
	UNormInt101010 = ChannelType(driver.UNormInt101010)
	SignedInt8     = ChannelType(driver.SignedInt8)
	SignedInt16    = ChannelType(driver.SignedInt16)
	SignedInt32    = ChannelType(driver.SignedInt32)
	UnsignedInt8   = ChannelType(driver.UnsignedInt8)
	UnsignedInt16  = ChannelType(driver.UnsignedInt16)
	UnsignedInt32  = ChannelType(driver.UnsignedInt32)
	HalfFloat      = ChannelType(driver.HalfFloat)
	Float          = ChannelType(driver.Float)
)

// A Region is a box of pixels. An array's layer is the coordinate after its
// last dimension. A size of 0 reaches the edge, so the zero Region is the whole image.
type Region struct{ Origin, Size [3]int }

// ImageFormats returns the formats that the device has for a kind of image.
func (c *Context) ImageFormats(kind ImageKind, access Access) (formats []ImageFormat, err error) {
	err = with(c, func(impl driver.Context) error {
		found, err := impl.ImageFormats(driver.ImageKind(kind), memoryFlags(access))
		for _, f := range found {
			formats = append(formats, ImageFormat{Order: ChannelOrder(f.Order), Type: ChannelType(f.Type)})
		}
		return err
	})
	return formats, err
}

// NewImage returns an image whose contents are undefined.
func (c *Context) NewImage(spec ImageSpec) (*Image, error) {
	if err := c.base().acquire(); err != nil {
		return nil, err
	}
	defer c.release()
	if !c.device.Images {
		return nil, c.device.unsupported("images")
	}
	desc := driver.ImageSpec{
		Kind:   driver.ImageKind(spec.Kind),
		Format: driver.ImageFormat{Order: driver.ChannelOrder(spec.Format.Order), Type: driver.ChannelType(spec.Format.Type)},
		Flags:  memoryFlags(spec.Access),
		Width:  spec.Width, Height: spec.Height, Depth: spec.Depth, Layers: spec.Layers,
	}
	m := &Image{spec: spec, extent: desc.Extent()}
	if min(m.extent[0], m.extent[1], m.extent[2]) <= 0 {
		return nil, refuse(ErrInvalidImageDescriptor, "an image needs a kind and a positive size in each of its dimensions")
	}
	if spec.Buffer != nil {
		buffer := spec.Buffer.base()
		if err := buffer.acquire(); err != nil {
			return nil, err
		}
		defer buffer.release()
		if spec.Buffer.shared() || buffer.ctx != c {
			return nil, refuse(ErrInvalidImageDescriptor, "an image's pixels must be in a Buffer of the same context")
		}
		desc.Pixels = buffer.impl
	}
	impl, err := c.driver().NewImage(desc)
	if err != nil {
		return nil, err
	}
	m.pixelSize = impl.PixelSize()
	m.initCollected(c, "image", impl, nil)
	return m, nil
}

// typeName returns the image's type in OpenCL C.
func (s *ImageSpec) typeName() string {
	name := [...]string{"image2d", "image3d", "image2d_array", "image1d", "image1d_array", "image1d_buffer"}[s.Kind-Image2D]
	if s.Format.Order == Depth {
		return name + "_depth_t"
	}
	return name + "_t"
}

// Spec returns what the image was made from.
func (m *Image) Spec() ImageSpec { return m.spec }

// PixelSize returns the bytes in one pixel.
func (m *Image) PixelSize() int { return m.pixelSize }

// use adds a region of the image to a command, and returns it with its size filled in.
func (m *Image) use(c *command, r Region) (driver.Image, Region) {
	impl := use[driver.Image](c, m)
	if c.err != nil {
		return nil, r
	}
	for i, extent := range m.extent {
		if r.Size[i] == 0 {
			r.Size[i] = extent - r.Origin[i]
		}
		if r.Origin[i] < 0 || r.Size[i] <= 0 || r.Size[i] > extent-r.Origin[i] {
			c.check(refuse(ErrInvalidValue, "region %v does not fit in an image of %v", r, m.extent))
		}
	}
	return impl, r
}

// EnqueueRead starts to copy a region into dst, which holds exactly its pixels
// and must be left alone until the event is complete. See [Bytes].
func (m *Image) EnqueueRead(q *Queue, r Region, dst []byte, wait ...*Event) (*Event, error) {
	return m.transfer(q, driver.Read, r, dst, wait)
}

// EnqueueWrite starts to copy src, which holds exactly the region's pixels and
// must not be changed until the event is complete.
func (m *Image) EnqueueWrite(q *Queue, r Region, src []byte, wait ...*Event) (*Event, error) {
	return m.transfer(q, driver.Write, r, src, wait)
}

// Read is [Image.EnqueueRead], and waits.
func (m *Image) Read(q *Queue, r Region, dst []byte, wait ...*Event) error {
	return await(m.EnqueueRead(q, r, dst, wait...))
}

// Write is [Image.EnqueueWrite], and waits.
func (m *Image) Write(q *Queue, r Region, src []byte, wait ...*Event) error {
	return await(m.EnqueueWrite(q, r, src, wait...))
}

func (m *Image) transfer(q *Queue, direction driver.Direction, r Region, data []byte, wait []*Event) (*Event, error) {
	c := q.begin(wait)
	impl, r := m.use(c, r)
	if c.err == nil {
		if size := r.Size[0] * r.Size[1] * r.Size[2] * m.pixelSize; len(data) != size {
			c.err = refuse(ErrInvalidValue, "the region has %d bytes and the slice %d", size, len(data))
		}
	}
	return c.enqueue(&driver.TransferImage{Direction: direction, Image: impl, Origin: r.Origin, Size: r.Size, Host: data})
}

// CopyTo copies a region to origin in dst, which has the same format.
func (m *Image) CopyTo(q *Queue, r Region, dst *Image, origin [3]int, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	from, r := m.use(c, r)
	to, _ := dst.use(c, Region{origin, r.Size})
	return c.enqueue(&driver.CopyImage{From: from, To: to, FromOrigin: r.Origin, ToOrigin: origin, Size: r.Size})
}

// Fill sets a region to a colour: red, green, blue and alpha, as a kernel would
// write them to an image of this channel type.
func (m *Image) Fill(q *Queue, r Region, color [4]float64, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	impl, r := m.use(c, r)
	var pixel [4]uint32
	for i, channel := range color {
		if c.err == nil && driver.ChannelType(m.spec.Format.Type).IsInteger() {
			pixel[i] = uint32(int64(channel))
		} else {
			pixel[i] = math.Float32bits(float32(channel))
		}
	}
	return c.enqueue(&driver.FillImage{Image: impl, Origin: r.Origin, Size: r.Size, Color: pixel})
}

// EnqueueMap starts to map a region. The mapping's pitches say where its rows
// and slices are.
func (m *Image) EnqueueMap(q *Queue, access Access, r Region, wait ...*Event) (*Mapping[byte], *Event, error) {
	c := q.begin(wait)
	_, r = m.use(c, r)
	return enqueueMap[byte](c, m, access, r.Origin, r.Size)
}

// Map is [Image.EnqueueMap], and waits.
func (m *Image) Map(q *Queue, access Access, r Region, wait ...*Event) (*Mapping[byte], error) {
	return awaitMap(m.EnqueueMap(q, access, r, wait...))
}

// Close releases the image once its commands and mappings are done with it.
func (m *Image) Close() error { return m.base().close() }
