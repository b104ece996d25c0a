package bindgen

import (
	"bytes"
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
)

// formKind is a way to compile a program, and the field of cl.Bundle that takes the result.
type formKind struct {
	id            device.Form
	emit          oclcc.Emit
	pipes         oclcc.Pipes
	extension     string
	field, goType string
}

var formKinds = [...]formKind{
	{device.Native, oclcc.EmitSPIRV, oclcc.PipesNative, ".spv", "Native", "[]byte"},
	{device.Software, oclcc.EmitSPIRV, oclcc.PipesSoftware, ".software.spv", "Software", "[]byte"},
	{device.Source, oclcc.EmitOpenCLC, oclcc.PipesSoftware, ".portable.cl", "Source", "string"},
}

// form is what became of one kind. With neither file nor sameAs, it is left out.
type form struct {
	*formKind
	file   string
	sameAs *formKind
	// obstacle is why the program cannot have the form.
	obstacle string
}

// compileForms adds each distinct form to b.Files.
func (b *Bindings) compileForms(ctx context.Context, fsys fs.FS, config *Config, want *descriptor.Module) ([]form, error) {
	forms := make([]form, len(formKinds))
	var firstFailure error
	for i := range forms {
		f := &forms[i]
		if f.formKind = &formKinds[i]; len(config.Forms) > 0 && !slices.Contains(config.Forms, f.id) {
			continue
		}
		options := config.Options
		options.Emit, options.Pipes = f.emit, f.pipes
		program, err := oclcc.CompileInputs(ctx, fsys, options, config.Sources...)
		if cause := obstacle(err); cause != nil && len(config.Forms) == 0 {
			b.leaveOut(f, cause)
			if firstFailure == nil {
				firstFailure = err
			}
			continue
		} else if err != nil {
			return nil, err
		}
		if !slices.EqualFunc(program.Descriptor.Kernels, want.Kernels, sameParameters) {
			return nil, fmt.Errorf("the kernels or their types differ in the %s form, so one set of bindings cannot call them all", f.id)
		}
		b.Diagnostics = appendNew(b.Diagnostics, program.Diagnostics)
		b.Headers = appendNew(b.Headers, program.Files)
		if last := len(b.Files) - 1; last >= 0 && bytes.Equal(b.Files[last].Data, program.Module) {
			f.sameAs = forms[i-1].formKind
			continue
		}
		f.file = config.fileName(f.extension)
		b.Files = append(b.Files, File{f.file, program.Module})
	}
	if len(b.Files) == 0 {
		return nil, errors.Join(errors.New("the program can have no form"), firstFailure)
	}
	return forms, nil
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
	note.Message = fmt.Sprintf("the %s form is left out, so devices that need it cannot run these bindings: %s", f.id, cause.Message)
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
