// Package flow gives the warnings that depend on the paths through a function:
// variables read before they are set, a missing return, misused pipe
// reservations, and barriers that only some work-items reach.
//
// It walks each function once, in source order, and carries a state of a few
// words that splits at a branch and joins after it. Nothing is iterated, so the
// time is linear. Where a backward jump, a pointer or a call might make a
// warning wrong, there is no warning.
//
// It is a stage of the compiler, and its API can change in any release.
package flow
