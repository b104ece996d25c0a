// Package machine executes SPIR-V kernels, and checks them as they run.
package machine
