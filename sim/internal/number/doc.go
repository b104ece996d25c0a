// Package number converts between the bits of OpenCL's integers and floats, in each rounding mode.
package number
