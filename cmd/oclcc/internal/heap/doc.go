// Package heap suits the Go heap to a process that compiles and then ends. Nearly all that a compilation allocates
// lives until then, so collecting frees little, and the cost of memory is that of touching it for the first time.
//
// These settings are the whole process's, so they belong to the command and not to the library.
package heap
