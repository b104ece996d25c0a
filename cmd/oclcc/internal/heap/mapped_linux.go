package heap

import (
	"io/fs"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// mapFile maps a file for as long as the process lives. It gives "" if that cannot be done.
func mapFile(f fs.File, size int64) string {
	data, _ := unix.Mmap(int(f.(*os.File).Fd()), 0, int(size), unix.PROT_READ, unix.MAP_PRIVATE|unix.MAP_POPULATE)
	return unsafe.String(unsafe.SliceData(data), len(data))
}
