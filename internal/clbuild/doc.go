// Package clbuild serves clBuildProgram, clCompileProgram and clLinkProgram with oclcc as the compiler: their options,
// headers, compiled objects and logs. It has no cgo, and knows no handle.
package clbuild
