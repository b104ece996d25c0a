// Package oclcc compiles OpenCL C to SPIR-V, in pure Go.
//
// [Compile] takes source in memory and [CompileFS] takes files, such as those
// of an [embed.FS]. Each gives a [Program]: the module to hand to
// clCreateProgramWithIL, a description of its kernels, and any warnings. A
// program with mistakes gives an [*Error] that holds them as values.
//
// The functions keep no state, so any number of goroutines may call them, and
// the same input always gives the same bytes. They read only from the file
// system that they are given.
//
// Package cl runs a module on a device, and package jit does both in one call.
package oclcc
