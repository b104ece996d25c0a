// Package conformance has only tests. They compile each .cl file below testdata/run, validate the module, and run its
// kernels on the device under test:
//
//	#include "../check.h"
//
//	TEST(shifts_wrap) { CHECK(one << (32 + one) == 2); }
//
// A kernel fails at each line whose CHECK is false, or if it runs none. A helper that has the parameter
// `global int *report` can CHECK too. Kernels run in the order of the file; one without that parameter is only compiled.
//
// Comments at the start of a line steer the run:
//
//	// options: -cl-std=CL1.2 -DN=4   one build for each such line; without any, one with the defaults
//	// needs: cl_khr_fp16 images      extensions, feature macros, or images, pipes, generic, sub-groups, driver and simulator; else skipped
//	// forms: spirv software source   which outputs to run: by default spirv, baseline and source (--emit=opencl-c).
//	                                  own is source for the device at hand, and warps NVIDIA's on the simulator.
//	                                  converted is a module with native pipes that have been made software ones.
//	// wrong on rusticl: a reason     skipped on that platform, whose own compiler fails too; "rusticl as source" for one form
//	// driver: -cl-std=CL1.2          the options with which the driver builds a module
//	// range: 64x2 16x1               the global and local size of the kernels below it; at first 1 and 1
//
// TEST(name, parameters...) may ask for more arguments. Those of one name are shared by a build's kernels.
//
//	global or constant pointer   4096 bytes, in which uint number i holds i; null if its name ends in "null"
//	local pointer                4096 bytes
//	number, vector or struct     the bytes 1, 2, 3 and so on
//	pipe                         room for 256 packets
//	sampler                      unnormalised, nearest, clamped to the edge
//	image                        4 pixels each way, RGBA, in which channel number i holds i. The channels are
//	                             floats, or ints or uints if the parameter's name ends in _i or _ui.
//
// To tell a driver's fault from the compiler's, run a file with -forms=driver, which uses the driver's own compiler.
package conformance
