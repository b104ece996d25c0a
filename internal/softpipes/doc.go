// Package softpipes turns the native pipes of a finished SPIR-V module, from any compiler, into software pipes.
//
// It knows nothing of how those work. For each pipe instruction it writes a function that calls the builtin, has the
// compiler build these with software pipes, copies them into the module, and calls them in the instructions' places.
package softpipes
