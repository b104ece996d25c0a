package heap

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
)

var largeKernel = strings.Repeat("typedef int word;\r\n", largeFile/10) + "kernel void k(global word *p) { *p = 7; }"

func TestMappedFilesCompileAsOthersDo(t *testing.T) {
	t.Chdir(t.TempDir())
	want := cltest.Must(oclcc.CompileInputs(t.Context(), nil, oclcc.Options{}, oclcc.Input{Name: "k.cl", Source: []byte(largeKernel)}))(t)
	for name, saved := range map[string]string{
		"plain":  largeKernel,
		"marked": "\uFEFF" + largeKernel,
		"UTF-16": cltest.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(largeKernel))(t),
		"paged":  strings.Repeat(" ", -len(largeKernel)&(os.Getpagesize()-1)) + largeKernel,
	} {
		cltest.Check(t, os.WriteFile("k.cl", []byte(saved), 0o600))
		var files SourceFS
		got := cltest.Must(oclcc.CompileFS(t.Context(), &files, oclcc.Options{}, "k.cl"))(t)
		if files.mapped.texts["k.cl"] == "" || !bytes.Equal(got.Module, want.Module) {
			t.Errorf("the %s file was not mapped, or gave another module", name)
		}
	}
}

// shrinkingFS empties a file once it has been opened, as an editor does to save it.
type shrinkingFS struct {
	SourceFS
	name string
}

func (s *shrinkingFS) Open(name string) (fs.File, error) {
	f, err := s.SourceFS.Open(name)
	if err == nil && name == s.name {
		err = os.Truncate(name, 0)
	}
	return f, err
}

func TestAFileCutShortIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"k.cl", "last.h"} { // the second is read on the preprocessor's goroutine
		cltest.Check(t, os.WriteFile("k.cl", []byte(largeKernel+"\n#include \"last.h\"\n"), 0o600))
		cltest.Check(t, os.WriteFile("last.h", bytes.Repeat([]byte("\n"), largeFile), 0o600))
		if _, err := oclcc.CompileFS(t.Context(), &shrinkingFS{name: name}, oclcc.Options{}, "k.cl"); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("emptying %s gave %v", name, err)
		}
	}
}
