package oclcc

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/flow"
	"github.com/oclcc/oclcc/internal/preprocess"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/parser"
	"github.com/oclcc/oclcc/sema"
	"github.com/oclcc/oclcc/types"
)

// ErrInternal marks a fault in the compiler itself, as opposed to one in the program.
var ErrInternal = errors.New("internal compiler error")

// compilation is the state of one call of the library.
type compilation struct {
	ctx      context.Context
	fsys     fs.FS
	options  *Options
	inputs   []Input
	target   *target.Target
	reporter *diag.Reporter
	names    lexer.Names
	types    *types.Universe

	files         []file
	loadedLibrary bool
	result        Program
	// err is a failure that has no place in the source.
	err error
}

// file is a source that has been checked.
type file struct {
	source  *preprocess.Preprocessor
	checker *sema.Checker
	tree    *ast.Program
}

// run does the work in a new compilation, and gives its result.
func run(ctx context.Context, fsys fs.FS, options *Options, inputs []Input, work func(*compilation)) (p *Program, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); preprocess.IsCutShort(fault) {
			p, err = nil, errors.New("a source file was cut short while it was being read")
		} else if fault != nil {
			p, err = nil, fmt.Errorf("%w: %v; please report it with the source that caused it\n%s", ErrInternal, fault, debug.Stack())
		}
	}()
	t, err := options.Target()
	if err != nil {
		return nil, err
	}
	if len(inputs) == 0 {
		return nil, errors.New("no source to compile")
	}
	c := &compilation{
		ctx: ctx, fsys: fsys, options: options, inputs: inputs, target: t,
		reporter: options.newReporter(new(diag.Sources)), types: types.NewUniverse(t.AddressBits),
	}
	work(c)
	result := c.result
	result.Diagnostics = c.reporter.Diagnostics()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case c.err != nil:
		return nil, c.err
	case c.reporter.HasErrors():
		return nil, &Error{result.Diagnostics}
	}
	return &result, nil
}

func (c *compilation) failed() bool {
	return c.err != nil || c.reporter.HasErrors() || c.ctx.Err() != nil
}

// open starts to preprocess an input, and gives what it is checked for. It gives nil if the input cannot be read.
func (c *compilation) open(input Input) (*preprocess.Preprocessor, *target.Target) {
	var text string
	var err error
	options, t := c.options, c.target
	if input.Options != nil {
		options = input.Options
		if t, err = options.Target(); err == nil {
			t.AddressBits = c.target.AddressBits
		}
	}
	switch {
	case err != nil:
	case input.Source != nil:
		text, err = preprocess.Decode(string(input.Source))
	case c.fsys == nil:
		err = &fs.PathError{Op: "open", Path: input.Name, Err: fs.ErrNotExist}
	default:
		text, err = preprocess.ReadFile(c.fsys, input.Name)
	}
	if err != nil {
		if pathError := new(fs.PathError); !errors.As(err, &pathError) {
			err = fmt.Errorf("%s: %w", input.Name, err)
		}
		c.err = errors.Join(c.err, err)
		return nil, nil
	}
	config := options.preprocessConfig(t, c.fsys)
	config.HasAttribute, config.HasBuiltin, config.HasFeature, config.HasExtension = hasAttribute, hasBuiltin, hasFeature, hasFeature
	return preprocess.New(c.ctx, config, &c.names, c.reporter, input.Name, text), t
}

func hasAttribute(name string) bool { return sema.AttributeArguments(name) != sema.UnknownAttribute }

func hasBuiltin(name string) bool {
	// Only its driver knows whether a device has a vendor's builtin.
	f := builtins.Lookup(name)
	return parser.IsBuiltin(name) || sema.IsIntrinsic(name) || f != nil && f.Family != builtins.Vendor
}

func hasFeature(name string) bool {
	switch name {
	case "c_static_assert", "c_generic_selections", "c_alignas", "c_alignof", "attribute_overloadable", "attribute_ext_vector_type":
		return true
	}
	return false
}

func (c *compilation) noteFiles(source *preprocess.Preprocessor) {
	if c.result.Files == nil {
		c.result.Files = source.Files()
		return
	}
	for _, path := range source.Files() {
		if !slices.Contains(c.result.Files, path) {
			c.result.Files = append(c.result.Files, path)
		}
	}
}

// check parses and checks each input.
func (c *compilation) check() []file {
	for _, input := range c.inputs {
		source, t := c.open(input)
		if source == nil {
			continue
		}
		checker := sema.New(c.types, t, &c.names, c.reporter)
		if !c.target.Portable { // source is printed from lists
			checker.MakeTables()
		}
		tree := c.parse(source, checker, c.reporter)
		if !c.failed() {
			flow.Check(tree, c.reporter)
		}
		c.files = append(c.files, file{source, checker, tree})
		c.noteFiles(source)
	}
	return c.files
}

func (c *compilation) parse(source *preprocess.Preprocessor, checker *sema.Checker, r *diag.Reporter) *ast.Program {
	tokens := source.Stream()
	defer tokens.Close()
	return parser.Parse(tokens, checker, &c.names, r)
}

// library checks routines that the compiler brings with it. They see none of the user's options.
func (c *compilation) library(text string) *ast.Program {
	t := target.New(target.CL30)
	t.AddressBits = c.target.AddressBits
	r := diag.NewReporter(c.reporter.Sources)
	r.Policy.Silent = true
	source := preprocess.New(context.WithoutCancel(c.ctx), preprocess.Config{Target: t}, &c.names, r, "<oclcc>", text)
	tree := c.parse(source, sema.New(c.types, t, &c.names, r), r)
	if r.HasErrors() {
		c.err = fmt.Errorf("%w: %s", ErrInternal, r.Diagnostics()[0])
	}
	c.loadedLibrary = true
	return tree
}
