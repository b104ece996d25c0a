// Package pipe is the simulator's pipe: a ring of packets, with reservations that know how they were used.
package pipe
