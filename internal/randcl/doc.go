// Package randcl generates random OpenCL C kernels whose results the language
// defines, so that two compilers that disagree on one cannot both be right.
//
// Its test compares oclcc with the device's own compiler. For a longer run:
//
//	go test ./internal/randcl -timeout 0 -kernels 5000
//
// A second kind, [Choices], comes with its results, and -choices sets their number.
//
// Signed arithmetic cannot overflow, divisors are neither 0 nor -1, indices are
// reduced to their bounds, every variable is initialised, loops are counted, floats
// hold small integers, and only sequenced operands have side effects.
package randcl
