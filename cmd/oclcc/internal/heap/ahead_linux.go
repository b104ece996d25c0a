package heap

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const step = 128 << 10

// mapSome has Linux supply the next pages of the heap: about as many as a compilation of medium size goes on to use.
func mapSome() {
	start := top()
	for next := start; next < start+1<<20 && supply(next); {
		next += step
	}
}

// mapAhead has Linux supply the pages of the heap as soon as it grows, which it does upward and 4 MiB at a time. This
// changes no byte, and fails where there is no heap yet. It gives up once the heap has stopped growing, or is collected.
//
// It takes turns with the preprocessor on one core. Its calls are short and hidden from the scheduler, which would
// otherwise start a third thread.
func mapAhead() {
	const patience = 200 // pauses
	pause := unix.NsecToTimespec((20 * time.Microsecond).Nanoseconds())
	start := top()
	for next, waited := start, 0; next < start+firstCollection && waited < patience; runtime.Gosched() {
		if supply(next) {
			next, waited = next+step, 0
		} else {
			_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&pause)), 0, 0)
			waited++
		}
	}
}

func supply(at uintptr) bool {
	_, _, err := unix.RawSyscall(unix.SYS_MADVISE, at&^(step-1), step, unix.MADV_POPULATE_WRITE)
	return err == 0
}

// top gives about where the heap's fresh pages start.
func top() uintptr { return uintptr(unsafe.Pointer(&largeObject()[0])) }

//go:noinline
func largeObject() []byte { return make([]byte, 40<<10) }
