package cl

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/oclcc/oclcc/internal/stale"
)

// ErrStale is the error of generated bindings that a test loads after their source has changed.
var ErrStale = errors.New("the bindings are stale")

// A SourceFile is a source or a header as `oclcc gen` read it. Its Path starts at the folder of the bindings.
type SourceFile struct {
	Path   string
	Digest uint64
}

// CheckSources is for generated bindings to call. Under go test it returns [ErrStale] if one of their sources is at
// hand and has changed. In any other program it reads no file.
func CheckSources(sources []SourceFile) error {
	_, caller, _, _ := runtime.Caller(1)
	folder := stale.FolderUnderTest(caller)
	if folder == "" {
		return nil
	}
	for _, source := range sources {
		if file := filepath.Join(folder, source.Path); stale.Changed(file, source.Digest) {
			return fmt.Errorf("%w: %s has changed since %s was generated; run go generate", ErrStale, file, filepath.Base(caller))
		}
	}
	return nil
}
