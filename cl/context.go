package cl

import (
	"fmt"
	"os"
	"sync"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/driver"
)

// A Form is the shape in which the driver is given programs, which also decides
// what a pipe is.
type Form = device.Form

// The forms.
const (
	Auto     = device.Auto     // choose from what the device supports
	Native   = device.Native   // SPIR-V with the driver's pipes
	Software = device.Software // SPIR-V with pipes on plain buffers
	Source   = device.Source   // OpenCL C text with pipes on plain buffers
	Baseline = device.Baseline // Software, for a driver that lacks more than pipes
)

// A Context holds the programs, memory and queues of one device.
type Context struct {
	object
	device  *Device
	options driver.ContextOptions
	// forced says that the user chose the form.
	forced bool
	// largestFill is a field so that a test need not fill gigabytes.
	largestFill int

	mu   sync.Mutex
	form Form
	// settled says that the form can no longer change.
	settled bool

	packetPrograms packetPrograms
}

// A ContextOption changes what [NewContext] makes.
type ContextOption func(*Context)

// WithForm overrides the context's choice of form, and OCLCC_FORM.
func WithForm(form Form) ContextOption { return func(c *Context) { c.form = form } }

// WithoutChecks turns off some of the simulator's checks, by names such as "race"
// and "unset", or "all". Other devices have none, and ignore it.
func WithoutChecks(names ...string) ContextOption {
	return func(c *Context) { c.options.Unchecked = append(c.options.Unchecked, names...) }
}

// NewContext returns a context on a device, or on [DefaultDevice] if d is nil.
func NewContext(d *Device, options ...ContextOption) (_ *Context, err error) {
	if d == nil {
		if d, err = DefaultDevice(); err != nil {
			return nil, err
		}
	}
	if d.impl == nil {
		return nil, refuse(ErrInvalidDevice, "the device does not come from Devices")
	}
	c := &Context{device: d, largestFill: largestFill}
	for _, option := range options {
		option(c)
	}
	if err := c.chooseForm(); err != nil {
		return nil, err
	}
	impl, err := d.impl.NewContext(c.options)
	if err != nil {
		return nil, err
	}
	c.initCollected(c, "context", impl, nil)
	return c, nil
}

func (c *Context) chooseForm() (err error) {
	if c.form == Auto {
		if c.form, err = device.ParseForm(os.Getenv(device.FormVariable)); err != nil {
			return fmt.Errorf("%s: %w", device.FormVariable, err)
		}
	}
	c.forced = c.form != Auto
	if c.settled = c.forced; !c.forced {
		c.form = device.Choose(&c.device.Description)
	}
	if err := c.device.Check(c.form); err != nil {
		return fmt.Errorf("%w: %w", err, ErrUnsupported)
	}
	return nil
}

// Device returns the context's device.
func (c *Context) Device() *Device { return c.device }

// Form returns the form that the context loads from a [Bundle], never [Auto].
//
// Unless it was set by [WithForm] or OCLCC_FORM, it is the choice of
// [device.Choose], and gives way if the context's first use of pipes is a
// program that exists only with the other kind. From then on it is fixed.
func (c *Context) Form() Form {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.form
}

// FormFor returns the form in which the context loads a particular program. It
// is [Context.Form], unless that was not forced and the device is known to run
// this program correctly only as [Baseline].
func (c *Context) FormFor(m *descriptor.Module) Form {
	if c.forced {
		return c.Form()
	}
	return c.device.FormFor(c.Form(), m)
}

func pipesOf(form Form) descriptor.PipeMode {
	if form == Native {
		return descriptor.NativePipes
	}
	return descriptor.SoftwarePipes
}

// settlePipes fixes the kind of the context's pipes, as want if it is still
// free to, and returns the kind.
func (c *Context) settlePipes(want descriptor.PipeMode) descriptor.PipeMode {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.settled && want != descriptor.NoPipes && want != pipesOf(c.form) {
		c.form = Software
		if want == descriptor.NativePipes {
			c.form = Native
		}
	}
	c.settled = true
	return pipesOf(c.form)
}

// agree admits a program that uses the given kind of pipe.
func (c *Context) agree(pipes descriptor.PipeMode) error {
	if pipes == descriptor.NoPipes {
		return nil
	}
	if have := c.settlePipes(pipes); have != pipes {
		return fmt.Errorf("%w: the program has %s pipes and the context %s ones; compile it with --pipes=%[3]s, or make the context with the %[2]s form",
			ErrPipeMode, pipes, have)
	}
	return nil
}

// driver returns the driver's context to a user of c.
func (c *Context) driver() driver.Context { return c.impl.(driver.Context) }

// Close releases the context. What was made from it stays usable until closed.
func (c *Context) Close() error {
	if c != nil {
		c.packetPrograms.close()
	}
	return c.base().close()
}
