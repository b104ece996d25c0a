package heap

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// mapAhead has Linux supply a stretch of the heap as soon as that grows, which it does upward and 4 MiB at a time. This
// changes no byte, and fails where there is no heap yet. It gives up once the heap has stopped growing.
//
// It takes turns with the preprocessor on one core. Its calls are short and hidden from the scheduler, which would
// otherwise start a third thread.
func mapAhead(start, end uintptr) {
	const step, patience = 128 << 10, 200 // bytes, pauses
	pause := unix.NsecToTimespec((20 * time.Microsecond).Nanoseconds())
	for next, waited := start&^(step-1), 0; next+step <= end && waited < patience; runtime.Gosched() {
		if _, _, err := unix.RawSyscall(unix.SYS_MADVISE, next, step, unix.MADV_POPULATE_WRITE); err == 0 {
			next, waited = next+step, 0
		} else {
			_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&pause)), 0, 0)
			waited++
		}
	}
}
