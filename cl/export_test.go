package cl

import "github.com/oclcc/oclcc/internal/driver/loader"

// Handle gives the benchmarks' C side the driver's object.
func Handle(o owner) uintptr { return loader.Handle(o.base().impl) }

// SetLargestFill makes fills split at a size that a test can afford.
func SetLargestFill(c *Context, bytes int) { c.largestFill = bytes }
