// Package maths has the functions of OpenCL C that Go's math lacks, or has with a larger error than OpenCL allows a
// double. Floats and halves are computed as doubles and then rounded.
package maths
