// Package lexer turns source text into C's preprocessing tokens.
//
// A [Token] is a small value without pointers. Spellings are interned in
// [Names], so later stages look a name up by indexing a slice. The lexer knows
// no keywords and does not evaluate literals; [ParseInteger], [ParseChar] and
// [AppendString] do that for those who need the value.
//
// This package is a stage of the compiler, and its API can change.
package lexer
