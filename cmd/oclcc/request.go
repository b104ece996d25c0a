package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"

	"github.com/oclcc/oclcc"
)

// stdio is the file name that stands for standard input or output.
const stdio = "-"

// request is what a command line asks of the compiler.
type request struct {
	console
	options oclcc.Options
	sources []string
	// optionFiles are the response files, and last any device description.
	optionFiles []string

	output, header, headerName, descriptors string
	dependencies                            dependencyOptions
	workers                                 int

	preprocessOnly, noLineMarkers, checkOnly, validate bool
	help, version                                      bool
}

func (r *request) flags() []oclcc.Flag {
	d := &r.dependencies
	flags := append(make([]oclcc.Flag, 0, 32), []oclcc.Flag{
		{Name: "-o", Value: "FILE", Help: "write to FILE, or into it if it is a folder", Set: setText(&r.output)},
		{Name: "--header", Value: "FILE", Help: "also write the module as a C header", Set: setText(&r.header)},
		{Name: "--header-name", Value: "NAME", Help: "name the header's array (default NAME_spv)", Set: setText(&r.headerName)},
		{Name: "--descriptors", Value: "FILE", Help: "also write the kernels' descriptors as JSON", Set: setText(&r.descriptors)},
		{Name: "--validate", Help: "check the module with spirv-val", Set: setTrue(&r.validate)},
		{Name: "-fsyntax-only", Help: "only check the source", Set: setTrue(&r.checkOnly)},
		{Name: "-E", Help: "only preprocess", Set: setTrue(&r.preprocessOnly)},
		{Name: "-P", Help: "leave line markers out of -E's output", Set: setTrue(&r.noLineMarkers)},
		{Name: "-M", Help: "only write the files read, as a Make rule", Set: setTrue(&d.only)},
		{Name: "-MD", Help: "also write that rule, beside the output", Set: setTrue(&d.also)},
		{Name: "-MF", Value: "FILE", Help: "write the rule to FILE", Set: setText(&d.file)},
		{Name: "-MT", Value: "TARGET", Help: "set the rule's target", Set: r.addTarget},
		{Name: "-MQ", Value: "TARGET", Help: "set the rule's target, quoted for Make", Set: r.addQuotedTarget},
		{Name: "-MP", Help: "add an empty rule for each header", Set: setTrue(&d.phony)},
		{Name: "-MM", Set: setTrue(&d.only)}, // there are no system headers to leave out
		{Name: "-MMD", Set: setTrue(&d.also)},
		{Name: "-j", Value: "N", Help: "compile N files at a time (default: one a core)", Set: r.setWorkers},
	}...)
	return append(append(flags, r.console.flags()...),
		oclcc.Flag{Name: "--version", Help: "print the version", Set: setTrue(&r.version)},
		oclcc.Flag{Name: "--help", Help: "print this help", Set: setTrue(&r.help)},
		oclcc.Flag{Name: "-h", Set: setTrue(&r.help)},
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
