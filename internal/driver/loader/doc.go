// Package loader implements the driver interface on the system's OpenCL loader,
// which it opens at run time, without cgo.
package loader
