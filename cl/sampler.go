package cl

import "github.com/oclcc/oclcc/internal/driver"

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
	AddressNone           = Addressing(driver.AddressNone)
	AddressClampToEdge    = Addressing(driver.AddressClampToEdge)
	AddressClamp          = Addressing(driver.AddressClamp)
	AddressRepeat         = Addressing(driver.AddressRepeat)
	AddressMirroredRepeat = Addressing(driver.AddressMirroredRepeat)
)

// NewSampler returns a sampler to pass to kernels.
func (c *Context) NewSampler(spec SamplerSpec) (*Sampler, error) {
	if err := c.base().acquire(); err != nil {
		return nil, err
	}
	defer c.release()
	impl, err := c.driver().NewSampler(driver.SamplerSpec{Normalized: spec.Normalized, Linear: spec.Linear, Addressing: driver.Addressing(spec.Addressing)})
	if err != nil {
		return nil, err
	}
	s := new(Sampler)
	s.initCollected(c, "sampler", impl, nil)
	return s, nil
}

// Close releases the sampler once its commands are done with it.
func (s *Sampler) Close() error { return s.base().close() }
