package cl

// Handle gives the benchmarks' C side the driver's object.
func Handle(o owner) uintptr { return o.base().id }
