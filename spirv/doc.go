// Package spirv writes, reads and prints SPIR-V modules for OpenCL. It knows no C.
//
// A [Builder] collects instructions and works out the capabilities, extensions and version that they need.
// [Read] opens a finished module, and [Module.Text] prints it in the syntax of spirv-as.
// [Module.View] takes it apart into functions and blocks, with their dominators, loops and calls, to analyse or change.
//
// The tables come from Khronos's machine-readable grammar, trimmed to what an OpenCL device can use. To refresh
// them, set SPIRV_HEADERS to the include/spirv/unified1 folder of SPIRV-Headers and run go generate.
//
// This is a stage of the compiler: its API can change in any release.
package spirv

//go:generate go run ./internal/gentables -grammar=$SPIRV_HEADERS
