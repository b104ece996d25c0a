// Command oclrun lists OpenCL devices, and runs kernels with no host code.
//
//	oclrun devices
//	oclrun run pipes.cl 'producer[256](0..256, p) consumer[256](out, p)'
//	oclrun cache
//
// docs/oclrun.md gives the launch syntax.
package main
