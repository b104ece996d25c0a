package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/forms"
	"github.com/oclcc/oclcc/jit"
	"github.com/oclcc/oclcc/spirv"
)

// splitOperands parts the files from the script. The first operand is a file, whatever its name.
func splitOperands(operands []string) (files []string, script string) {
	n := 1
	for n < len(operands) && isFile(operands[n]) {
		n++
	}
	return operands[:n], strings.Join(operands[n:], " ")
}

func isFile(operand string) bool {
	_, err := os.Stat(operand)
	return operand == "-" || filepath.Ext(operand) != "" && (err == nil || !strings.ContainsAny(operand, "[("))
}

func readInputs(files []string, stdin io.Reader) (inputs []oclcc.Input, err error) {
	for _, file := range files {
		input := oclcc.Input{Name: file}
		if file == "-" {
			input.Name = "<stdin>"
			input.Source, err = io.ReadAll(stdin)
		} else {
			input.Source, err = os.ReadFile(file)
		}
		switch {
		case err != nil:
			return nil, err
		case strings.HasSuffix(file, ".spv") && !spirv.IsModule(input.Source):
			return nil, fmt.Errorf("%s: %w", file, spirv.ErrNotSPIRV)
		case len(files) > 1 && isCompiled(input):
			return nil, fmt.Errorf("%s has been compiled already, and only sources can be linked", input.Name)
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

// isCompiled is true of what --emit=opencl-c wrote too, whose pipes are pointers now.
func isCompiled(input oclcc.Input) bool {
	if spirv.IsModule(input.Source) {
		return true
	}
	desc, err := descriptor.DecodeSource(string(input.Source))
	return desc != nil || err != nil
}

// load gives the plan its context and program.
func (r *request) load(p *plan, c *cli.Context, files []string) error {
	inputs, err := readInputs(files, c.App.Reader)
	if err != nil {
		return err
	}
	d, err := findDevice(r.device)
	if err != nil {
		return err
	}
	switch {
	case !d.IsSimulator() && r.timeout > 0:
		return errors.New("--timeout needs --device sim, since a driver cannot stop a kernel")
	case d.IsSimulator() && r.device == "" && os.Getenv(cl.DeviceVariable) == "":
		fmt.Fprintln(p.notes, "oclrun: note: there is no OpenCL driver, so this runs on the simulator, which is for testing, not for speed")
	}
	if p.ctx, err = cl.NewContext(d, cl.WithForm(r.form), cl.WithoutChecks(r.unchecked...)); err != nil {
		return err
	}
	p.closers = append(p.closers, p.ctx)
	if slices.ContainsFunc(inputs, isCompiled) {
		p.constants = func() (map[string]string, error) {
			return nil, errors.New("a compiled program keeps no macros or enumerators")
		}
		p.program, err = jit.Load(p.ctx, inputs[0].Source, r.options)
	} else {
		err = r.compile(p, c, inputs)
	}
	if err == nil {
		p.closers = append(p.closers, p.program)
	}
	return err
}

func (r *request) compile(p *plan, c *cli.Context, inputs []oclcc.Input) error {
	program, err := jit.BuildInputs(c.Context, p.ctx, oclcc.HostFS{}, r.options, inputs...)
	if err != nil {
		return err
	}
	fmt.Fprint(p.notes, diag.Printer{}.Format(program.Diagnostics))
	p.program = program.Program
	p.constants = sync.OnceValues(func() (map[string]string, error) {
		options := forms.Apply(r.options, program.Form())
		options.Device = &p.ctx.Device().Description
		analysis, err := oclcc.Analyze(c.Context, oclcc.HostFS{}, options, inputs...)
		if err != nil {
			return nil, err
		}
		return numbersOf(analysis), nil
	})
	return nil
}
