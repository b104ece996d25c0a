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
		buf := bytes.NewBuffer(make([]byte, 0, max(sizeHint, 0)+bytes.MinRead))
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

// Mapped is an open file whose bytes are in memory already, and stay there.
type Mapped struct {
	fs.File
	Text string
}

// IsCutShort reports whether a panic came of reading a [Mapped] file that has since become shorter.
func IsCutShort(fault any) bool {
	_, hasAddress := fault.(interface{ Addr() uintptr })
	return hasAddress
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
	if mapped, ok := f.(Mapped); ok {
		text, err = Decode(mapped.Text)
	} else if info.IsDir() {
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
