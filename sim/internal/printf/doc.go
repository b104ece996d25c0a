// Package printf formats text as OpenCL C's printf does: C99's conversions, and vectors.
package printf
