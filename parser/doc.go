// Package parser reads the tokens of an OpenCL C file by recursive descent, and
// calls a [sema.Checker] for each construct, which builds the typed tree.
//
// After a syntax error the parser pretends that the file has ended, so that
// every function in progress returns without a word. The nearest statement or
// declaration then takes up the real tokens again, and skips to its own end.
//
// It is a stage of the compiler, and its API can change in any release.
package parser
