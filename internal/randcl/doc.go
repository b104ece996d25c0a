// Package randcl generates random OpenCL C kernels whose results the language
// defines, so that two compilers that disagree on one cannot both be right.
//
// A [Kernel] ranges over the language, and is compared with its plain module on the simulator. [Choices] is short, aims
// at drivers' vectorisers in many spellings, and comes with its results. [Waits] aims at the places where drivers for
// CPUs cut a kernel. docs/workarounds.md has the commands.
//
// Signed arithmetic cannot overflow, divisors are neither 0 nor -1, indices are
// reduced to their bounds, every variable is initialised, loops are counted, floats
// hold small integers, and only sequenced operands have side effects.
package randcl
