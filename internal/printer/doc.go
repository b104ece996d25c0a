// Package printer writes a typed tree as OpenCL C, for drivers that take no SPIR-V.
//
// The tree must have been through rewrite.Supply. The printer then only spells it:
//
//   - An enumeration is written as its integer.
//   - A conversion is left out where C makes the same one by itself.
//   - A name changes only where it would clash, and that of a kernel never does.
//
// It is a stage of the compiler, and its API can change in any release.
package printer
