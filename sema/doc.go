// Package sema gives a program its meaning: it resolves names, checks types,
// makes conversions explicit, folds constants, and builds the typed tree.
//
// The parser calls a [Checker] as it recognises each construct, so a program
// is read once and has one tree. An expression that is in error has the type
// Invalid, and whatever is built from it is silently invalid too, so that one
// mistake gives one message.
//
// It is a stage of the compiler, and its API can change in any release.
package sema
