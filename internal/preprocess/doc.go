// Package preprocess runs C99's preprocessor, with the GNU and C11 additions
// that kernels use, and hands the parser its tokens in batches.
//
// Tokens come from the lexer of the current file or, while there are any, from
// a stack of pending ones. Expanding a macro pushes a marker and then its
// replacement on that stack, so rescanning is only reading on. The macro stays
// disabled until its marker is popped, and a name met while its macro is
// disabled is flagged for good. An argument is expanded by pushing it above a
// barrier and reading until the barrier comes back. Arguments and replacements
// are built on a second stack, so steady expansion allocates nothing.
//
// Little is done ahead of need. Predefined macros are looked up in a static
// table when a name is first seen, most bodies are tokenised on first use,
// inactive groups are searched only for the bytes that could start a directive
// or a comment, and a file with an include guard is not entered twice.
//
// This package is a stage of the compiler, and its API can change.
package preprocess
