// Package driver is the interface between package cl and what runs its commands:
// the system's OpenCL drivers, through package loader, or the simulator.
//
// The caller checks arguments, ranges and that objects share a context. It
// releases each object once, and does not use it afterwards. An implementation
// lets any goroutine call any method, and keeps what an enqueued command uses,
// Go memory included, until the command has ended. Shared virtual memory is the
// exception: as in OpenCL, the caller keeps it.
//
// Numbers that stand for kinds, formats and modes are OpenCL's own. Sizes and
// offsets are in bytes, or in pixels for an image. An error matches a [Code] or
// [errors.ErrUnsupported].
package driver
