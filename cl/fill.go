package cl

import (
	"bytes"
	"runtime"
	"unsafe"
)

// largestFill bounds one call, since NVIDIA's driver never returns from a fill of 2 GiB.
const largestFill = 1 << 30

// fill enqueues f on each piece of size bytes, each piece after the one before.
func (c *command) fill(f function, pattern []byte, size uintptr, args func(pattern, patternSize, offset, size uintptr) []uintptr) (*Event, error) {
	// The driver copies the pattern during the call.
	var pinner runtime.Pinner
	pinner.Pin(&pattern[0])
	defer pinner.Unpin()
	for offset := uintptr(0); c.err == nil; {
		piece := min(size-offset, c.queue.ctx.largestFill)
		c.callUnlessEmpty(int(piece), f, args(uintptr(unsafe.Pointer(&pattern[0])), uintptr(len(pattern)), offset, piece))
		if offset += piece; offset == size || c.err != nil {
			break
		}
		c.wait = append(c.wait[:0], c.event)
		defer releaseEvent(c.event)
	}
	return c.end()
}

// fillPattern returns the shortest pattern that repeats to value, and whether
// a driver can fill with it: that takes a power of two up to 128 bytes.
func fillPattern[T any](value T) (pattern []byte, ok bool) {
	whole := Bytes([]T{value})
	for n := 1; n <= 128 && n <= len(whole) && len(whole)%n == 0; n *= 2 {
		if bytes.Equal(whole[n:], whole[:len(whole)-n]) {
			return whole[:n], true
		}
	}
	return whole, false
}

func repeat(pattern []byte, size uintptr) []byte {
	return bytes.Repeat(pattern, int(size)/max(len(pattern), 1))
}
