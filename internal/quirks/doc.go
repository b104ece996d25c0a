// Package quirks works round the faults of drivers, with passes over a finished SPIR-V module. It knows no C, so a host
// can run the passes as it loads a module, for the driver at hand only.
//
// [Table] has a row for each workaround. A [Set] selects some of them, and [Apply] runs those. No pass changes what a
// module means: each hides a pattern from an optimiser that gets it wrong. The optimiser sees a kernel after inlining,
// so the analyses follow calls and memory, and answer "may" where they cannot tell.
//
// To add a workaround, write its pass in a file of its own, add a row to table.go and to docs/workarounds.md, and put
// a kernel that shows the fault in testdata/run/workarounds, under the row's name.
package quirks
