//go:build !linux

package heap

import "io/fs"

func mapAhead() {}

func mapFile(fs.File, int64) string { return "" }
