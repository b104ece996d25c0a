// Package forms gives the options that compile a program in a form, for package jit, the bindings and the layer.
package forms

import (
	"slices"
	"strings"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/printer"
)

// Apply sets the options that give a form.
func Apply(options oclcc.Options, form device.Form) oclcc.Options {
	options.Emit, options.Pipes = oclcc.EmitSPIRV, oclcc.PipesSoftware
	switch form {
	case device.Native:
		options.Emit, options.Pipes = "", oclcc.PipesNative // source, for a device without SPIR-V
	case device.Baseline:
		options.Baseline = true
	case device.Source:
		options.Emit = oclcc.EmitOpenCLC
	}
	return options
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
