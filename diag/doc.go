// Package diag holds source positions, collects the compiler's messages and
// prints them.
//
// A [Pos] is one integer. [Sources] knows which file or macro expansion each
// one lies in, and works out lines and columns only when asked. Stages report
// to a [Reporter], which resolves its messages to plain [Diagnostic] values.
//
// Diagnostic, Position and Severity are part of the library's interface. The
// rest of this package serves the compiler's stages, and can change.
package diag
