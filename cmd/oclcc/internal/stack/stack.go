// Package stack makes the main goroutine's stack as large as most compilations need, in one step. Each step means
// adjusting every frame, from tables that have yet to be paged in. The package imports nothing, so that it starts before
// those whose initialisers would take several.
package stack

func init() { largeFrame(0) }

//go:noinline
func largeFrame(index int) byte {
	if index == 0 { // the frame need only exist
		return 0
	}
	var frame [56 << 10]byte
	frame[index]++
	return frame[index/2]
}
