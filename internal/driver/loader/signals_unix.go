//go:build !windows

package loader

import (
	"sync"
	"syscall"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Drivers built on LLVM replace the process's signal handlers when they start,
// after which a nil dereference that Go would recover, or a signal that
// os/signal would deliver, kills the process. So the handlers are saved before
// each call that may start a driver or its compiler, and put back after it.

// An action has room for any system's struct sigaction, which always begins
// with the handler.
type action [32]uintptr

var signals struct {
	sync.Mutex
	sigaction uintptr
	// Only the first of overlapping guards saves: a later one could save the
	// driver's handlers.
	guards int
	saved  [32]action
}

func guardSignals() (restore func()) {
	signals.Lock()
	defer signals.Unlock()
	if signals.sigaction == 0 {
		signals.sigaction = findSymbol(purego.RTLD_DEFAULT, "sigaction")
	}
	if signals.guards++; signals.guards == 1 {
		for number := 1; number < len(signals.saved); number++ {
			sigaction(number, nil, &signals.saved[number])
		}
	}
	return restoreSignals
}

func restoreSignals() {
	signals.Lock()
	defer signals.Unlock()
	signals.guards--
	var current action
	for number := 1; number < len(signals.saved); number++ {
		// Go tests its own divisors, so it can spare SIGFPE, with which some
		// drivers step over a kernel's division by zero.
		if syscall.Signal(number) == syscall.SIGFPE {
			continue
		}
		if saved := &signals.saved[number]; sigaction(number, nil, &current) && current[0] != saved[0] {
			sigaction(number, saved, nil)
		}
	}
}

func sigaction(number int, set, get *action) (ok bool) {
	status, _, _ := purego.SyscallN(signals.sigaction, uintptr(number), uintptr(unsafe.Pointer(set)), uintptr(unsafe.Pointer(get)))
	return int32(status) == 0
}
