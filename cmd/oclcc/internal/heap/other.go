//go:build !linux

package heap

import "io/fs"

func mapSome() {}

func mapAhead() {}

func mapFile(fs.File, int64) string { return "" }
