package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/bindgen"
	"github.com/oclcc/oclcc/internal/outfile"
	"github.com/oclcc/oclcc/spirv"
)

// genFolder is the output folder, as an earlier run of gen left it.
type genFolder struct {
	path   string
	config *bindgen.Config
	// earlier is the stamp of the Go file that is there, if any.
	earlier bindgen.Stamp
}

// openGenFolder refuses to take over a Go file that is not this program's.
func openGenFolder(path string, config *bindgen.Config) (*genFolder, error) {
	f := &genFolder{path: path, config: config}
	goFile := f.join(config.GoFile())
	text, err := f.read(config.GoFile())
	if err != nil || len(text) == 0 {
		return f, err
	}
	stamp := bindgen.ReadStamp(text)
	if stamp == nil {
		return nil, notGenerated(goFile)
	}
	if len(stamp.Origins) > 0 && !slices.Contains(config.Origins(), stamp.Origins[0]) && f.has(stamp.Origins[0]) {
		return nil, fmt.Errorf("'%s' holds the bindings of '%s'; delete it, or choose another --name", goFile, f.join(stamp.Origins[0]))
	}
	f.earlier = *stamp
	return f, nil
}

func notGenerated(path string) error {
	return fmt.Errorf("will not replace '%s', which gen did not write; move it, or choose another --name", path)
}

func (f *genFolder) join(name string) string { return filepath.Join(f.path, name) }

func (f *genFolder) has(name string) bool {
	_, err := os.Stat(f.join(name))
	return !errors.Is(err, fs.ErrNotExist)
}

// read returns nil for a file that is not there.
func (f *genFolder) read(name string) ([]byte, error) {
	data, err := os.ReadFile(f.join(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// genChanges is what would bring a folder up to date.
type genChanges struct {
	folder string
	write  []outfile.File
	remove []string
}

func (f *genFolder) compare(files []bindgen.File) (*genChanges, error) {
	c := &genChanges{folder: f.path}
	// The Go file comes last, so that it never embeds a file that is not yet there.
	for _, name := range append(f.config.FormFiles(), f.config.GoFile()) {
		old, err := f.read(name)
		if err != nil {
			return nil, err
		}
		isOurs := name == f.config.GoFile() || slices.Contains(f.earlier.Embeds, name) || isCompiled(old)
		switch i := slices.IndexFunc(files, func(file bindgen.File) bool { return file.Name == name }); {
		case i < 0:
			if old != nil && isOurs {
				c.remove = append(c.remove, f.join(name))
			}
		case sameContents(old, files[i].Data):
		case len(old) > 0 && !isOurs:
			return nil, notGenerated(f.join(name))
		default:
			c.write = append(c.write, outfile.File{Path: f.join(name), Data: files[i].Data})
		}
	}
	return c, nil
}

// isCompiled reports whether data is a module or portable source from oclcc.
func isCompiled(data []byte) bool {
	description, module, _ := readCompiled(data)
	if module != nil {
		description, _ = descriptor.Decode(module.Strings) // another compiler's has none
	}
	return description != nil
}

// sameContents allows for the line ends that Git gives text on Windows.
func sameContents(old, data []byte) bool {
	if !spirv.IsModule(data) {
		old = bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n"))
	}
	return bytes.Equal(old, data)
}

// checkNeighbours warns of other bindings in the folder that clash with the new
// ones, or whose sources are gone. Those are not removed, since they may now be
// the only copy of their program.
func (f *genFolder) checkNeighbours(ours *bindgen.Stamp) (warnings []diag.Diagnostic) {
	warn := func(format string, args ...any) {
		warnings = append(warnings, diag.Diagnostic{Severity: diag.Warn, Message: fmt.Sprintf(format, args...)})
	}
	entries, _ := os.ReadDir(f.path) // a folder that cannot be read fails the write
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, "_cl.go") || name == f.config.GoFile() {
			continue
		}
		text, _ := f.read(name)
		other := bindgen.ReadStamp(text)
		if other == nil {
			continue
		}
		if len(other.Origins) > 0 && !slices.ContainsFunc(other.Origins, f.has) {
			warn("'%s' was generated from '%s', which is gone; if that is meant, delete %s*",
				f.join(name), f.join(other.Origins[0]), f.join(strings.TrimSuffix(name, "go")))
		} else if i := slices.IndexFunc(ours.Names, func(n string) bool { return slices.Contains(other.Names, n) }); i >= 0 {
			warn("'%s' declares %s too; give both sources to one gen so that they share it, or use --prefix", f.join(name), ours.Names[i])
		}
	}
	return warnings
}

func (c *genChanges) describe() (lines []string) {
	for _, o := range c.write {
		lines = append(lines, fmt.Sprintf("'%s' is missing or out of date", o.Path))
	}
	for _, path := range c.remove {
		lines = append(lines, fmt.Sprintf("'%s' is left over from an earlier run", path))
	}
	return lines
}

func (c *genChanges) apply(inputs []string) error {
	if err := os.MkdirAll(c.folder, 0o777); err != nil {
		return err
	}
	err := outfile.Write(nil, inputs, c.write...)
	for _, path := range c.remove {
		if info, missing := os.Stat(path); err == nil && missing == nil && !outfile.IsOneOf(info, inputs) {
			err = os.Remove(path)
		}
	}
	return err
}
