//go:build linux && cgo

// Command icd is the simulator as a driver for OpenCL's loader, so that hosts in
// any language can be checked unchanged:
//
//	go build -buildmode=c-shared -o liboclcc_sim.so ./sim/icd
//	OCL_ICD_VENDORS=$PWD/liboclcc_sim.so ./host
//
// It gives the C API's handles, reference counts, queries and error codes to the
// objects of the driver interface. A fault goes to standard error, and fails its command.
//
// It is built on Linux, with cgo and the OpenCL headers.
package main

func main() {}
