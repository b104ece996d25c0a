package cl

import (
	"bytes"

	"github.com/oclcc/oclcc/internal/driver"
)

// largestFill bounds one call, since NVIDIA's driver never returns from a fill of 2 GiB.
const largestFill = 1 << 30

// fill enqueues a command for each piece of size bytes, each after the one before.
func (c *command) fill(size int, piece func(offset, size int) driver.Command) (*Event, error) {
	for offset := 0; c.err == nil; {
		n := min(size-offset, c.queue.ctx.largestFill)
		c.send(unlessEmpty(n, piece(offset, n)))
		if offset += n; offset == size || c.err != nil {
			break
		}
		c.wait = append(emptied(c.wait), c.event)
		defer c.event.Release()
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

func repeat(pattern []byte, size int) []byte {
	return bytes.Repeat(pattern, size/max(len(pattern), 1))
}
