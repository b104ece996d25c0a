// Package drivers prepares a process for the OpenCL drivers that it is about to load.
package drivers

import "os"

// reloadVariable, unless it is 0, lets PoCL 7.0 and 7.1 repeat a load after a barrier in place of keeping its value,
// although the memory may have changed. PoCL also puts barriers of its own in loops.
const reloadVariable = "POCL_PREGION_VALUE_REMAT"

// Prepare turns off the driver optimisations that are known to give wrong results, unless the user has chosen.
func Prepare() {
	if _, chosen := os.LookupEnv(reloadVariable); !chosen {
		_ = os.Setenv(reloadVariable, "0") // only a malformed name fails
	}
}
