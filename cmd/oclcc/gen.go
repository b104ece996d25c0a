package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/console"
	"github.com/oclcc/oclcc/internal/bindgen"
	"github.com/oclcc/oclcc/internal/outfile"
)

// checkVariable turns --check on for each gen that one `go generate` runs.
const checkVariable = "OCLCC_GEN_CHECK"

const genHelp = `Usage: oclcc gen [options] FILE.cl...

Links the files into one program, and writes NAME_cl.go with a typed method for
each kernel, beside the compiled forms that it embeds. In a Go file:

  //go:generate go tool oclcc gen FILE.cl

Options:
%s
It also takes the compiler options that 'oclcc --help' lists, such as -D and -I.
`

func genCommand() *cli.Command {
	return &cli.Command{
		Name:            "gen",
		Usage:           "write typed Go bindings, for go:generate",
		SkipFlagParsing: true,
		HideHelp:        true,
		BashComplete:    func(c *cli.Context) { completeFlags(c.App.Writer, new(genRequest).flags()) },
		Action: func(c *cli.Context) error {
			r := &genRequest{Console: *console.New(c.App.ErrWriter), folder: ".", check: os.Getenv(checkVariable) == "1"}
			defer r.Close()
			err := r.run(c.Context, c.Args().Slice(), c.App.Writer)
			if failure, ok := errors.AsType[*oclcc.Error](err); ok {
				r.Report(failure.Diagnostics)
			} else if err != nil && !errors.Is(err, console.ErrReported) {
				r.Fail(err)
			}
			if err != nil {
				return console.ErrReported
			}
			return nil
		},
	}
}

// genRequest is what a command line asks of gen.
type genRequest struct {
	console.Console
	bindgen.Config
	folder      string
	check, help bool
}

func (r *genRequest) flags() []oclcc.Flag {
	list := func(field *[]string) func(string) error {
		return func(value string) error { *field = append(*field, strings.Split(value, ",")...); return nil }
	}
	return append(append([]oclcc.Flag{
		{Name: "-o", Value: "FOLDER", Help: "write into FOLDER", Set: console.SetText(&r.folder)},
		{Name: "--package", Value: "NAME", Help: "name the Go package (default $GOPACKAGE)", Set: console.SetText(&r.Package)},
		{Name: "--name", Value: "NAME", Help: "name the program (default: the first file's stem)", Set: console.SetText(&r.Name)},
		{Name: "--prefix", Value: "TEXT", Help: "start each Go name with TEXT", Set: console.SetText(&r.Prefix)},
		{Name: "--const", Value: "NAMES", Help: "declare these macros, constants and tables, as in N,MAX_*", Set: list(&r.Constants)},
		{Name: "--type", Value: "NAMES", Help: "declare these types, though no kernel takes them", Set: list(&r.Types)},
		{Name: "--forms", Value: "FORMS", Help: "embed exactly these of " + strings.Join(bindgen.FormNames(), ","), Set: r.addForms},
		{Name: "--check", Help: "write nothing, and fail if the files are stale", Set: console.SetTrue(&r.check)},
	}, r.Flags()...),
		oclcc.Flag{Name: "--help", Help: "print this help", Set: console.SetTrue(&r.help)},
		oclcc.Flag{Name: "-h", Set: console.SetTrue(&r.help)},
	)
}

func (r *genRequest) addForms(value string) error {
	for name := range strings.SplitSeq(value, ",") {
		if !slices.Contains(bindgen.FormNames(), name) {
			return fmt.Errorf("%q is not one of %s", name, strings.Join(bindgen.FormNames(), ", "))
		}
		r.Forms = append(r.Forms, name)
	}
	return nil
}

func (r *genRequest) run(ctx context.Context, args []string, stdout io.Writer) error {
	sources, err := r.Options.ParseArgs(args, oclcc.HostFS{}, r.flags()...)
	switch {
	case err != nil:
		return err
	case r.help:
		_, err = fmt.Fprintf(stdout, genHelp, describeFlags(r.flags()))
		return err
	case len(sources) == 0:
		return errors.New("no input files; see 'oclcc gen --help'")
	case slices.Contains(sources, console.Stdio) || r.folder == console.Stdio:
		return errors.New("gen reads and writes files, not standard input or output")
	case filepath.Ext(r.folder) == ".go":
		return errors.New("-o names the folder for gen's files; --name names the files")
	}
	r.setSources(sources)

	folder, err := openGenFolder(r.folder, &r.Config)
	if err != nil {
		return err
	}
	if r.Package = cmp.Or(r.Package, r.generatingPackage(), folder.earlier.Package); r.Package == "" {
		return errors.New("name the Go package with --package, or run gen from a //go:generate line in its folder")
	}
	bindings, err := bindgen.Generate(ctx, oclcc.HostFS{}, r.Config)
	if err != nil {
		return err
	}
	r.Report(bindings.Diagnostics)
	changes, err := folder.compare(bindings.Files)
	if err != nil {
		return err
	}
	r.Report(folder.checkNeighbours(bindgen.ReadStamp(bindings.Files[len(bindings.Files)-1].Data)))
	if !r.check {
		return changes.apply(append(bindings.Headers, sources...))
	}
	for _, stale := range changes.describe() {
		r.Fail(errors.New(stale + "; run go generate"))
		err = console.ErrReported
	}
	return err
}

// generatingPackage returns the package that go generate is in, if the output goes there.
func (r *genRequest) generatingPackage() string {
	if here, err := os.Stat("."); err == nil && outfile.IsOneOf(here, []string{r.folder}) {
		return os.Getenv("GOPACKAGE")
	}
	return ""
}

// setSources makes each path relative, since __FILE__ and -g put it in the output.
func (r *genRequest) setSources(paths []string) {
	for _, list := range [...][]string{paths, r.Options.IncludeDirs, r.Options.Includes} {
		for i, path := range list {
			if filepath.IsAbs(path) {
				path = relativePath(".", path)
			}
			list[i] = filepath.ToSlash(path)
		}
	}
	for _, path := range paths {
		r.Sources = append(r.Sources, oclcc.Input{Name: path})
	}
	r.Locate = func(path string) string { return filepath.ToSlash(relativePath(r.folder, path)) }
}

// relativePath returns the way from folder to path, or path itself if there is none.
func relativePath(folder, path string) string {
	// The system takes ".." from where a folder really is, whatever links led there.
	real := func(folder string) string {
		absolute, _ := filepath.Abs(folder)
		resolved, _ := filepath.EvalSymlinks(absolute)
		return cmp.Or(resolved, absolute)
	}
	if here := real("."); !filepath.IsAbs(path) {
		path = filepath.Join(here, path)
	}
	way, err := filepath.Rel(real(folder), filepath.Join(real(filepath.Dir(path)), filepath.Base(path)))
	if err != nil {
		return path
	}
	return way
}
