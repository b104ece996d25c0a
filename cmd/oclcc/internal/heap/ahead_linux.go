package heap

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// mapAhead has Linux supply the pages of the heap as soon as it grows, which it does upward and 4 MiB at a time. This
// changes no byte, and fails where there is no heap yet. It gives up once the heap has stopped growing, or is collected.
//
// It takes turns with the preprocessor on one core. Its calls are short and hidden from the scheduler, which would
// otherwise start a third thread.
func mapAhead() {
	const (
		step     = 128 << 10
		patience = 200 // pauses
	)
	pause := unix.NsecToTimespec((20 * time.Microsecond).Nanoseconds())
	start := uintptr(unsafe.Pointer(&top()[0]))
	for next, waited := start, 0; next < start+firstCollection && waited < patience; runtime.Gosched() {
		if _, _, err := unix.RawSyscall(unix.SYS_MADVISE, next&^(step-1), step, unix.MADV_POPULATE_WRITE); err == 0 {
			next, waited = next+step, 0
		} else {
			_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&pause)), 0, 0)
			waited++
		}
	}
}

// top allocates an object so large that it gets fresh pages.
//
//go:noinline
func top() []byte { return make([]byte, 40<<10) }
