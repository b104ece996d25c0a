// Package device describes an OpenCL device as plain data, and chooses the form
// in which it is given programs.
//
// `oclrun devices --json` writes a [Description], and `oclcc --device=FILE`
// compiles for it. This package loads no driver.
package device
