package loader

import (
	"sync"
	"sync/atomic"
)

// A commandLock keeps a context's commands apart from each other and from changes to its sub-buffers, which PoCL and
// NVIDIA's driver walk with no lock of their own. On NVIDIA, commands share it until there is a sub-buffer.
type commandLock struct {
	mu          sync.RWMutex
	isNeeded    bool
	isExclusive atomic.Bool
}

// lock is undone by passing its result to unlock.
func (l *commandLock) lock() (isShared bool) {
	if !l.isNeeded {
		return false
	}
	if l.mu.RLock(); !l.isExclusive.Load() {
		return true
	}
	l.mu.RUnlock()
	l.mu.Lock()
	return false
}

func (l *commandLock) unlock(isShared bool) {
	if isShared {
		l.mu.RUnlock()
	} else if l.isNeeded {
		l.mu.Unlock()
	}
}
