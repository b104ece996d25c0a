package cl

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/driver"
)

// A Kernel is a function of a program that a queue can launch.
type Kernel struct {
	object
	desc  *descriptor.Kernel
	pipes descriptor.PipeMode
	// opaque says that only the number of the parameters is known.
	opaque bool

	// mu guards what follows.
	mu sync.Mutex
	// accepted is, for each parameter, the Go type that last passed its check.
	accepted []reflect.Type
	indirect []Memory
}

// Kernel returns a new instance of the named kernel.
func (p *Program) Kernel(name string) (*Kernel, error) {
	if err := p.base().acquire(); err != nil {
		return nil, err
	}
	defer p.release()
	desc := p.desc.Kernel(name)
	if desc == nil {
		return nil, refuse(ErrInvalidKernelName, "the program has no kernel %q; it has %s", name, strings.Join(p.KernelNames(), ", "))
	}
	k := &Kernel{desc: desc, pipes: p.desc.Pipes, opaque: p.opaque, accepted: make([]reflect.Type, len(desc.Args))}
	k.initCollected(p.ctx, "kernel "+name, p.impl.(*parts).newKernel(name), nil)
	return k, nil
}

// Descriptor returns the kernel's parameters and attributes, which must not be changed.
func (k *Kernel) Descriptor() *descriptor.Kernel { return k.desc }

// KernelLimits are what a kernel needs and allows on its device.
type KernelLimits struct {
	// WorkGroupSize is the largest, and PreferredMultiple what a fast one is a multiple of.
	WorkGroupSize, PreferredMultiple int
	// LocalMemory and PrivateMemory are the bytes in use.
	LocalMemory, PrivateMemory int
}

// Limits asks the driver for the kernel's limits, which builds it.
func (k *Kernel) Limits() (l KernelLimits, err error) {
	err = with(k, func(deferred *deferredKernel) error {
		impl, err := deferred.get()
		if err != nil {
			return err
		}
		limits, err := impl.Limits()
		l = KernelLimits(limits)
		return err
	})
	return l, err
}

// SetIndirect names the shared virtual memory that later launches reach through
// stored addresses rather than arguments. It replaces an earlier list.
func (k *Kernel) SetIndirect(memory ...Memory) error {
	return with(k, func(*deferredKernel) error {
		for _, m := range memory {
			if m == nil || !m.shared() {
				return refuse(ErrInvalidValue, "kernel %s: only shared virtual memory can be reached indirectly", k.desc.Name)
			}
		}
		k.mu.Lock()
		defer k.mu.Unlock()
		k.indirect = slices.Clone(memory)
		return nil
	})
}

// Close releases the kernel once its launches are done.
func (k *Kernel) Close() error { return k.base().close() }

// Launch enqueues a kernel. The arguments are copied before it returns.
func (q *Queue) Launch(k *Kernel, r Range, args Args, wait ...*Event) (*Event, error) {
	return q.begin(wait).launchKernel(k, r, args)
}

// Run is [Queue.Launch], and waits.
func (q *Queue) Run(k *Kernel, r Range, args Args, wait ...*Event) error {
	_, err := q.begin(wait).block().launchKernel(k, r, args)
	return err
}

func (c *command) launchKernel(k *Kernel, r Range, args Args) (*Event, error) {
	l := &c.launch
	deferred := use[*deferredKernel](c, k)
	if c.err != nil {
		return c.end()
	}
	c.check(r.fit(k.desc, &k.ctx.device.Limits))
	l.Dimensions, l.Offset, l.Global, l.Local = r.global.n, r.offset.values, r.global.values, r.local.values
	if k.addArgs(c, args); c.err != nil {
		return c.end()
	}
	if l.Kernel, c.err = deferred.get(); c.err != nil {
		return c.end()
	}
	c.send(unlessEmpty(r.smallest(), l))
	if refused, ok := errors.AsType[*driver.ArgError](c.err); ok {
		c.err = k.argError(refused.Index, refused.Err)
	} else if code, ok := errors.AsType[Code](c.err); ok && code <= ErrInvalidValue {
		c.err = fmt.Errorf("kernel %s, global size %v, local size %v: %w", k.desc.Name, r.global, r.local, c.err)
	} else if c.err != nil && !c.blocking {
		c.err = fmt.Errorf("kernel %s: %w", k.desc.Name, c.err)
	}
	return c.end()
}

func (k *Kernel) addArgs(c *command, args Args) {
	if c.err == nil && len(args) != len(k.desc.Args) {
		c.err = refuse(ErrInvalidKernelArgs, "kernel %s takes %d arguments, not %d", k.signature(), len(k.desc.Args), len(args))
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	for i := 0; c.err == nil && i < len(args); i++ {
		arg, err := k.convertArg(c, i, args[i])
		if err != nil {
			c.err = k.argError(i, err)
		}
		c.launch.Args = append(c.launch.Args, arg)
	}
	for _, m := range k.indirect {
		c.launch.Indirect = append(c.launch.Indirect, addressOf(c.useShared(m)))
	}
}

func (k *Kernel) argError(i int, err error) error {
	return &ArgError{Kernel: k.desc.Name, Index: i, Name: k.desc.Args[i].Name, Err: err}
}

func (k *Kernel) signature() string {
	if k.opaque {
		return k.desc.Name
	}
	return k.desc.String()
}
