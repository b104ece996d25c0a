// Package cl runs OpenCL kernels from Go, without cgo.
//
// It finds the system's OpenCL loader at run time. A [Context] on a [Device]
// owns programs, memory and queues. Every command takes the events to wait for
// as its last arguments and returns an [Event]; Read, Write and Map also have
// forms that block.
//
// # Programs and pipes
//
// [Context.Load] takes a [Bundle], which holds a program as SPIR-V with native
// pipes, as SPIR-V with software pipes and as portable source, and builds the
// one that suits the device. [NewPipe] makes the matching kind of pipe, whose
// packets the host can count, write and read. This package does not contain the
// compiler: `oclcc gen` writes bundles ahead of time, and package jit compiles
// at run time. Package cltest gives tests a context on any machine.
//
// # Safety
//
// Every type may be used from many goroutines. Arguments are checked against
// the kernel's parameters, and modules against the device, before the driver
// sees them. Go memory stays pinned while a transfer uses it.
//
// Close may be called at any time and more than once: commands already enqueued
// finish, and later use returns [ErrClosed]. What is not closed is released
// when it is collected, but the collector cannot see how much device memory
// that is, so close large objects. The slices of a [Mapping] and of an [SVM]
// are the driver's memory, and must not be touched after Unmap or Close.
//
// Errors match a [Code] or one of the Err variables under [errors.Is].
package cl
