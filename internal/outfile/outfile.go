// Package outfile writes a command's output files so that no failure damages
// an earlier output or an input.
package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// File is an output.
type File struct {
	Path string
	Data []byte
}

// IsStdout reports whether path names standard output.
func IsStdout(path string) bool { return path == "-" || path == "/dev/stdout" }

// Write writes each output beside its place, and renames them only when
// all are complete, so that a failure or an interrupt leaves the earlier files
// whole. It refuses an output that is one of the files in inputs.
func Write(stdout io.Writer, inputs []string, outputs ...File) error {
	staged := make([]stagedOutput, 0, len(outputs))
	defer func() {
		for _, s := range staged {
			s.discard()
		}
	}()
	for _, o := range outputs {
		s, err := stage(o, inputs)
		if err != nil {
			return cannotWrite(o.Path, err)
		}
		staged = append(staged, s)
	}
	// Streams go first: a write to one can still fail, and a rename hardly can.
	for _, streams := range [...]bool{true, false} {
		for i := range staged {
			if s := &staged[i]; s.isStream == streams {
				if err := s.commit(stdout); err != nil {
					return cannotWrite(s.Path, err)
				}
			}
		}
	}
	return nil
}

func cannotWrite(path string, err error) error {
	// The system's error names the temporary file, which would only confuse.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	if IsStdout(path) {
		return fmt.Errorf("cannot write to standard output: %w", err)
	}
	return fmt.Errorf("cannot write '%s': %w", path, err)
}

// stagedOutput is an output that only needs its last step.
type stagedOutput struct {
	File
	// isStream is set for a device, pipe or open descriptor, which must be
	// written to and not replaced.
	isStream         bool
	temporary, final string
}

func stage(o File, inputs []string) (stagedOutput, error) {
	s := stagedOutput{File: o, final: o.Path, isStream: IsStdout(o.Path)}
	if s.isStream {
		return s, nil
	}
	// Most outputs are new or plain files, for which this is the only look.
	old, err := os.Lstat(o.Path)
	if err == nil && old.Mode()&fs.ModeSymlink != 0 {
		s.final = followLinks(o.Path)
		old, err = os.Stat(o.Path)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return s, err
	case old.IsDir():
		return s, errors.New("it is a folder")
	case old.Mode().IsRegular() && IsOneOf(old, inputs):
		return s, errors.New("it is also an input")
	case !old.Mode().IsRegular() || isDescriptor(s.final):
		s.isStream = true
		return s, nil
	case old.Mode().Perm()&0o222 == 0:
		return s, errors.New("it is read-only")
	}
	return s, s.writeTemporary(old)
}

// IsOneOf reports whether one of paths leads to file.
func IsOneOf(file fs.FileInfo, paths []string) bool {
	for _, path := range paths {
		if other, err := os.Stat(path); err == nil && os.SameFile(file, other) {
			return true
		}
	}
	return false
}

func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

// followLinks returns the path that a symbolic link leads to, which unlike
// for [filepath.EvalSymlinks] need not exist.
func followLinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = dir + next
		}
		path = next
	}
	return path
}

// writeTemporary writes the data in the final folder, with old's permissions.
func (s *stagedOutput) writeTemporary(old fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	dir, _ := filepath.Split(s.final)
	name := dir + ".oclcc-" + strconv.FormatUint(rand.Uint64(), 36) + ".tmp"
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	s.temporary = name
	if old != nil {
		_ = f.Chmod(mode) // undoes the umask, where the file system has modes
	}
	if err = writeAndClose(f, s.Data); err != nil {
		s.discard()
	}
	return err
}

func writeAndClose(f *os.File, data []byte) error {
	_, err := f.Write(data)
	return cmp.Or(err, f.Close())
}

func (s *stagedOutput) commit(stdout io.Writer) error {
	switch {
	case IsStdout(s.Path):
		_, err := stdout.Write(s.Data)
		return err
	case s.isStream:
		f, err := os.OpenFile(s.Path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return writeAndClose(f, s.Data)
	}
	err := os.Rename(s.temporary, s.final)
	if err == nil {
		s.temporary = ""
	}
	return err
}

func (s *stagedOutput) discard() {
	if s.temporary != "" {
		_ = os.Remove(s.temporary)
	}
}
