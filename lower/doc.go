// Package lower turns a linked, typed program into a SPIR-V module, in one pass over each reachable function.
//
// A scalar, vector, pointer or handle whose address is not taken is an SSA value (ssa.go). Everything else is a
// place in memory (place.go). Aggregates are never values: they are copied from place to place, which keeps their
// padding and spares drivers huge loads. A bool is a SPIR-V bool as a value, and a byte in memory.
//
// There is no optimiser, since drivers run their own. Code that cannot be reached is left out, so that a module asks
// only for the capabilities that it uses.
//
// It knows no driver. The module is the plain one, and package quirks adds what a driver needs.
//
// It is a stage of the compiler, and its API can change in any release.
package lower
