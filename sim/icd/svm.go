//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"runtime"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

// A sharedMemory is pinned for as long as the host has its address.
type sharedMemory struct {
	driver.Shared
	pinner runtime.Pinner
}

func (s *sharedMemory) free() {
	s.pinner.Unpin()
	s.Release()
}

func (ctx *context) freeAllShared() {
	for _, s := range ctx.shared {
		s.free()
	}
}

func (ctx *context) freeShared(address unsafe.Pointer) {
	ctx.mu.Lock()
	defer ctx.mu.Unlock()
	if s := ctx.shared[uintptr(address)]; s != nil {
		delete(ctx.shared, uintptr(address))
		s.free()
	}
}

// roomAt returns the bytes from an address to the end of its allocation, or 0 if it is in none.
func (ctx *context) roomAt(address unsafe.Pointer) int {
	ctx.mu.Lock()
	defer ctx.mu.Unlock()
	for start, s := range ctx.shared {
		if offset := uintptr(address) - start; offset < uintptr(len(s.Bytes())) {
			return len(s.Bytes()) - int(offset)
		}
	}
	return 0
}

// shared views memory that a command uses. What is not the simulator's is the host's.
func (c *command) shared(address unsafe.Pointer, size C.size_t) []byte {
	if c.ok() {
		room := c.queue.context.roomAt(address)
		c.refuse(room > 0 && number(size) > room, C.CL_INVALID_VALUE)
	}
	return c.hostBytes(address, number(size))
}

//export goSVMAlloc
func goSVMAlloc(handle C.cl_context, flags C.cl_svm_mem_flags, size C.size_t, alignment C.uint) unsafe.Pointer {
	const fine, atomics = C.CL_MEM_SVM_FINE_GRAIN_BUFFER, C.CL_MEM_SVM_ATOMICS
	var c call
	ctx := find[context](&c, handle)
	if !c.ok() || flags&^(kernelAccess|fine|atomics) != 0 || several(flags&kernelAccess) || flags&(fine|atomics) == atomics || alignment&(alignment-1) != 0 {
		return nil
	}
	impl, err := ctx.impl.NewShared(driver.MemoryFlags(flags), number(size), int(alignment))
	if err != nil {
		return nil
	}
	s, address := &sharedMemory{Shared: impl}, unsafe.Pointer(&impl.Bytes()[0])
	s.pinner.Pin(address)
	ctx.mu.Lock()
	defer ctx.mu.Unlock()
	ctx.shared[uintptr(address)] = s
	return address
}

//export goSVMFree
func goSVMFree(handle C.cl_context, address unsafe.Pointer) {
	find[context](new(call), handle).freeShared(address)
}

//export goEnqueueSVMFree
func goEnqueueSVMFree(q C.cl_command_queue, addressCount C.cl_uint, first *unsafe.Pointer, function, data unsafe.Pointer, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_SVM_FREE, count, wait, made)
	addresses, agree := capi.List(first, addressCount)
	c.refuse(!agree, C.CL_INVALID_VALUE)
	c.use(&c.queue.object)
	return c.enqueue(&driver.Call{Function: func() {
		if function != nil {
			C.callToFree(function, q, addressCount, unsafe.SliceData(addresses), data)
			return
		}
		for _, address := range addresses {
			c.queue.context.freeShared(address)
		}
	}})
}

//export goEnqueueSVMMemcpy
func goEnqueueSVMMemcpy(q C.cl_command_queue, blocking C.cl_bool, to, from unsafe.Pointer, size C.size_t, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_SVM_MEMCPY, count, wait, made).blockIf(blocking)
	return c.unlessEmpty(size, &driver.CopyShared{From: c.shared(from, size), To: c.shared(to, size)})
}

//export goEnqueueSVMMemFill
func goEnqueueSVMMemFill(q C.cl_command_queue, to, pattern unsafe.Pointer, patternSize, size C.size_t, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_SVM_MEMFILL, count, wait, made)
	return c.unlessEmpty(size, &driver.FillShared{To: c.shared(to, size), Pattern: c.pattern(pattern, patternSize, C.size_t(uintptr(to)), size)})
}

// The simulator's shared memory is the host's, so there is nothing to map or to move.

//export goEnqueueSVMMap
func goEnqueueSVMMap(q C.cl_command_queue, blocking C.cl_bool, flags C.cl_map_flags, address unsafe.Pointer, size C.size_t, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_SVM_MAP, count, wait, made).blockIf(blocking)
	c.checkMapFlags(flags)
	c.refuse(len(c.shared(address, size)) == 0, C.CL_INVALID_VALUE)
	return c.nothing()
}

//export goEnqueueSVMUnmap
func goEnqueueSVMUnmap(q C.cl_command_queue, address unsafe.Pointer, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	c := begin(q, C.CL_COMMAND_SVM_UNMAP, count, wait, made)
	c.refuse(address == nil, C.CL_INVALID_VALUE)
	return c.nothing()
}

//export goEnqueueSVMMigrateMem
func goEnqueueSVMMigrateMem(q C.cl_command_queue, addressCount C.cl_uint, first *unsafe.Pointer, firstSize *C.size_t, flags C.cl_mem_migration_flags,
	count C.cl_uint, wait, made *C.cl_event,
) C.cl_int {
	c := begin(q, C.CL_COMMAND_SVM_MIGRATE_MEM, count, wait, made)
	given, _ := capi.List(firstSize, addressCount)
	for i, address := range list(&c.call, first, addressCount) {
		c.refuse(address == nil || c.ok() && given != nil && number(given[i]) > c.queue.context.roomAt(address), C.CL_INVALID_VALUE)
	}
	c.checkMigration(flags)
	return c.nothing()
}
