package heap

import (
	"io/fs"
	"runtime"
	"sync"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/internal/preprocess"
)

const (
	// From so much source, a second core saves more time than it takes to wake, and then to keep awake.
	mediumSource, largeSource = 4 << 10, 96 << 10
	// largeFile is the size from which a file is mapped, which takes a fifth as long as reading it.
	largeFile = 256 << 10
)

// SourceFS is the host's files, for a compilation. Unless they are small, another core maps the heap's pages
// ahead of their use, which otherwise takes a third of the time.
type SourceFS struct {
	oclcc.HostFS

	mu     sync.Mutex
	opened int64
	// mapped has the large files by name. They are never unmapped, so their total is bounded.
	mapped      map[string]string
	mappedBytes int64
}

// Open implements [fs.FS].
func (s *SourceFS) Open(name string) (fs.File, error) {
	f, err := s.HostFS.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err != nil {
		return f, nil // the reader reports it
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	size := info.Size()
	reaches := func(amount int64) bool {
		return s.opened < amount && s.opened+size >= amount && runtime.GOMAXPROCS(0) > 1
	}
	if reaches(largeSource) {
		go mapAhead()
	} else if reaches(mediumSource) {
		go mapSome()
	}
	s.opened += size
	if s.mapped[name] == "" && size >= largeFile && s.mappedBytes+size <= preprocess.MaxInputBytes {
		if s.mapped == nil {
			s.mapped = map[string]string{}
		}
		s.mapped[name], s.mappedBytes = mapFile(f, size), s.mappedBytes+size
	}
	if text := s.mapped[name]; text != "" {
		return preprocess.Mapped{File: f, Text: text}, nil
	}
	return f, nil
}
