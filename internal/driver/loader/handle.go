package loader

import (
	"sync/atomic"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

// counted lets this package keep an object that the caller may release.
type counted struct{ keepers atomic.Int32 }

// retain is undone by one more Release.
func (c *counted) retain() { c.keepers.Add(1) }

// drop reports whether a Release is the last.
func (c *counted) drop() bool { return c.keepers.Add(-1) < 0 }

// A handle is one of the driver's objects.
type handle struct {
	counted
	id uintptr
}

func (h *handle) cHandle() uintptr { return h.id }

// releaseWith is Release for an object that takes only one call.
func (h *handle) releaseWith(f function) {
	if h.drop() {
		_ = f.call(unsafe.Slice(&h.id, 1)...) // as f.release, with nothing allocated
	}
}

// Handle returns the C handle of one of this package's objects.
func Handle(o driver.Object) uintptr { return o.(interface{ cHandle() uintptr }).cHandle() }
