package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the memory in use at which garbage is first collected.
// Nearly all that a compilation allocates lives until it ends, so collecting
// earlier frees little.
const firstCollection = 192 << 20

// delayCollector turns the collector off until firstCollection, unless the user
// has configured it.
func delayCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollection)
	// The first collection runs this. Left in place, the limit would make a
	// larger compilation collect without pause.
	runtime.AddCleanup(new(*byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, percent)
}
