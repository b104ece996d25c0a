package compile

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/console"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/outfile"
	"github.com/oclcc/oclcc/internal/preprocess"
)

const stdinName = "<stdin>"

// result is what a job made.
type result struct {
	outputs     []outfile.File
	headers     []string
	diagnostics []diag.Diagnostic
	err         error
}

// build runs a job as far as it can go without writing anything.
func (s *session) build(ctx context.Context, j job) result {
	inputs, err := s.inputs(j)
	if err != nil {
		return result{err: err}
	}
	program, err := s.compile(ctx, inputs)
	if failure, ok := errors.AsType[*oclcc.Error](err); ok {
		return result{diagnostics: failure.Diagnostics, err: console.ErrReported}
	} else if err != nil {
		return result{err: err}
	}
	r := result{headers: program.Files, diagnostics: program.Diagnostics}
	if s.validate {
		r.err = s.validateProgram(ctx, program, inputs)
	}
	if r.err == nil {
		r.outputs, r.err = s.outputs(j, program)
	}
	return r
}

func (s *session) inputs(j job) ([]oclcc.Input, error) {
	inputs := make([]oclcc.Input, len(j.sources))
	for i, name := range j.sources {
		if inputs[i].Name = name; name != console.Stdio {
			continue
		}
		text, err := preprocess.Read(s.stdin, 0)
		if err != nil {
			return nil, fmt.Errorf("cannot read standard input: %w", err)
		}
		inputs[i] = oclcc.Input{Name: stdinName, Source: append([]byte{}, text...)}
	}
	return inputs, nil
}

func (s *session) compile(ctx context.Context, inputs []oclcc.Input) (*oclcc.Program, error) {
	switch {
	case s.preprocessOnly || s.dependencies.only:
		return oclcc.Preprocess(ctx, &s.files, s.options, !s.noLineMarkers, inputs...)
	case s.checkOnly:
		return oclcc.Check(ctx, &s.files, s.options, inputs...)
	}
	return oclcc.CompileInputs(ctx, &s.files, s.options, inputs...)
}

func (s *session) validateProgram(ctx context.Context, program *oclcc.Program, inputs []oclcc.Input) (err error) {
	if options := s.options; options.Emit == oclcc.EmitText {
		options.Emit = oclcc.EmitSPIRV // spirv-val reads no text
		if program, err = oclcc.CompileInputs(ctx, &s.files, options, inputs...); err != nil {
			return err
		}
	}
	return validate(ctx, program.Module)
}

// outputs returns the files to write. The module is last, so that after an
// interrupt a build tool never finds it new beside an old dependency file.
func (s *session) outputs(j job, program *oclcc.Program) ([]outfile.File, error) {
	var outputs []outfile.File
	if j.depfile != "" {
		others := program.Files
		if s.deviceFile != "" {
			others = append(others, s.deviceFile)
		}
		rule, err := s.dependencies.rule(j.target, j.sources, others)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, outfile.File{Path: j.depfile, Data: rule})
	}
	if s.header != "" {
		suffix := "_spv"
		if s.portable {
			suffix = "_cl"
		}
		name := cmp.Or(s.headerName, arrayName(j.sources[0], suffix))
		outputs = append(outputs, outfile.File{Path: s.header, Data: cHeader(name, program.Module, s.portable)})
	}
	if s.descriptors != "" {
		data, err := json.MarshalIndent(program.Descriptor, "", "  ")
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, outfile.File{Path: s.descriptors, Data: append(data, '\n')})
	}
	if j.output != "" {
		outputs = append(outputs, outfile.File{Path: j.output, Data: program.Module})
	}
	return outputs, nil
}
