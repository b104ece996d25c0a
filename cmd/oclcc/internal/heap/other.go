//go:build !linux

package heap

import "io/fs"

func mapAhead(_, _ uintptr) {}

func mapFile(fs.File, int64) string { return "" }
