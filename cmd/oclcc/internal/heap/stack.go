package heap

// GrowStack makes the goroutine's stack as large as most compilations need. Growing it later means adjusting every frame,
// from tables that have yet to be paged in.
func GrowStack() { largeFrame(0) }

//go:noinline
func largeFrame(index int) byte {
	if index == 0 { // the frame need only exist
		return 0
	}
	var frame [56 << 10]byte
	frame[index]++
	return frame[index/2]
}
