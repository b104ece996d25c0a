package cl

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
)

// A Kernel is a function of a program that a queue can launch.
type Kernel struct {
	object
	desc  *descriptor.Kernel
	pipes descriptor.PipeMode
	// opaque says that only the number of the parameters is known.
	opaque bool

	// mu makes one step of setting the arguments and enqueueing, since a
	// driver's kernel holds one set of arguments. It guards what follows.
	mu sync.Mutex
	// accepted is, for each parameter, the Go type that last passed its check.
	accepted []reflect.Type
	// scratch is where the driver reads a small argument from.
	scratch  [16]uint64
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
	defer guardSignals()()
	id, err := clCreateKernel.create(p.id, uintptr(unsafe.Pointer(cString(name))))
	if err != nil {
		return nil, fmt.Errorf("kernel %s: %w", name, err)
	}
	k := &Kernel{desc: desc, pipes: p.desc.Pipes, opaque: p.opaque, accepted: make([]reflect.Type, len(desc.Args))}
	k.initCollected(p.ctx, "kernel "+name, id, clReleaseKernel.release)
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

const (
	kernelWorkGroupSize     = 0x11B0
	kernelRequiredSize      = 0x11B1
	kernelLocalMemory       = 0x11B2
	kernelPreferredMultiple = 0x11B3
	kernelPrivateMemory     = 0x11B4
	kernelIndirectSVM       = 0x11B6
)

// Limits asks the driver for the kernel's limits.
func (k *Kernel) Limits() (l KernelLimits, err error) {
	err = k.base().with(func(id uintptr) (err error) {
		k.mu.Lock()
		defer k.mu.Unlock()
		get := func(name uintptr) (value int) {
			if err == nil {
				value, err = query[int](clGetKernelWorkGroupInfo, id, k.ctx.device.id, name)
			}
			return value
		}
		l = KernelLimits{get(kernelWorkGroupSize), get(kernelPreferredMultiple), get(kernelLocalMemory), get(kernelPrivateMemory)}
		return err
	})
	return l, err
}

// SetIndirect names the shared virtual memory that later launches reach through
// stored addresses rather than arguments. It replaces an earlier list.
func (k *Kernel) SetIndirect(memory ...Memory) error {
	return k.base().with(func(id uintptr) error {
		for _, m := range memory {
			if m == nil || !m.shared() {
				return refuse(ErrInvalidValue, "kernel %s: only shared virtual memory can be reached indirectly", k.desc.Name)
			}
		}
		k.mu.Lock()
		defer k.mu.Unlock()
		if len(memory) == 0 && len(k.indirect) > 0 {
			// Drivers from before the empty list was specified refuse it, and keep the old one.
			_ = clSetKernelExecInfo.call(id, kernelIndirectSVM, 0, 0)
		}
		k.indirect = slices.Clone(memory)
		return nil
	})
}

// Close releases the kernel once its launches are done.
func (k *Kernel) Close() error { return k.base().close() }

// Launch enqueues a kernel. The arguments are copied before it returns.
func (q *Queue) Launch(k *Kernel, r Range, args Args, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	id := c.use(k)
	if c.err != nil {
		return c.end()
	}
	c.check(r.fit(k.desc, &k.ctx.device.Limits))
	k.mu.Lock()
	k.setArgs(c, args)
	k.setIndirect(c)
	if c.err == nil {
		c.callUnlessEmpty(r.smallest(), clEnqueueNDRangeKernel, []uintptr{
			id, uintptr(r.global.n),
			flag(r.offset.n > 0, c.size(0, r.offset.values)),
			c.size(1, r.global.values),
			flag(r.local.n > 0, c.size(2, r.local.values)),
		})
		if c.err != nil {
			c.err = fmt.Errorf("kernel %s, global size %v, local size %v: %w", k.desc.Name, r.global, r.local, c.err)
		}
	}
	k.mu.Unlock()
	return c.end()
}

// Run is [Queue.Launch], and waits.
func (q *Queue) Run(k *Kernel, r Range, args Args, wait ...*Event) error {
	return await(q.Launch(k, r, args, wait...))
}

func (k *Kernel) setArgs(c *command, args Args) {
	if c.err == nil && len(args) != len(k.desc.Args) {
		c.err = refuse(ErrInvalidKernelArgs, "kernel %s takes %d arguments, not %d", k.signature(), len(k.desc.Args), len(args))
	}
	for i := 0; c.err == nil && i < len(args); i++ {
		if err := k.setArg(c, i, args[i]); err != nil {
			c.err = &ArgError{Kernel: k.desc.Name, Index: i, Name: k.desc.Args[i].Name, Err: err}
		}
	}
}

func (k *Kernel) signature() string {
	if k.opaque {
		return k.desc.Name
	}
	return k.desc.String()
}

func (k *Kernel) setIndirect(c *command) {
	if len(k.indirect) == 0 {
		return
	}
	list := make([]uintptr, len(k.indirect))
	for i, m := range k.indirect {
		list[i] = c.useUntilComplete(m)
	}
	if c.err == nil {
		c.err = clSetKernelExecInfo.call(k.id, kernelIndirectSVM, uintptr(len(list))*unsafe.Sizeof(list[0]), uintptr(unsafe.Pointer(&list[0])))
	}
}
