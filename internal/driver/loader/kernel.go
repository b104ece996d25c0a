package loader

import (
	"sync"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

const (
	kernelWorkGroupSize     = 0x11B0
	kernelRequiredSize      = 0x11B1
	kernelLocalMemory       = 0x11B2
	kernelPreferredMultiple = 0x11B3
	kernelPrivateMemory     = 0x11B4
	kernelIndirectSVM       = 0x11B6
)

type kernel struct {
	handle
	ctx *context
	// The driver keeps the program for as long as it has a kernel of it.
	program uintptr
	name    string

	// mu makes one step of setting the arguments and enqueueing, since a
	// driver's kernel holds one set of arguments. It guards what follows.
	mu sync.Mutex
	// objects are the arguments that the driver has, and that need not be set again.
	objects []driver.Object
	// hadAddress marks those that were last given shared memory.
	hadAddress []bool
	// word is where the driver reads a handle from, and args spares each call an allocation.
	word        uintptr
	args        [4]uintptr
	hasIndirect bool
}

func (p *program) NewKernel(name string) (driver.Kernel, error) {
	defer guardSignals()()
	id, err := clCreateKernel.create(p.id, uintptr(unsafe.Pointer(cString(name))))
	if err != nil {
		return nil, err
	}
	return &kernel{handle: handle{id: id}, ctx: p.ctx, program: p.id, name: name}, nil
}

func (k *kernel) Limits() (l driver.KernelLimits, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	get := func(name uintptr) (value int) {
		if err == nil {
			value, err = query[int](clGetKernelWorkGroupInfo, k.id, k.ctx.device.id, name)
		}
		return value
	}
	l.WorkGroupSize, l.PreferredMultiple = get(kernelWorkGroupSize), get(kernelPreferredMultiple)
	l.LocalMemory, l.PrivateMemory = get(kernelLocalMemory), get(kernelPrivateMemory)
	return l, err
}

func (k *kernel) Release() { k.releaseWith(clReleaseKernel) }

func (r *request) launch(l *driver.Launch) error {
	k := l.Kernel.(*kernel)
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.objects == nil {
		k.objects, k.hadAddress = make([]driver.Object, len(l.Args)), make([]bool, len(l.Args))
	}
	if k.ctx.device.isNVIDIA {
		if err := k.forgetAddresses(l.Args); err != nil {
			return err
		}
	}
	for i := range l.Args {
		arg := &l.Args[i]
		if arg.Object != nil && arg.Object == k.objects[i] {
			continue
		}
		k.objects[i] = nil
		if err := k.setArg(uintptr(i), arg); err != nil {
			return &driver.ArgError{Index: i, Err: err}
		}
		k.objects[i] = arg.Object
	}
	if err := k.setIndirect(l.Indirect); err != nil {
		return err
	}
	return r.call(clEnqueueNDRangeKernel, k.id, uintptr(l.Dimensions),
		flag(l.Offset != [3]int{}, sizes(&l.Offset)), sizes(&l.Global), flag(l.Local != [3]int{}, sizes(&l.Local)))
}

// forgetAddresses makes the driver's kernel anew if a parameter that had shared memory now gets something else.
// NVIDIA's driver would go on taking it for an address.
func (k *kernel) forgetAddresses(args []driver.Arg) error {
	for i := range args {
		if k.hadAddress[i] && args[i].Address == 0 {
			id, err := clCreateKernel.create(k.program, uintptr(unsafe.Pointer(cString(k.name))))
			if err != nil {
				return err
			}
			clReleaseKernel.release(k.id)
			k.id, k.hasIndirect = id, false
			clear(k.objects)
			clear(k.hadAddress)
			return k.forgetAddresses(args)
		}
		k.hadAddress[i] = args[i].Address != 0
	}
	return nil
}

func (k *kernel) setArg(index uintptr, arg *driver.Arg) error {
	size, place := unsafe.Sizeof(k.word), uintptr(unsafe.Pointer(&k.word))
	switch {
	case arg.Address != 0:
		return clSetKernelArgSVMPointer.call(k.id, index, arg.Address)
	case arg.Value != nil:
		size, place = uintptr(len(arg.Value)), address(arg.Value)
	case arg.Local != 0:
		size, place = uintptr(arg.Local), 0
	case arg.Object != nil:
		k.word = Handle(arg.Object)
	default:
		k.word = 0
	}
	k.args = [...]uintptr{k.id, index, size, place}
	return clSetKernelArg.call(k.args[:]...)
}

func (k *kernel) setIndirect(list []uintptr) error {
	had := k.hasIndirect
	if k.hasIndirect = len(list) > 0; k.hasIndirect {
		return clSetKernelExecInfo.call(k.id, kernelIndirectSVM, uintptr(len(list))*unsafe.Sizeof(list[0]), uintptr(unsafe.Pointer(&list[0])))
	}
	if had {
		// Drivers from before the empty list was specified refuse it, and keep the old one.
		_ = clSetKernelExecInfo.call(k.id, kernelIndirectSVM, 0, 0)
	}
	return nil
}
