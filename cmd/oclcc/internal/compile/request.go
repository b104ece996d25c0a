package compile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/console"
	"github.com/oclcc/oclcc/diag"
)

// request is what a command line asks of the compiler.
type request struct {
	console.Console
	options oclcc.Options
	sources []string
	// optionFiles are the response files, and any deviceFile.
	optionFiles []string
	deviceFile  string

	output, header, headerName, descriptors string
	dependencies                            dependencyOptions
	workers                                 int

	preprocessOnly, noLineMarkers, checkOnly, validate bool
	help, version                                      bool
}

// Flags returns the options that the command adds to the compiler's.
func Flags() []oclcc.Flag { return new(request).flags() }

func (r *request) flags() []oclcc.Flag {
	d := &r.dependencies
	flags := append(make([]oclcc.Flag, 0, 32), []oclcc.Flag{
		{Name: "-o", Value: "FILE", Help: "write to FILE, or into it if it is a folder", Set: console.SetText(&r.output)},
		{Name: "--header", Value: "FILE", Help: "also write the module as a C header", Set: console.SetText(&r.header)},
		{Name: "--header-name", Value: "NAME", Help: "name the header's array (default NAME_spv)", Set: console.SetText(&r.headerName)},
		{Name: "--descriptors", Value: "FILE", Help: "also write the kernels' descriptors as JSON", Set: console.SetText(&r.descriptors)},
		{Name: "--validate", Help: "check the module with spirv-val", Set: console.SetTrue(&r.validate)},
		{Name: "-fsyntax-only", Help: "only check the source", Set: console.SetTrue(&r.checkOnly)},
		{Name: "-E", Help: "only preprocess", Set: console.SetTrue(&r.preprocessOnly)},
		{Name: "-P", Help: "leave line markers out of -E's output", Set: console.SetTrue(&r.noLineMarkers)},
		{Name: "-M", Help: "only write the files read, as a Make rule", Set: console.SetTrue(&d.only)},
		{Name: "-MD", Help: "also write that rule, beside the output", Set: console.SetTrue(&d.also)},
		{Name: "-MF", Value: "FILE", Help: "write the rule to FILE", Set: console.SetText(&d.file)},
		{Name: "-MT", Value: "TARGET", Help: "set the rule's target", Set: r.addTarget},
		{Name: "-MQ", Value: "TARGET", Help: "set the rule's target, quoted for Make", Set: r.addQuotedTarget},
		{Name: "-MP", Help: "add an empty rule for each header", Set: console.SetTrue(&d.phony)},
		{Name: "-MM", Set: console.SetTrue(&d.only)}, // there are no system headers to leave out
		{Name: "-MMD", Set: console.SetTrue(&d.also)},
		{Name: "--device", Value: "DEVICE", Set: r.setDevice}, // in place of the library's, which takes only a file
		{Name: "-j", Value: "N", Help: "compile N files at a time (default: one a core)", Set: r.setWorkers},
	}...)
	return append(append(flags, r.Flags()...),
		oclcc.Flag{Name: "--version", Help: "print the version", Set: console.SetTrue(&r.version)},
		oclcc.Flag{Name: "--help", Help: "print this help", Set: console.SetTrue(&r.help)},
		oclcc.Flag{Name: "-h", Set: console.SetTrue(&r.help)},
	)
}

func (r *request) addTarget(target string) error {
	r.dependencies.targets = append(r.dependencies.targets, target)
	return nil
}

func (r *request) addQuotedTarget(target string) error {
	quoted, err := quoteForMake(target)
	return errors.Join(err, r.addTarget(quoted))
}

func (r *request) setWorkers(value string) (err error) {
	if r.workers, err = strconv.Atoi(value); err != nil || r.workers < 1 {
		return fmt.Errorf("%q is not a positive number", value)
	}
	return nil
}

func (r *request) parse(args []string) (err error) {
	r.sources, err = r.options.ParseArgs(args, recordingFS{&r.optionFiles}, r.flags()...)
	return err
}

// recordingFS is the host's files, and notes which are opened.
type recordingFS struct{ opened *[]string }

func (r recordingFS) Open(name string) (fs.File, error) {
	*r.opened = append(*r.opened, name)
	return oclcc.HostFS{}.Open(name)
}

// makesModule reports whether the compiler is to run to its end.
func (r *request) makesModule() bool {
	return !r.preprocessOnly && !r.checkOnly && !r.dependencies.only
}

// checkCombination refuses options that would be silently without effect.
func (r *request) checkCombination(portable bool) error {
	d := &r.dependencies
	switch {
	case len(r.sources) == 0:
		return errors.New("no input files; see 'oclcc --help'")
	case !r.makesModule() && (r.header != "" || r.descriptors != "" || r.validate):
		return errors.New("--header, --descriptors and --validate need a module, which -E, -M and -fsyntax-only do not make")
	case r.validate && portable:
		return errors.New("--validate checks SPIR-V, and the output is OpenCL C")
	case r.header != "" && r.options.Emit == oclcc.EmitText:
		return errors.New("--header holds what a driver takes, which --emit=text is not")
	case r.headerName != "" && r.header == "":
		return errors.New("--header-name needs --header")
	case r.headerName != "" && !isIdentifier(r.headerName):
		return fmt.Errorf("--header-name: %q is not a C identifier", r.headerName)
	case !d.only && !d.also && (d.file != "" || d.phony || len(d.targets) > 0):
		return errors.New("-MF, -MT, -MQ and -MP need -M or -MD")
	}
	return nil
}

// mistypedSubcommand explains a first operand that is no file, and is nearly
// one of names.
func (r *request) mistypedSubcommand(names []string) error {
	if len(r.sources) == 0 || !isWord(r.sources[0]) {
		return nil
	}
	word := r.sources[0]
	meant := diag.Suggest(word, slices.Values(names))
	if word == "help" || word == "version" {
		meant = "--" + word
	}
	if _, err := os.Stat(word); meant != "" && err != nil {
		return fmt.Errorf("'%s' is no file or command; did you mean 'oclcc %s'?", word, meant)
	}
	return nil
}

// isWord reports whether arg looks like a subcommand, and not an option or a path.
func isWord(arg string) bool { return !strings.ContainsAny(arg, "./-") }

// AsksForCompletion reports whether a shell wants the words that can follow args.
func AsksForCompletion(args []string) bool {
	return len(args) > 0 && args[len(args)-1] == "--generate-bash-completion" && !slices.Contains(args, "--")
}
