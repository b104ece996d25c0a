package heap

import (
	"io/fs"
	"runtime"
	"sync/atomic"

	"github.com/oclcc/oclcc"
)

// largeSource is the amount of source from which a second core saves more time than it takes to wake.
const largeSource = 96 << 10

// SourceFS is the host's files, for a compilation. Once they prove large, another core maps the heap's pages
// ahead of their use, which otherwise takes a third of the time.
type SourceFS struct {
	oclcc.HostFS
	opened atomic.Int64
}

// Open implements [fs.FS].
func (s *SourceFS) Open(name string) (fs.File, error) {
	f, err := s.HostFS.Open(name)
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err == nil {
		if total := s.opened.Add(info.Size()); total >= largeSource && total-info.Size() < largeSource && runtime.GOMAXPROCS(0) > 1 {
			go mapAhead()
		}
	}
	return f, nil
}
