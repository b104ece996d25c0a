package heap

import (
	"io/fs"

	"github.com/oclcc/oclcc/internal/preprocess"
)

// largeFile is the size from which a file is mapped, which takes a fifth as long as reading it.
const largeFile = 256 << 10

// mappedFiles has the large files by name. They are never unmapped, so their total is bounded.
type mappedFiles struct {
	texts map[string]string
	bytes int64
}

// textOf gives the bytes of an open file, or "" if it is to be read as usual.
func (m *mappedFiles) textOf(name string, f fs.File, size int64) string {
	if m.texts[name] == "" && size >= largeFile && m.bytes+size <= preprocess.MaxInputBytes {
		if m.texts == nil {
			m.texts = map[string]string{}
		}
		m.texts[name], m.bytes = mapFile(f, size), m.bytes+size
	}
	return m.texts[name]
}
