//go:build linux && cgo

// The layer is an OpenCL loader layer that gives unchanged hosts oclcc as their
// compiler, and pipes on devices that have none. docs/layer.md is its manual.
//
//	go build -buildmode=c-shared -o liboclcc_layer.so ./layer
//
// A host's cl_program is the driver's own program made from its source, but that
// one is never built. The layer builds a second program from what oclcc makes,
// and sends the host's later calls there. Kernels, pipes and every other handle
// are the driver's, so the calls that the layer does not take pass straight through.
package main

func main() {}
