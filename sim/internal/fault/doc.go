// Package fault names the simulator's checks, and describes what one of them found.
package fault
