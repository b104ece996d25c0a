package bindgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/oclcc/oclcc"
)

// Config says what to generate.
type Config struct {
	// Sources are linked into one program.
	Sources []oclcc.Input
	// Options must leave the form of the output open.
	Options oclcc.Options
	// Forms lists those of [FormNames] to embed, all of which must compile. If it is empty,
	// each form that the program can have is embedded.
	Forms []string

	Package string
	// Name names the files and the program's type. It defaults to the stem of
	// the first source.
	Name string
	// Prefix starts each name that the Go file declares.
	Prefix string
	// Types and Constants choose more to declare, by their names in the source.
	// In a name, * stands for any text.
	Types, Constants []string
	// Locate, if not nil, gives the way from the output folder to a source or a
	// header. The Go file then records them, so that tests notice a change.
	Locate func(path string) string
}

// A File is an output, named relative to the output folder.
type File struct {
	Name string
	Data []byte
}

// Bindings are the result of [Generate].
type Bindings struct {
	// Files holds the embedded files, and last the Go file.
	Files []File
	// Diagnostics holds the warnings, and a note for each form that the program cannot have.
	Diagnostics []oclcc.Diagnostic
	// Headers lists the headers that were read.
	Headers []string
}

// Generate compiles the sources and gives their bindings. A program with
// mistakes gives an [*oclcc.Error].
func Generate(ctx context.Context, fsys fs.FS, config Config) (*Bindings, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	analysis, err := oclcc.Analyze(ctx, fsys, config.Options, config.Sources...)
	if err != nil {
		return nil, err
	}
	if len(analysis.Descriptor.Kernels) == 0 {
		return nil, fmt.Errorf("'%s' has no kernel to make bindings for", config.Sources[0].Name)
	}
	b := &Bindings{Diagnostics: analysis.Diagnostics, Headers: analysis.Files}
	forms, err := b.compileForms(ctx, fsys, &config, analysis.Descriptor)
	if err != nil {
		return nil, err
	}
	sources, err := config.digests(fsys, b.Headers)
	if err != nil {
		return nil, err
	}
	text, err := newGenerator(&config, analysis).file(forms, sources)
	if err != nil {
		return nil, err
	}
	b.Files = append(b.Files, File{config.GoFile(), text})
	return b, nil
}

func (c *Config) check() error {
	switch o := &c.Options; {
	case len(c.Sources) == 0:
		return errors.New("no source to make bindings for")
	case o.Emit != "" || o.Pipes != "" || o.Device != nil || o.Baseline:
		return errors.New("bindings choose a form when they run, so --emit, --pipes, --baseline and --device do not apply; --forms limits the choice")
	case o.Library:
		return errors.New("bindings need a whole program, which -c does not make")
	case !isIdentifier(c.Package) || isKeyword(c.Package):
		return fmt.Errorf("%q cannot name a Go package", c.Package)
	case strings.HasSuffix(c.Package, "_test"):
		return fmt.Errorf("bindings cannot go in the external test package %s; generate them in the package itself", c.Package)
	case c.Prefix != "" && !isIdentifier(c.Prefix):
		return fmt.Errorf("%q cannot start a Go name", c.Prefix)
	case c.name() == "":
		return errors.New("the program's name has no letter or digit; give one with --name")
	}
	return nil
}

// name keeps only what go:embed and the go command take literally in a file name.
func (c *Config) name() string {
	source := filepath.Base(c.Sources[0].Name)
	return strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || r >= '0' && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, cmp.Or(c.Name, strings.TrimSuffix(source, filepath.Ext(source)))), "_-")
}

// fileName puts "_cl" after the name, so that none is taken for a test, for
// one system's file, or for a device on Windows.
func (c *Config) fileName(extension string) string { return c.name() + "_cl" + extension }

// GoFile gives the name of the Go file.
func (c *Config) GoFile() string { return c.fileName(".go") }

// FormFiles gives the name of each file that the Go file might embed.
func (c *Config) FormFiles() []string {
	var names []string
	for _, kind := range &formKinds {
		names = append(names, c.fileName(kind.extension))
	}
	return names
}
