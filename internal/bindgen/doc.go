// Package bindgen writes typed Go bindings for an OpenCL C program. It is what
// `oclcc gen` runs.
//
// [Generate] gives a Go file and the forms of the program that the file embeds.
// The file has a launch method for each kernel, and a type with the device's
// layout for each struct, union and enum that a kernel takes. It imports only
// package cl and the standard library.
//
// The text is written as gofmt would leave it, since linking go/format would
// add work to every start of the compiler.
//
// Generated code keeps working with later releases. This package's own API can
// change in any release.
package bindgen
