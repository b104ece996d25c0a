//go:build unix

package builds

import (
	"io/fs"
	"os"
	"syscall"
)

// plainFile keeps a FIFO in a file's place from holding up the open, and a link from leading elsewhere.
const plainFile = syscall.O_NONBLOCK | syscall.O_NOFOLLOW

// mayWrite reports whether the process may make a file of a size. Past its limit a C host would die of SIGXFSZ.
func mayWrite(size int64) bool {
	var limit syscall.Rlimit
	return syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit) != nil || float64(size) <= float64(limit.Cur)
}

func isPrivate(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && info.Mode().Perm()&0o022 == 0
}
