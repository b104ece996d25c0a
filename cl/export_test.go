package cl

// Handle gives the benchmarks' C side the driver's object.
func Handle(o owner) uintptr { return o.base().id }

// SetLargestFill makes fills split at a size that a test can afford.
func SetLargestFill(c *Context, bytes uintptr) { c.largestFill = bytes }
