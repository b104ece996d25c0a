package heap

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// mapAhead has Linux supply the pages of the heap as soon as it grows, which it does upward and 4 MiB at a time. This
// changes no byte, and fails where there is no heap yet. It gives up once the heap has stopped growing, or is collected.
func mapAhead() {
	const (
		step     = 256 << 10
		pause    = 100 * time.Microsecond
		patience = 100 // pauses
	)
	start := uintptr(unsafe.Pointer(&top()[0]))
	for next, waited := start, 0; next < start+firstCollection && waited < patience; {
		if _, _, err := unix.Syscall(unix.SYS_MADVISE, next&^(step-1), step, unix.MADV_POPULATE_WRITE); err == 0 {
			next, waited = next+step, 0
		} else {
			_ = unix.Nanosleep(new(unix.NsecToTimespec(pause.Nanoseconds())), nil) // Go's timers are ten times coarser
			waited++
		}
	}
}

// top allocates an object so large that it gets fresh pages.
//
//go:noinline
func top() []byte { return make([]byte, 40<<10) }
