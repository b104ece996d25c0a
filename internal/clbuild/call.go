package clbuild

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/builds"
	"github.com/oclcc/oclcc/internal/forms"
	"github.com/oclcc/oclcc/spirv"
)

// ErrOptions is wrapped by the error for options that are not valid.
var ErrOptions = errors.New("invalid options")

// A Call is one of the three calls, for one device.
type Call struct {
	Settings oclcc.Options
	// ForDriver has the vendors' options.
	ForDriver []string

	options string
	form    device.Form
	// workarounds is the host's own list. Modules are compiled plain, and get theirs as they load.
	workarounds string
}

// NewCall reads a call's options.
func NewCall(d *device.Description, form device.Form, options string) (*Call, error) {
	settings, forDriver, err := parseOptions(options)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrOptions, err)
	}
	c := &Call{ForDriver: forDriver, options: options, form: form, workarounds: settings.Workarounds}
	settings.Device, settings.Workarounds = d, "none"
	settings.Debug = settings.Debug || d != nil && d.IsSimulator() // for the lines in its reports
	settings.Std = cmp.Or(settings.Std, "CL1.2")                   // as a driver would
	c.Settings = forms.Apply(settings, form)
	return c, nil
}

// Build compiles a source, whose headers are the host's files.
func (c *Call) Build(source []byte) (*oclcc.Program, error) {
	compiled, err := c.executable(oclcc.HostFS{}, input(source))
	if d := c.Settings.Device; err != nil && d != nil && !d.HasExtension("cl_khr_fp64") {
		if lenient := c.withIdleDoubles(source); lenient != nil {
			return lenient, nil
		}
	}
	return compiled, err
}

// withIdleDoubles compiles a source that names double on a device without it, as shared headers do, if no kernel
// computes with one. The macros and the constants stay those of such a device.
func (c *Call) withIdleDoubles(source []byte) *oclcc.Program {
	settings := c.Settings
	settings.Extensions = append(slices.Clip(settings.Extensions), "+cl_khr_fp64")
	settings.Undefines = append(slices.Clip(settings.Undefines), "cl_khr_fp64", "__opencl_c_fp64")
	settings.SinglePrecisionConstant = true
	compiled, err := oclcc.CompileInputs(context.Background(), oclcc.HostFS{}, settings, input(source))
	if err != nil {
		return nil
	}
	if m, err := spirv.Read(compiled.Module); err != nil || settings.Device.CheckModule(m) != nil {
		return nil // source too, whose compiler would refuse the name
	}
	return compiled
}

// StopsAt reports whether a source stops in the preprocessor, as at an #error, only because it has some features.
func (c *Call) StopsAt(features []string, source []byte) bool {
	stops := func(settings oclcc.Options) bool {
		_, err := oclcc.Preprocess(context.Background(), oclcc.HostFS{}, settings, false, input(source))
		return err != nil
	}
	without := c.Settings
	without.Extensions = slices.Clone(without.Extensions)
	for _, name := range features {
		without.Extensions = append(without.Extensions, "-"+name)
	}
	return len(features) > 0 && stops(c.Settings) && !stops(without)
}

func input(source []byte) oclcc.Input {
	return oclcc.Input{Name: oclcc.SourceName, Source: append([]byte{}, source...)}
}

func (c *Call) executable(fsys fs.FS, inputs ...oclcc.Input) (*oclcc.Program, error) {
	c.Settings.Library = false
	return oclcc.CompileInputs(context.Background(), fsys, c.Settings, inputs...)
}

// ForBuilds returns what the driver is to build, for what [Call.Build] or [Call.Link] has made.
func (c *Call) ForBuilds(compiled *oclcc.Program) (builds.Input, error) {
	options, err := forms.DriverOptions(c.Settings, spirv.IsModule(compiled.Module))
	options = strings.TrimSpace(strings.Join(c.ForDriver, " ") + " " + options)
	return builds.Input{Device: c.Settings.Device, Code: compiled.Module, Form: c.form, Options: options, Workarounds: c.workarounds}, err
}

// Log returns the build log for a result: its warnings, or else the error. The result may be nil.
func Log(result *oclcc.Program, err error) string {
	if failure, ok := errors.AsType[*oclcc.Error](err); ok {
		return failure.Error() + "\n"
	}
	if err != nil {
		return "oclcc: error: " + err.Error() + "\n"
	}
	if result == nil {
		return ""
	}
	return diag.Printer{}.Format(result.Diagnostics)
}
