// Package image reads, writes and samples images as the OpenCL specification's chapter on image addressing and
// filtering says.
package image
