package cl

// A Sampler says how a kernel reads an image.
type Sampler struct{ object }

// A SamplerSpec describes a sampler. Its zero value reads the nearest pixel at
// whole coordinates, which must lie inside the image.
type SamplerSpec struct {
	// Normalized makes coordinates run from 0 to 1.
	Normalized bool
	Addressing Addressing
	// Linear interpolates between pixels.
	Linear bool
}

// Addressing says what a coordinate outside the image reads.
type Addressing uint32

// The addressing modes. The two that repeat need normalized coordinates.
const (
	AddressNone Addressing = iota
	AddressClampToEdge
	AddressClamp
	AddressRepeat
	AddressMirroredRepeat
)

const firstAddressing, filterNearest = 0x1130, 0x1140

// NewSampler returns a sampler to pass to kernels.
func (c *Context) NewSampler(spec SamplerSpec) (*Sampler, error) {
	id, err := c.create(clCreateSampler, flag(spec.Normalized, 1), firstAddressing+uintptr(spec.Addressing), filterNearest+flag(spec.Linear, 1))
	if err != nil {
		return nil, err
	}
	s := new(Sampler)
	s.initCollected(c, "sampler", id, clReleaseSampler.release)
	return s, nil
}

// Close releases the sampler once its commands are done with it.
func (s *Sampler) Close() error { return s.base().close() }
