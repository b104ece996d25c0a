// Package machine executes SPIR-V kernels, and checks them as they run.
//
// At its first launch a kernel is compiled, with every call inlined, into blocks of instructions on scalars. A register
// has a lane for each work-item of a group, or one value while they all agree, and an instruction runs over all the
// active lanes before the next starts. Where lanes branch apart, the earliest block runs first, which brings them
// together again. Groups go to goroutines. Whatever depends on the order of groups waits for its turn, so results are
// those of running the groups one after another.
//
// A file for a family of instructions has both halves: the methods of compiler that translate them, and those of group
// that run them.
package machine
