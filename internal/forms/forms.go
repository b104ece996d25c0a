// Package forms compiles a program in the form that a device takes. Package jit and the layer share it.
package forms

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/printer"
)

// Apply sets the options that give a form.
func Apply(options oclcc.Options, form device.Form) oclcc.Options {
	options.Emit, options.Pipes = oclcc.EmitSPIRV, oclcc.PipesSoftware
	switch form {
	case device.Native:
		options.Pipes = oclcc.PipesNative
	case device.Baseline:
		options.Baseline = true
	case device.Source:
		options.Emit = oclcc.EmitOpenCLC
	}
	return options
}

// Compile compiles in a context's form, and again in the one that formFor prefers for this program, if that is another.
func Compile(ctx context.Context, fsys fs.FS, options oclcc.Options, form device.Form,
	formFor func(*descriptor.Module) device.Form, inputs ...oclcc.Input,
) (*oclcc.Program, error) {
	compiled, err := oclcc.CompileInputs(ctx, fsys, Apply(options, form), inputs...)
	if err != nil {
		return nil, err
	}
	if preferred := formFor(compiled.Descriptor); preferred != form {
		// The first form stands if the program has no other.
		if better, err := oclcc.CompileInputs(ctx, fsys, Apply(options, preferred), inputs...); err == nil {
			return better, nil
		}
	}
	return compiled, nil
}

// DriverOptions gives those of the options that the driver must be told, with SPIR-V or with portable source.
func DriverOptions(options oclcc.Options, isSPIRV bool) (string, error) {
	t, err := options.Target()
	if err != nil {
		return "", err
	}
	// SPIR-V has no language version to state.
	list := slices.DeleteFunc(printer.BuildOptions(t), func(o string) bool { return isSPIRV && strings.HasPrefix(o, "-cl-std=") })
	return strings.Join(list, " "), nil
}
