//go:build unix

package builds

import (
	"io/fs"
	"os"
	"syscall"
)

// neverWait keeps a FIFO in an entry's place from holding up the open.
const neverWait = syscall.O_NONBLOCK

func isPrivate(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && info.Mode().Perm()&0o022 == 0
}
