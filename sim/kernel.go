package sim

import (
	"bytes"
	"context"
	"fmt"
	"math/bits"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/machine"
)

type kernel struct {
	collected
	*machine.Kernel
	session *session
	// uniform says that the local size must divide the global size.
	uniform bool
}

func (k *kernel) Limits() (driver.KernelLimits, error) {
	return driver.KernelLimits{
		WorkGroupSize: machine.MaxGroupSize, PreferredMultiple: k.SubGroupSize,
		LocalMemory: k.LocalSize, PrivateMemory: k.PrivateSize,
	}, nil
}

func (k *kernel) prepare(c *driver.Launch) (work, error) {
	s := k.session
	l := machine.Launch{Dimensions: c.Dimensions, Output: s.output, Unchecked: s.unchecked}
	if err := k.setRange(&l, c); err != nil {
		return work{}, err
	}
	local := k.LocalSize
	for i, arg := range c.Args {
		converted, err := convert(&k.Parameters[i], arg)
		if err != nil {
			return work{}, &driver.ArgError{Index: i, Err: err}
		}
		l.Arguments, local = append(l.Arguments, converted), local+min(arg.Local, largestBuffer)
	}
	if local > localMemory {
		return work{}, driver.Refuse(driver.ErrOutOfResources, "a work-group needs %d bytes of local memory, and the simulator has %d", local, localMemory)
	}
	return work{func(ctx context.Context) error { return k.run(ctx, l) }, k.IsBrief(&l)}, nil
}

func (k *kernel) run(ctx context.Context, l machine.Launch) error {
	s := k.session
	if s.timeout > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeoutCause(ctx, s.timeout,
			fmt.Errorf("kernel '%s' was still running after %v, the limit in %s: %w", k.Name, s.timeout, TimeoutVariable, context.DeadlineExceeded))
		defer cancel()
	}
	l.Shared = s.sharedMemory()
	err := k.Run(ctx, l)
	if err != nil && s.onFailure != nil {
		s.onFailure(err)
	}
	return err
}

func (k *kernel) setRange(l *machine.Launch, c *driver.Launch) error {
	local := c.Local
	if local == [3]int{} {
		local = k.RequiredSize
	}
	items, groupSize := uint64(1), 1
	for i := range 3 {
		global := 1
		if i < c.Dimensions {
			global, l.Offset[i] = c.Global[i], uint64(c.Offset[i])
		} else if local[0] != 0 {
			local[i] = 1
		}
		l.Global[i], l.Local[i] = uint64(global), uint64(local[i])
		var excess uint64
		switch excess, items = bits.Mul64(items, uint64(global)); {
		case excess != 0:
			return driver.Refuse(driver.ErrInvalidGlobalWorkSize, "the work-items are too many to count")
		case local[0] == 0:
		case local[i] > machine.MaxGroupSize:
			return driver.ErrInvalidWorkItemSize
		case k.uniform && global%local[i] != 0:
			return driver.Refuse(driver.ErrInvalidWorkGroupSize, "the local size does not divide the global size")
		}
		groupSize *= local[i]
	}
	if groupSize > machine.MaxGroupSize || k.RequiredSize != [3]int{} && local != k.RequiredSize {
		return driver.ErrInvalidWorkGroupSize
	}
	return nil
}

// convert refuses an argument of the wrong kind, since a module's description may not be its own.
func convert(parameter *machine.Parameter, arg driver.Arg) (converted machine.Argument, _ error) {
	kind := machine.GlobalParameter
	switch object := arg.Object.(type) {
	case *buffer:
		converted.Buffer, converted.ReadOnly = object.Buffer, object.readOnly
	case *picture:
		kind, converted.Image = machine.ImageParameter, &object.Image
	case sampler:
		kind, converted.Sampler = machine.SamplerParameter, object.bits
	case nativePipe:
		kind, converted.Pipe = machine.PipeParameter, object.Pipe
	default:
		converted = machine.Argument{Value: bytes.Clone(arg.Value), LocalSize: arg.Local, Address: uint64(arg.Address)}
		if arg.Value != nil {
			kind = machine.ValueParameter
		} else if arg.Local > 0 {
			kind = machine.LocalParameter
		}
	}
	switch {
	case kind != parameter.Kind && (kind != machine.GlobalParameter || parameter.Kind != machine.ConstantParameter):
		return converted, driver.ErrInvalidArgValue
	case kind == machine.ValueParameter && len(arg.Value) != parameter.Size:
		return converted, driver.Refuse(driver.ErrInvalidArgSize, "want %d bytes, got %d", parameter.Size, len(arg.Value))
	}
	return converted, nil
}
