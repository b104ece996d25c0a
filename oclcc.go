package oclcc

import (
	"context"
	"io/fs"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/printer"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/internal/rewrite"
	"github.com/oclcc/oclcc/lower"
	"github.com/oclcc/oclcc/spirv"
)

// SourceName is the file name in messages about the source given to [Compile].
const SourceName = "<source>"

// Compile compiles one source that includes no files.
func Compile(ctx context.Context, source []byte, options Options) (*Program, error) {
	if source == nil {
		source = []byte{}
	}
	return CompileInputs(ctx, nil, options, Input{Name: SourceName, Source: source})
}

// CompileFS compiles files of fsys, and links them into one module.
func CompileFS(ctx context.Context, fsys fs.FS, options Options, paths ...string) (*Program, error) {
	inputs := make([]Input, len(paths))
	for i, path := range paths {
		inputs[i].Name = path
	}
	return CompileInputs(ctx, fsys, options, inputs...)
}

// CompileInputs compiles sources and links them into one module. Headers come from fsys, which may be nil.
func CompileInputs(ctx context.Context, fsys fs.FS, options Options, inputs ...Input) (*Program, error) {
	return run(ctx, fsys, &options, inputs, func(c *compilation) {
		tree := c.link()
		if c.files = nil; !c.failed() { // so that the tree is garbage once it has been lowered
			c.generate(tree)
		}
	})
}

// Check finds the mistakes in each source, and makes no module. Since nothing is linked, a function may be left undefined.
func Check(ctx context.Context, fsys fs.FS, options Options, inputs ...Input) (*Program, error) {
	options.Library = true
	return run(ctx, fsys, &options, inputs, func(c *compilation) {
		for _, file := range c.check() {
			if !c.failed() {
				rewrite.Prune(file.tree, c.target, c.reporter)
			}
		}
	})
}

// Preprocess gives as its Module the text of the sources after preprocessing. With lineMarkers it says where each line came from.
func Preprocess(ctx context.Context, fsys fs.FS, options Options, lineMarkers bool, inputs ...Input) (*Program, error) {
	return run(ctx, fsys, &options, inputs, func(c *compilation) {
		for _, input := range c.inputs {
			if source, _ := c.open(input); source != nil {
				c.result.Module = append(c.result.Module, source.Text(lineMarkers)...)
				c.noteFiles(source)
			}
		}
	})
}

// Analyze checks and links sources, and gives the tree instead of a module.
func Analyze(ctx context.Context, fsys fs.FS, options Options, inputs ...Input) (*Analysis, error) {
	var a Analysis
	p, err := run(ctx, fsys, &options, inputs, func(c *compilation) {
		if a.Tree, a.Sources = c.link(), c.reporter.Sources; !c.failed() {
			c.result.Descriptor = describe(a.Tree, c.target, a.Sources)
			a.Macros = c.constantMacros()
		}
	})
	if err != nil {
		return nil, err
	}
	a.Program = *p
	return &a, nil
}

func (c *compilation) link() *ast.Program {
	files := c.check()
	if c.failed() {
		return nil
	}
	trees := make([]*ast.Program, len(files))
	for i, file := range files {
		trees[i] = file.tree
		// Pipes are rewritten, and run on Intel's runtime, only in a module of a version that has them.
		c.target.Std = max(c.target.Std, file.checker.Target().Std)
	}
	return rewrite.Link(trees, c.reporter)
}

// generate takes a checked and linked tree through the stages that remain.
func (c *compilation) generate(tree *ast.Program) {
	t, r := c.target, c.reporter
	description := describe(tree, t, r.Sources)
	c.result.Descriptor = description
	if rewrite.Prune(tree, t, r); c.failed() {
		return
	}
	rewrite.Traps(tree, t, r)
	describePipes(description, tree, t)
	if t.SuitProgram(description); description.Pipes != descriptor.NoPipes || t.SoftwarePipes {
		if rewrite.Pipes(tree, t, c.library, r); c.failed() {
			return
		}
		if c.loadedLibrary {
			rewrite.Prune(tree, t, r)
		}
	}
	if rewrite.Supply(tree, t, c.library, r); c.failed() {
		return
	}
	if t.Portable {
		c.result.Module, c.err = c.finishSource(printer.Program(tree, t, description.Encode()))
		return
	}
	if plain := lower.Module(tree, t, description.Encode(), r); !c.failed() {
		c.result.Module, c.err = c.finish(plain)
	}
}

// finishSource gives text the workarounds of a named driver. Text for any driver gets them from the host that loads it.
func (c *compilation) finishSource(text []byte) ([]byte, error) {
	selected, err := c.options.workarounds()
	if err != nil {
		return nil, err
	}
	return quirks.ApplyToSource(text, selected, c.options.Device), nil
}

// finish gives the plain module its workarounds, and the form that was asked for.
func (c *compilation) finish(plain []byte) ([]byte, error) {
	selected, err := c.options.workarounds()
	if err != nil {
		return nil, err
	}
	data, err := quirks.Apply(plain, selected)
	if err != nil {
		return nil, err
	}
	if c.options.Emit != EmitText {
		return spirv.Seal(data), nil
	}
	module, err := spirv.Read(data)
	if err != nil {
		return nil, err
	}
	return module.Text(), nil
}
