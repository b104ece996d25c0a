// Package builtins declares the builtin functions of OpenCL C and matches calls to them.
//
// No header is parsed. The files in defs/ give each function's generic forms, and go generate turns them into the
// static tables of tables.go. [Lookup] finds a name, and a [Resolver] picks the [Overload] that suits a call's
// arguments. The pipe builtins are the rows of pipe.go.
//
// It is a stage of the compiler, and its API can change in any release.
package builtins

//go:generate go run ./internal/gen -o tables.go defs
