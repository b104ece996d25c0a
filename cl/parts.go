package cl

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/oclcc/oclcc/internal/builds"
	"github.com/oclcc/oclcc/internal/driver"
)

type driverParts = builds.Program[driver.Program]

// open prepares a module or portable source, to be built as its kernels are needed.
func (c *Context) open(code []byte, form Form, options string) (*driverParts, error) {
	// The simulator has no faults to work round, and no build to wait for.
	if c.device.IsSimulator() && form != Source {
		return atOnce(c.driver().NewProgramFromIL, code, options)
	}
	return builds.Open[driver.Program](c.driver(), builds.Input{Device: &c.device.Description, Code: code, Form: form, Options: options})
}

// atOnce has the driver build code whole, and as it is.
func atOnce[Code any](create func(Code) (driver.Program, error), code Code, options string) (*driverParts, error) {
	whole, err := builds.Now(create, code, options)
	if err != nil {
		return nil, err
	}
	return builds.Of(whole), nil
}

func asBuildError(err error) error {
	if refused, ok := errors.AsType[*builds.Error](err); ok {
		return &BuildError{Err: refused.Err, Log: refused.Log}
	}
	return err
}

// parts are the driver's half of a program. They last until it and its kernels
// are all released, and keep the context for the builds that are still to come.
type parts struct {
	*driverParts
	ctx   *Context
	users atomic.Int64
}

func newParts(c *Context, opened *driverParts) *parts {
	c.retain()
	p := &parts{driverParts: opened, ctx: c}
	p.users.Store(1)
	return p
}

func (p *parts) Release() {
	if p.users.Add(-1) == 0 {
		p.driverParts.Release()
		p.ctx.release()
	}
}

// A deferredKernel is the driver's half of a kernel, which is made when get is first called.
type deferredKernel struct {
	parts *parts
	get   func() (driver.Kernel, error)
	made  driver.Kernel
}

func (p *parts) newKernel(name string) *deferredKernel {
	p.users.Add(1)
	k := &deferredKernel{parts: p}
	k.get = sync.OnceValues(func() (driver.Kernel, error) {
		home, err := p.For(name)
		if err == nil {
			k.made, err = home.NewKernel(name)
		}
		if err != nil {
			return nil, fmt.Errorf("kernel %s: %w", name, asBuildError(err))
		}
		return k.made, nil
	})
	return k
}

func (k *deferredKernel) Release() {
	if k.made != nil {
		k.made.Release()
	}
	k.parts.Release()
}
