//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
)

// An object is what a handle stands for. It lives while the host has a reference
// to it, or another object or a command uses it.
type object struct {
	handle unsafe.Pointer
	// context is nil only for the stand-in that find returns for a bad handle.
	context *context
	// users counts the references too.
	references, users atomic.Int32

	// mu guards what can change, here and in the type that embeds this.
	mu sync.Mutex
	// farewells run when the object ends, from last to first.
	farewells []func()
}

// A kind is a pointer to a type that embeds an object.
type kind[T any] interface {
	*T
	base() *object
	// invalid returns the error for a handle that is not of this type.
	invalid() C.cl_int
}

func (o *object) base() *object { return o }

// objects finds each by its handle.
var objects sync.Map

// publish ends a call that makes an object, which then uses its context and the others.
func publish[T any, K kind[T]](c *call, made K, ctx *context, status *C.cl_int, uses ...*object) unsafe.Pointer {
	if capi.Set(status, c.code); !c.ok() {
		return nil
	}
	o := made.base()
	o.handle, o.context = C.newHandle(), ctx
	o.references.Store(1)
	o.users.Store(1)
	if o != &ctx.object {
		uses = append(uses, &ctx.object)
	}
	o.farewells = slices.Insert(o.farewells, 0, hold(uses...))
	objects.Store(o.handle, made)
	return o.handle
}

// find returns a handle's object. For a bad one it fails the call, and returns an
// empty object on which the checks that follow are harmless.
func find[T any, K kind[T], H any](c *call, handle *H) K {
	if found, ok := objects.Load(unsafe.Pointer(handle)); ok {
		if o, ok := found.(K); ok {
			return o
		}
	}
	empty := K(new(T))
	c.refuse(true, empty.invalid())
	return empty
}

// hold keeps objects alive until the function that it returns is called.
func hold(all ...*object) (letGo func()) {
	for _, o := range all {
		o.users.Add(1)
	}
	return func() {
		for _, o := range all {
			o.drop()
		}
	}
}

func (o *object) drop() {
	if o.users.Add(-1) != 0 {
		return
	}
	objects.Delete(o.handle)
	for _, farewell := range slices.Backward(o.farewells) {
		farewell()
	}
	C.free(o.handle)
}

func retain[T any, K kind[T], H any](handle *H) C.cl_int {
	var c call
	if o := find[T, K](&c, handle).base(); c.ok() {
		o.users.Add(1)
		o.references.Add(1)
	}
	return c.code
}

func release[T any, K kind[T], H any](handle *H) C.cl_int {
	var c call
	found := find[T, K](&c, handle)
	if !c.ok() {
		return c.code
	}
	o := found.base()
	if o.references.Add(-1) < 0 {
		// One release too many must not take the object from its other users.
		o.references.Add(1)
		return found.invalid()
	}
	o.drop()
	return C.CL_SUCCESS
}

// onEnd registers one of the host's destructor callbacks.
func onEnd[T any, K kind[T], H any](handle *H, function, data unsafe.Pointer) C.cl_int {
	var c call
	o := find[T, K](&c, handle).base()
	if c.refuse(function == nil, C.CL_INVALID_VALUE); c.ok() {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.farewells = append(o.farewells, func() { C.callWithHandle(function, o.handle, data) })
	}
	return c.code
}

func (o *object) referenceCount() []byte { return word(int(o.references.Load())) }
func (o *object) asAnswer() []byte       { return capi.Values(o.handle) }
