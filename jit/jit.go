package jit

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/internal/forms"
	"github.com/oclcc/oclcc/spirv"
)

// A Program is a built program and the compiler's warnings about it.
type Program struct {
	*cl.Program
	Diagnostics []oclcc.Diagnostic
}

// Build compiles a source that includes no files. Messages call it name.
func Build(c *cl.Context, name string, source []byte, options oclcc.Options) (*Program, error) {
	return BuildContext(context.Background(), c, name, source, options)
}

// BuildContext is [Build], and gives up when ctx ends.
func BuildContext(ctx context.Context, c *cl.Context, name string, source []byte, options oclcc.Options) (*Program, error) {
	return BuildInputs(ctx, c, nil, options, oclcc.Input{Name: name, Source: append([]byte{}, source...)})
}

// BuildFS compiles a file of fsys, such as an [embed.FS], which also holds its headers.
func BuildFS(c *cl.Context, fsys fs.FS, path string, options oclcc.Options) (*Program, error) {
	return BuildFSContext(context.Background(), c, fsys, path, options)
}

// BuildFSContext is [BuildFS], and gives up when ctx ends.
func BuildFSContext(ctx context.Context, c *cl.Context, fsys fs.FS, path string, options oclcc.Options) (*Program, error) {
	return BuildInputs(ctx, c, fsys, options, oclcc.Input{Name: path})
}

// BuildInputs compiles and links inputs as [oclcc.CompileInputs] does, and builds
// the result. A mistake in the source is an [*oclcc.Error].
//
// It sets options.Device. It also sets Emit and Pipes from the context's form,
// unless either is given, and Debug on the simulator, whose faults give lines.
func BuildInputs(ctx context.Context, c *cl.Context, fsys fs.FS, options oclcc.Options, inputs ...oclcc.Input) (*Program, error) {
	if c == nil || options.Emit == oclcc.EmitText || options.Library {
		return nil, errors.New("jit: a runnable program needs a context, and is neither assembly text nor a library")
	}
	options.Device = &c.Device().Description
	options.Workarounds = cmp.Or(options.Workarounds, "none") // package cl adds the driver's to each kernel that is used
	options.Debug = options.Debug || c.Device().IsSimulator()
	if options.Emit == "" && options.Pipes == "" {
		options = forms.Apply(options, c.Form())
	}
	compiled, err := oclcc.CompileInputs(ctx, fsys, options, inputs...)
	if err != nil {
		return nil, err
	}
	program, err := Load(c, compiled.Module, options)
	if err != nil {
		return nil, err
	}
	return &Program{program, compiled.Diagnostics}, nil
}

// Load builds what the compiler has written, SPIR-V or portable source, and
// gives the driver those of the options that concern it.
func Load(c *cl.Context, module []byte, options oclcc.Options) (*cl.Program, error) {
	if !spirv.IsModule(module) {
		return c.NewProgramFromSource(string(module), "")
	}
	forDriver, err := forms.DriverOptions(options, true)
	if err != nil {
		return nil, err
	}
	return c.NewProgramFromIL(module, forDriver)
}
