package heap

import (
	"io/fs"
	"sync"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/internal/preprocess"
)

// SourceFS is the host's files, for a compilation. Their sizes tell it how much memory to have ready.
type SourceFS struct {
	oclcc.HostFS

	mu     sync.Mutex
	pages  pages
	mapped mappedFiles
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
	s.pages.expect(info.Size())
	if text := s.mapped.textOf(name, f, info.Size()); text != "" {
		return preprocess.Mapped{File: f, Text: text}, nil
	}
	return f, nil
}
