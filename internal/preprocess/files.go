package preprocess

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/oclcc/oclcc/lexer"
)

// HostFS is the operating system's files. Unlike [os.DirFS] it takes any path
// that the system does, as a compiler's command line may hold.
type HostFS struct{}

// Open implements [fs.FS].
func (HostFS) Open(name string) (fs.File, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// isHost lets a type that embeds HostFS take the same paths.
func (HostFS) isHost() {}

// join returns the path of name in dir.
func join(fsys fs.FS, dir, name string) string {
	if dir != "" {
		name = strings.TrimSuffix(dir, "/") + "/" + name
	}
	// Where ".." leads depends on symbolic links, and "//" starts a network path.
	if _, host := fsys.(interface{ isHost() }); host && (strings.Contains(name, "..") || strings.HasPrefix(name, "//")) {
		return name
	}
	return path.Clean(name)
}

// Decode returns the text of a source file as UTF-8. A byte-order mark selects
// UTF-8 or UTF-16; without one the bytes stay as they are.
func Decode(data string) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// Read returns the decoded text of a source. A good guess at its size saves
// copying.
func Read(r io.Reader, sizeHint int64) (string, error) {
	if sizeHint <= MaxInputBytes {
		room := make([]byte, max(sizeHint, 0), max(sizeHint, 0)+bytes.MinRead)
		buf := bytes.NewBuffer(room[:readInHalves(r, room)])
		if _, err := buf.ReadFrom(io.LimitReader(r, MaxInputBytes+1)); err != nil {
			return "", err
		}
		if data := buf.Bytes(); len(data) <= MaxInputBytes {
			// Nothing else holds these bytes, and a copy would double their cost.
			return Decode(unsafe.String(unsafe.SliceData(data), len(data)))
		}
	}
	return "", fmt.Errorf("it is past the limit of %d MiB", MaxInputBytes>>20)
}

// readInHalves fills data from a large file on two cores, since nothing can be parsed meanwhile. It returns how much
// it has read, which is nothing if it cannot read all.
func readInHalves(r io.Reader, data []byte) int {
	const large = 512 << 10
	f, ok := r.(*os.File)
	if !ok || len(data) < large {
		return 0
	}
	half, second := len(data)/2, make(chan error)
	go func() {
		_, err := f.ReadAt(data[half:], int64(half))
		second <- err
	}()
	if _, err := f.ReadAt(data[:half], 0); errors.Join(err, <-second) != nil {
		return 0
	}
	if _, err := f.Seek(int64(len(data)), io.SeekStart); err != nil {
		return 0
	}
	return len(data)
}

// ReadFile returns the decoded text of a source file.
func ReadFile(fsys fs.FS, name string) (string, error) {
	text, _, err := readFile(fsys, name)
	return text, err
}

func readFile(fsys fs.FS, name string) (string, fs.FileInfo, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return "", nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return "", nil, err
	}
	text := ""
	if info.IsDir() {
		err = syscall.EISDIR
	} else {
		text, err = Read(f, info.Size())
	}
	if err != nil {
		err = &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return text, info, err
}

// file is a source file, which is read once however often it is included.
type file struct {
	name     string
	text     string
	prepared string      // text as the lexer takes it
	info     fs.FileInfo // nil for the main file
	guard    lexer.Sym   // while this macro is defined the file has no effect
	once     bool
}

// fileSet holds the files of one run.
type fileSet struct {
	main         file
	byName       map[string]*file // nil for a file that does not exist
	read         []string
	once         []*file
	bytesRead    int
	bytesEntered int
	inclusions   int
}

// load returns the file name, or nil if there is none.
func (s *fileSet) load(fsys fs.FS, name string) (*file, error) {
	if s.byName == nil {
		s.byName = map[string]*file{}
	}
	f, known := s.byName[name]
	if known {
		return f, nil
	}
	text, info, err := readFile(fsys, name)
	switch s.bytesRead += len(text); {
	case s.bytesRead > MaxInputBytes:
		return nil, fmt.Errorf("the includes are past the limit of %d MiB in all", MaxInputBytes>>20)
	case err == nil && name == path.Clean(s.main.name) && text == s.main.text:
		f = &s.main
	case err == nil:
		f = &file{name: name, text: text, info: info}
		s.read = append(s.read, name)
	case !isAbsent(err):
		return nil, err
	}
	s.byName[name] = f
	return f, nil
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) ||
		errors.Is(err, syscall.EISDIR) || errors.Is(err, syscall.ENOTDIR)
}

func (s *fileSet) markOnce(f *file) {
	if f != nil && !f.once {
		f.once, s.once = true, append(s.once, f)
	}
}

// isOnce reports whether f, by any name, has said #pragma once.
func (s *fileSet) isOnce(f *file) bool {
	return f.once || slices.ContainsFunc(s.once, func(other *file) bool {
		return other.text == f.text && (other.info == nil || os.SameFile(other.info, f.info))
	})
}

// Files returns the paths of the files read so far, less the main one, in the
// order of their first reading.
func (p *Preprocessor) Files() []string { return p.files.read }
