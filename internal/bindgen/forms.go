package bindgen

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/forms"
)

// formKind is a way to compile a program, and the field of cl.Bundle that takes the result.
type formKind struct {
	name          string
	id            device.Form
	debug         bool
	extension     string
	field, goType string
}

var formKinds = [...]formKind{
	{"native", device.Native, false, ".spv", "Native", "[]byte"},
	{"software", device.Software, false, ".software.spv", "Software", "[]byte"},
	{"baseline", device.Baseline, false, ".baseline.spv", "Baseline", "[]byte"},
	{"source", device.Source, false, ".portable.cl", "Source", "string"},
	{"debug", device.Native, true, ".debug.spv", "Debug", "[]byte"},
}

// FormNames lists the forms that bindings can embed.
func FormNames() (names []string) {
	for _, kind := range &formKinds {
		names = append(names, kind.name)
	}
	return names
}

// form is what became of one kind. With neither file nor sameAs, it is left out.
type form struct {
	*formKind
	file   string
	module []byte
	sameAs *formKind
	// obstacle is why the program cannot have the form.
	obstacle string
}

// compileForms adds each distinct form to b.Files.
func (b *Bindings) compileForms(ctx context.Context, fsys fs.FS, config *Config, want *descriptor.Module) ([]form, error) {
	all := make([]form, len(formKinds))
	var firstFailure error
	for i := range all {
		f := &all[i]
		if f.formKind = &formKinds[i]; len(config.Forms) > 0 && !slices.Contains(config.Forms, f.name) {
			continue
		}
		program, err := f.compile(ctx, fsys, config, want)
		if cause := obstacle(err); cause != nil && len(config.Forms) == 0 {
			b.leaveOut(f, cause)
			firstFailure = cmp.Or(firstFailure, err)
			continue
		} else if err != nil {
			return nil, err
		}
		b.Diagnostics = appendNew(b.Diagnostics, program.Diagnostics)
		b.Headers = appendNew(b.Headers, program.Files)
		if same := slices.IndexFunc(all, func(f form) bool { return bytes.Equal(f.module, program.Module) }); same >= 0 {
			f.sameAs = all[same].formKind
			continue
		}
		f.file, f.module = config.fileName(f.extension), program.Module
		b.Files = append(b.Files, File{f.file, f.module})
	}
	if len(b.Files) == 0 {
		return nil, errors.Join(errors.New("the program can have no form"), firstFailure)
	}
	return all, nil
}

func (k *formKind) compile(ctx context.Context, fsys fs.FS, config *Config, want *descriptor.Module) (*oclcc.Program, error) {
	options := forms.Apply(config.Options, k.id)
	options.Debug = options.Debug || k.debug
	options.Workarounds = cmp.Or(options.Workarounds, "none") // package cl adds those of the driver at hand
	program, err := oclcc.CompileInputs(ctx, fsys, options, config.Sources...)
	if err == nil && !slices.EqualFunc(program.Descriptor.Kernels, want.Kernels, sameParameters) {
		message := fmt.Sprintf("the kernels or their types differ in the %s form, so one set of bindings cannot call them all", k.name)
		return nil, &oclcc.Error{Diagnostics: []diag.Diagnostic{{Severity: diag.Error, Message: message}}}
	}
	return program, err
}

// obstacle gives the first error in a program that does not compile to a form.
// A warning that -Werror made an error is none, since the user asked to stop at it.
func obstacle(err error) *diag.Diagnostic {
	if failure, ok := errors.AsType[*oclcc.Error](err); ok {
		for i, d := range failure.Diagnostics {
			if d.Severity.IsError() && d.Warning == "" {
				return &failure.Diagnostics[i]
			}
		}
	}
	return nil
}

func (b *Bindings) leaveOut(f *form, cause *diag.Diagnostic) {
	f.obstacle = cause.Message
	note := *cause
	note.Severity = diag.Note
	note.Message = fmt.Sprintf("the %s form is left out, so devices that need it cannot run these bindings: %s", f.name, cause.Message)
	b.Diagnostics = append(b.Diagnostics, note)
}

func sameParameters(a, b descriptor.Kernel) bool {
	return a.Name == b.Name && reflect.DeepEqual(a.Args, b.Args)
}

// appendNew adds what an earlier form did not give already.
func appendNew[T any](list, more []T) []T {
	earlier := list
	for _, x := range more {
		if !slices.ContainsFunc(earlier, func(y T) bool { return reflect.DeepEqual(x, y) }) {
			list = append(list, x)
		}
	}
	return list
}
