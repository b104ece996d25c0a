package cl

import "github.com/oclcc/oclcc/internal/driver/loader"

// Handle gives the benchmarks' C side the driver's object.
func Handle(o owner) uintptr {
	impl := o.base().impl
	if deferred, ok := impl.(*deferredKernel); ok {
		impl, _ = deferred.get() // the Go side has launched it
	}
	return loader.Handle(impl)
}

// SetLargestFill makes fills split at a size that a test can afford.
func SetLargestFill(c *Context, bytes int) { c.largestFill = bytes }
