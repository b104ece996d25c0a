// Oclcc compiles OpenCL C to SPIR-V.
//
// Usage:
//
//	oclcc [options] FILE.cl...
//
// It takes the options of cc and of clBuildProgram, and writes NAME.spv for
// each NAME.cl unless -o says otherwise. "oclcc --help" lists the options and
// the subcommands, and docs/command.md explains them.
package main
