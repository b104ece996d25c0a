// Package capi holds what the layer and the simulator's driver both need to
// serve OpenCL's C API: its arrays, and the answers to its queries. It has no cgo,
// so the simulator's device describes itself with it too.
package capi
