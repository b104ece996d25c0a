// Package memory holds the simulator's bytes, and for each bit whether anything has set it.
package memory
