//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/capi"
)

// A kernel is what lies behind a stand-in. It keeps the host's program alive, as the driver's kernel would.
type kernel struct {
	*descriptor.Kernel
	standIn    C.cl_kernel
	program    *program
	references atomic.Int64

	mutex sync.Mutex
	// instances has one for each device that the program is built for.
	instances []*instance
	// isReady says that the stand-in leads straight to the only instance.
	isReady bool
}

// An instance is a kernel on one device.
type instance struct {
	*executable
	// handle is the driver's kernel, or nil until that is needed. isOriginal says that the driver compiled its source.
	handle     C.cl_kernel
	isOriginal bool
	// held has the arguments that the driver's kernel has not been given, by index.
	held map[int]argument
}

var kernels registry[C.cl_kernel, kernel]

// newKernel makes a kernel of p, whose mutex is held.
func (p *program) newKernel(name string) (*kernel, C.cl_int) {
	k := &kernel{program: p}
	for i, e := range executablesOf(p.builds) {
		switch described := e.description.Kernel(name); {
		case i == 0:
			k.Kernel = described
		case (described == nil) != (k.Kernel == nil), described != nil && len(described.Args) != len(k.Args):
			return nil, C.CL_INVALID_KERNEL_DEFINITION
		}
		k.instances = append(k.instances, &instance{executable: e, held: map[int]argument{}})
	}
	switch {
	case k.instances == nil || p.building:
		return nil, C.CL_INVALID_PROGRAM_EXECUTABLE
	case k.Kernel == nil:
		return nil, C.CL_INVALID_KERNEL_NAME
	}
	return k, C.CL_SUCCESS
}

// publish gives the host its handle. The program's mutex is held.
func (k *kernel) publish() C.cl_kernel {
	k.standIn = C.newStandIn()
	k.references.Store(1)
	k.program.kernels++
	goRetainProgram(k.program.handle)
	kernels.put(k.standIn, k)
	return k.standIn
}

//export goCreateKernel
func goCreateKernel(handle C.cl_program, name *C.char, status *C.cl_int) C.cl_kernel {
	p := ownProgram(handle)
	if p == nil {
		return C.nextCreateKernel(handle, name, status)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	k, result := p.newKernel(C.GoString(name))
	if name == nil && result == C.CL_INVALID_KERNEL_NAME {
		result = C.CL_INVALID_VALUE
	}
	if capi.Set(status, result); k == nil {
		return nil
	}
	return k.publish()
}

//export goCreateKernelsInProgram
func goCreateKernelsInProgram(handle C.cl_program, room C.cl_uint, made *C.cl_kernel, count *C.cl_uint) C.cl_int {
	p := ownProgram(handle)
	if p == nil {
		return C.nextCreateKernelsInProgram(handle, room, made, count)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	built := executablesOf(p.builds)
	if built == nil || p.building {
		return C.CL_INVALID_PROGRAM_EXECUTABLE
	}
	var all []*kernel
	for _, name := range built[0].description.KernelNames() {
		// One that differs between devices is left out.
		if k, _ := p.newKernel(name); k != nil {
			all = append(all, k)
		}
	}
	if made != nil && int(room) < len(all) {
		return C.CL_INVALID_VALUE
	}
	for i := 0; made != nil && i < len(all); i++ {
		unsafe.Slice(made, len(all))[i] = all[i].publish()
	}
	capi.Set(count, C.cl_uint(len(all)))
	return C.CL_SUCCESS
}

//export goCloneKernel
func goCloneKernel(handle C.cl_kernel, status *C.cl_int) C.cl_kernel {
	k := kernels.get(handle)
	clone := &kernel{Kernel: k.Kernel, program: k.program}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for _, in := range k.instances {
		copied := *in
		if copied.held = maps.Clone(in.held); in.handle != nil {
			if copied.handle = C.nextCloneKernel(in.handle, status); copied.handle == nil {
				clone.releaseInstances()
				return nil
			}
		}
		clone.instances = append(clone.instances, &copied)
	}
	capi.Set(status, C.CL_SUCCESS)
	k.program.mutex.Lock()
	defer k.program.mutex.Unlock()
	return clone.publish()
}

//export goRetainKernel
func goRetainKernel(handle C.cl_kernel) C.cl_int {
	kernels.get(handle).references.Add(1)
	return C.CL_SUCCESS
}

//export goReleaseKernel
func goReleaseKernel(handle C.cl_kernel) C.cl_int {
	k := kernels.get(handle)
	if k.references.Add(-1) > 0 {
		return C.CL_SUCCESS
	}
	kernels.remove(handle)
	C.freeStandIn(handle)
	k.releaseInstances()
	k.program.mutex.Lock()
	k.program.kernels--
	k.program.mutex.Unlock()
	return goReleaseProgram(k.program.handle)
}

func (k *kernel) releaseInstances() {
	for _, in := range k.instances {
		if in.handle != nil {
			C.nextReleaseKernel(in.handle)
		}
	}
}

// on returns the instance for a device. If there is none it returns another, for the driver to refuse.
func (k *kernel) on(d C.cl_device_id) *instance {
	devices := make([]C.cl_device_id, len(k.instances))
	for i, in := range k.instances {
		devices[i] = in.device
	}
	return k.instances[max(among(devices, d), 0)]
}

// create makes the driver's kernel if there is none yet, which may take a build.
func (in *instance) create(name string) (status C.cl_int) {
	if in.handle != nil {
		return C.CL_SUCCESS
	}
	var home driverProgram
	in.awayFromCallbacks(func() { home, in.isOriginal = in.orOriginal(in.parts.For(name)) })
	if home.handle == nil {
		return C.CL_INVALID_PROGRAM_EXECUTABLE
	}
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	in.handle = C.nextCreateKernel(home.handle, text, &status)
	return status
}

// awayFromCallbacks runs a build for a caller that may be an event's callback, or have a small stack. Intel's runtime
// loses commands if it builds on a callback's thread, so this goroutine waits for another, which cannot have that thread.
func (in *instance) awayFromCallbacks(build func()) {
	// PoCL's first build takes 250 MB, which glibc gives to any thread but the main one a page at a time.
	if describe(in.device).IsPoCL() && syscall.Gettid() == syscall.Getpid() {
		build()
		return
	}
	var elsewhere sync.WaitGroup
	elsewhere.Go(build)
	elsewhere.Wait()
}

// goResolve replaces a stand-in with the driver's kernel for a launch.
//
//export goResolve
func goResolve(handle *C.cl_kernel, queue C.cl_command_queue) C.cl_int {
	k := kernels.get(*handle)
	k.mutex.Lock()
	defer k.mutex.Unlock()
	in := k.instances[0]
	if len(k.instances) > 1 {
		in = k.on(askOne[C.cl_device_id](func(q query) C.cl_int {
			return C.nextGetCommandQueueInfo(queue, C.CL_QUEUE_DEVICE, q.size, q.value, q.needed)
		}))
	}
	if status := in.create(k.Name); status != C.CL_SUCCESS {
		return status
	}
	if !in.give(func(argument) bool { return true }) {
		return C.CL_INVALID_KERNEL_ARGS
	}
	if k.isReady = len(k.instances) == 1; k.isReady {
		C.makeReady(k.standIn, in.handle, C.bool(slices.ContainsFunc(k.Args, in.isSoftwarePipe)))
	}
	*handle = in.handle
	return C.CL_SUCCESS
}
