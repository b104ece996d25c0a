// Package descriptor describes the kernels of a compiled module: their
// arguments, the layout of the data behind them, and their attributes.
//
// Drivers do not give this back for a program made from SPIR-V, so it travels
// inside the module, as the OpString instructions that [Module.Encode] returns,
// and inside portable OpenCL C as the comment lines of [Module.AppendComments].
// A description is inert data. Of this project the package imports only the
// SPIR-V reader.
package descriptor
