package cl

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

// An object owns one of the driver's. Each call that passes that to the driver
// acquires the object first, and the driver's is released once the
// object is closed and has no user, so Close can never pull it from under a call.
type object struct {
	handle
	noun string
	ctx  *Context
	// state counts the users in steps of oneUser. It starts at zero, and isOpen
	// is set from init until close.
	state   atomic.Int64
	cleanup runtime.Cleanup
}

const isOpen, oneUser = 1, 2

// A handle is apart from its object so that it can outlive it, in a cleanup.
type handle struct {
	impl driver.Object
	// then, if not nil, follows the release.
	then func()
}

func (h handle) free() {
	h.impl.Release()
	if h.then != nil {
		h.then()
	}
}

func (o *object) init(ctx *Context, noun string, impl driver.Object, then func()) {
	o.handle, o.noun, o.ctx = handle{impl, then}, noun, ctx
	o.state.Store(isOpen)
}

// initCollected is init for an object that is also freed when it is collected.
func (o *object) initCollected(ctx *Context, noun string, impl driver.Object, then func()) {
	o.init(ctx, noun, impl, then)
	o.cleanup = runtime.AddCleanup(o, handle.free, o.handle)
}

// acquire adds a user, who must call release.
func (o *object) acquire() error {
	if o == nil || o.impl == nil {
		return refuse(ErrInvalidValue, "an OpenCL object is nil or was not made by its constructor")
	}
	for {
		state := o.state.Load()
		if state&isOpen == 0 {
			return fmt.Errorf("%s: %w", o.noun, ErrClosed)
		}
		if o.state.CompareAndSwap(state, state+oneUser) {
			return nil
		}
	}
}

// retain adds a user to an object that already has one, even if it is closed.
func (o *object) retain() { o.state.Add(oneUser) }

func (o *object) release() {
	if o.state.Add(-oneUser) == 0 {
		o.finalize()
	}
}

func (o *object) close() error {
	if o != nil && o.state.And(^isOpen) == isOpen {
		o.finalize()
	}
	return nil
}

func (o *object) finalize() {
	o.cleanup.Stop()
	o.free()
	runtime.KeepAlive(o) // Stop only works on an object that is still reachable.
}

// with runs f while the driver's object is safe to use.
func with[D driver.Object](o owner, f func(D) error) error {
	base := o.base()
	if err := base.acquire(); err != nil {
		return err
	}
	defer base.release()
	return f(base.impl.(D))
}

// An owner is any of the exported types that wrap an object.
type owner interface {
	// base returns nil for a nil receiver.
	base() *object
}

// objectOf returns the object that is the first field of *T, or nil if p is nil.
func objectOf[T any](p *T) *object { return (*object)(unsafe.Pointer(p)) }

func (c *Context) base() *object   { return objectOf(c) }
func (q *Queue) base() *object     { return objectOf(q) }
func (e *Event) base() *object     { return objectOf(e) }
func (p *Program) base() *object   { return objectOf(p) }
func (k *Kernel) base() *object    { return objectOf(k) }
func (b *Buffer[T]) base() *object { return objectOf(b) }
func (s *SVM[T]) base() *object    { return objectOf(s) }
func (p *Pipe[T]) base() *object   { return objectOf(p) }
func (m *Image) base() *object     { return objectOf(m) }
func (s *Sampler) base() *object   { return objectOf(s) }
