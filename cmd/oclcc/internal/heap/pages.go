package heap

import (
	"runtime"
	"unsafe"
)

// From so much source, a second core saves more time than it takes to wake, and then to keep awake.
const mediumSource, largeSource = 4 << 10, 96 << 10

// pages has another core map the heap's pages ahead of their use, which otherwise takes a third of the time.
type pages struct {
	source int64
	// What lies from start to end has been asked for.
	start, end uintptr
}

// expect asks for the pages that so many more bytes of source will need.
func (p *pages) expect(bytes int64) {
	if p.source += bytes; p.source < mediumSource || runtime.GOMAXPROCS(0) == 1 {
		return
	}
	if p.start == 0 {
		// Each core allocates from a stretch of its own, so this one must be the one to look.
		p.start = uintptr(unsafe.Pointer(&largeObject()[0]))
		p.end = p.start
	}
	if end := p.start + heapFor(p.source); end > p.end {
		go mapAhead(p.end, end)
		p.end = end
	}
}

// heapFor gives about what a compilation allocates. There is no telling that of a large one.
func heapFor(source int64) uintptr {
	const atLeast, perByte = 1 << 20, 24
	if source >= largeSource {
		return firstCollection
	}
	return atLeast + perByte*uintptr(source)
}

// largeObject lies about where the heap's fresh pages start.
//
//go:noinline
func largeObject() []byte { return make([]byte, 40<<10) }
