//go:build !unix

package builds

import "io/fs"

const plainFile = 0

func mayWrite(int64) bool { return true }

// isPrivate leaves the matter to the access list of the user's folder, which files inherit on Windows.
func isPrivate(fs.FileInfo) bool { return true }
