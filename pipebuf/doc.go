// Package pipebuf lays out the buffer that stands for a pipe when a program is
// compiled with software pipes.
//
// A host creates a read-write buffer of [Size] bytes, writes [Header] at its
// start, and passes it wherever a kernel takes the pipe. The rest of the buffer
// needs no initial value. The packet size must be that of the kernel's packet
// type. Between kernels, a [State] lets the host count, write and read packets.
//
// docs/pipes.md describes the layout and the algorithm that uses it.
package pipebuf
