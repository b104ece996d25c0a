package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the memory in use at which garbage is first collected.
const firstCollection = 192 << 20

// softLimit makes the largest compilations collect often enough to stay under 1 GiB.
const softLimit = 850 << 20

// DelayCollector turns the collector off until firstCollection, unless the user
// has configured it.
func DelayCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollection)
	// The first collection runs this. Left in place, that limit would make a
	// larger compilation collect without pause.
	runtime.AddCleanup(new(*byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(softLimit)
	}, percent)
}
