// Package rewrite turns a typed tree into another: it links files, prunes what
// no kernel reaches, replaces pipe builtins with software routines, and brings
// a program down to what OpenCL C 1.2 can say.
//
// It is a stage of the compiler, and its API can change in any release.
package rewrite
