package oclcc

import (
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/diag"
)

// Input is a source file.
type Input struct {
	// Name is the file's path, which messages show and beside which #include "..." looks first.
	Name string
	// Source is the file's bytes. If it is nil, they are read from the file system.
	Source []byte
	// Options, if not nil, give this file its own language version, features and macros.
	// The compilation's options still decide the module and the warnings.
	Options *Options
}

// Program is what a compilation gives.
type Program struct {
	// Module is the output of the kind that [Options.Emit] asks for: by default, SPIR-V.
	Module []byte
	// Descriptor describes the kernels, in source order.
	Descriptor *descriptor.Module
	// Diagnostics holds the warnings.
	Diagnostics []Diagnostic
	// Files lists the headers that were read.
	Files []string
}

// Diagnostic is an error or a warning, with its place, source line and notes.
type Diagnostic = diag.Diagnostic

// Error is the error of a program that does not compile.
type Error struct {
	// Diagnostics holds the errors and the warnings.
	Diagnostics []Diagnostic
}

// Error gives the messages as the command prints them.
func (e *Error) Error() string {
	return strings.TrimSuffix(diag.Printer{}.Format(e.Diagnostics), "\n")
}

// Analysis is a checked program as the compiler sees it, for tools such as binding generators.
// Its types belong to the compiler's stages, and can change in any release.
type Analysis struct {
	Program
	// Tree is linked, but not pruned or rewritten.
	Tree    *ast.Program
	Sources *diag.Sources
	// Macros are the object-like macros that stand for a constant number or a string.
	Macros []Macro
}

// Macro is a macro whose Value is an [*ast.Const] or an [*ast.String].
type Macro struct {
	Name  string
	At    diag.Pos
	Value ast.Expr
}
