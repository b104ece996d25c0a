package cl

import "github.com/ebitengine/purego"

// Handle gives the benchmarks' C side the driver's object.
func Handle(o owner) uintptr { return o.base().id }

// SetLargestFill makes fills split at a size that a test can afford.
func SetLargestFill(c *Context, bytes uintptr) { c.largestFill = bytes }

// TrimCHeap has glibc give freed memory back to the system, where it can.
func TrimCHeap() {
	if libc, err := openLibrary("libc.so.6"); err == nil && findSymbol(libc, "malloc_trim") != 0 {
		purego.SyscallN(findSymbol(libc, "malloc_trim"), 0)
	}
}
