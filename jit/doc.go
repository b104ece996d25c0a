// Package jit goes from OpenCL C source to a runnable program in one call.
//
// It compiles with oclcc, in this process, for the device of a [cl.Context]:
// with that device's features and macros, and in the context's form. Importing
// it links the compiler, which package cl alone does not.
package jit
