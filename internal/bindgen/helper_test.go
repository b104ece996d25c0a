package bindgen

import (
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
)

// configFor gives a program k in package main, of the given sources.
func configFor(sources ...string) Config {
	config := Config{Package: "main", Name: "k", Options: oclcc.Options{NoWarnings: true}}
	for i, source := range sources {
		config.Sources = append(config.Sources, oclcc.Input{Name: string(rune('a'+i)) + ".cl", Source: []byte(source)})
	}
	return config
}

// generate also checks that the Go file is as gofmt would leave it.
func generate(t *testing.T, config Config) (b *Bindings, text string) {
	t.Helper()
	b = cltest.Must(Generate(t.Context(), nil, config))(t)
	data := b.Files[len(b.Files)-1].Data
	if formatted, err := format.Source(data); err != nil || string(formatted) != string(data) {
		t.Fatalf("gofmt (error: %v) changes\n%s\nto\n%s", err, data, formatted)
	}
	return b, string(data)
}

// wantText ignores the width of white space.
func wantText(t *testing.T, text string, wants ...string) {
	t.Helper()
	squeezed := strings.Join(strings.Fields(text), " ")
	for _, want := range wants {
		if !strings.Contains(squeezed, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func testdata(t *testing.T, name string) []byte {
	t.Helper()
	return cltest.Must(os.ReadFile(filepath.Join("testdata", name)))(t)
}

// goCommand runs a command such as vet on the files. They count as part of this
// module, so that package cl is not compiled again.
func goCommand(t *testing.T, command string, files ...File) (output string, err error) {
	t.Helper()
	dir, args := t.TempDir(), strings.Fields(command)
	for _, f := range files {
		path := filepath.Join(dir, f.Name)
		cltest.Check(t, os.WriteFile(path, f.Data, 0o666))
		if filepath.Ext(path) == ".go" {
			args = append(args, path)
		}
	}
	data, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	return string(data), err
}
