// Package rewrite turns a typed tree into another: it links files, prunes what
// no kernel reaches, replaces pipe builtins with software routines, and supplies
// whatever else the driver lacks. The files source_*.go serve only the source form.
//
// It is a stage of the compiler, and its API can change in any release.
package rewrite
