//go:build linux && cgo

// The layer is an OpenCL loader layer that gives unchanged hosts oclcc as their
// compiler, and pipes on devices that have none. docs/layer.md is its manual.
//
//	go build -buildmode=c-shared -o liboclcc_layer.so ./layer
//
// A host's cl_program is the driver's own program made from its source, which is
// built only if oclcc cannot compile it. Otherwise package builds hands the driver
// parts of what oclcc makes, as they are needed. Until then there is no driver's
// kernel, so a host's cl_kernel is a stand-in of the layer's, and every call that
// takes one goes through standin.c or extension.c. All other handles are the driver's.
package main

func main() {}
