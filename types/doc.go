// Package types holds the types of OpenCL C, their layout in memory, and the
// rules that rank a conversion from one to another.
//
// A Type remembers how the user wrote it (a typedef, an enumeration) and its
// qualifiers, yet has all the fields of the type it stands for, so code that
// switches on Kind never has to look through a name. Two types are the same
// when their Bare or Canonical forms are the same pointer.
//
// It is a stage of the compiler, and its API can change in any release.
package types
