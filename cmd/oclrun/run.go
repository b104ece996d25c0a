package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/jit"
	"github.com/oclcc/oclcc/spirv"
)

const runHelp = `Usage: oclrun run [OPTIONS] FILE LAUNCH...

Runs kernels of a .cl or .spv FILE (- is standard input) one after another, and
prints the buffers that they wrote. With no LAUNCH it lists the kernels.

  oclrun run pipes.cl 'producer[256](0..256, p) consumer[256](out, p)'

A launch is kernel[GLOBAL/LOCAL+OFFSET](ARGUMENTS), with LOCAL and OFFSET
optional and sizes such as 256 or 64,64. Arguments take the parameters' types:

  2.5   {1, 2}           a number, which fills a whole vector or struct; its parts
  [1, 2, 0*6]  zeros(8)  a buffer of these elements, where * repeats
  0..8  1..0:-0.25       a buffer of a range, without its end
  @FILE  text(@FILE)     a buffer of a file's bytes, or of its numbers
  pipe(64)  local(64)    a pipe of 64 packets; local memory of 64 elements
  NAME=...               names a buffer or pipe, for later launches and output
  NAME                   that one; if new, zeros or a pipe of the global size
  float(...)  null       data whose type the kernel does not give; a null pointer

The compiler's options, such as -D, -I and -cl-std, are accepted, and also:

`

// A request is a command line of "oclrun run".
type request struct {
	options       oclcc.Options
	device        string
	form          cl.Form
	prints, saves []string
	quiet, help   bool
}

func runCommand() *cli.Command {
	return &cli.Command{
		Name:  "run",
		Usage: "run one kernel or a chain",
		// The compiler's options are spelt as cc's, which only its parser reads.
		SkipFlagParsing:    true,
		CustomHelpTemplate: new(request).usage(),
		Action:             runKernels,
	}
}

func (r *request) flags() []oclcc.Flag {
	do := func(f func(string)) func(string) error {
		return func(value string) error { f(value); return nil }
	}
	help := do(func(string) { r.help = true })
	return []oclcc.Flag{
		{Name: "--device", Value: "SELECTOR", Help: deviceHelp, Set: do(func(v string) { r.device = v })},
		{Name: "--form", Value: "FORM", Help: "native, software or source; by default, what suits the device",
			Set: func(v string) (err error) { r.form, err = device.ParseForm(v); return err }},
		{Name: "--print", Value: "NAME", Help: "print this buffer", Set: do(func(v string) { r.prints = append(r.prints, v) })},
		{Name: "--save", Value: "NAME=FILE", Help: "save this buffer's bytes, or its numbers if FILE ends in .txt",
			Set: do(func(v string) { r.saves = append(r.saves, v) })},
		{Name: "--quiet", Help: "leave out each kernel's time", Set: do(func(string) { r.quiet = true })},
		{Name: "--help", Help: "show this text", Set: help},
		{Name: "-h", Set: help},
	}
}

func (r *request) usage() string {
	var text strings.Builder
	text.WriteString(runHelp)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, f := range r.flags() {
		if f.Help != "" {
			fmt.Fprintf(table, "  %s\t%s\n", strings.Replace(f.Usage(), "=", " ", 1), f.Help)
		}
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return text.String()
}

func runKernels(c *cli.Context) error {
	var r request
	operands, err := r.options.ParseArgs(c.Args().Slice(), oclcc.HostFS{}, r.flags()...)
	switch {
	case err != nil:
		return err
	case r.help:
		_, err := io.WriteString(c.App.Writer, r.usage())
		return err
	case len(operands) == 0:
		return errors.New("no file to run; see oclrun run --help")
	}
	text := strings.Join(operands[1:], " ")
	return withExcerpt(r.run(c, operands[0], text), text)
}

func (r *request) run(c *cli.Context, file, text string) (err error) {
	s := new(script)
	if text != "" {
		if s, err = parseScript(text); err != nil {
			return err
		}
	}
	p := plan{notes: c.App.ErrWriter}
	defer p.close()
	if err := r.load(&p, c, file); err != nil {
		return err
	}
	if len(s.Launches) == 0 {
		for _, k := range p.program.Descriptor().Kernels {
			fmt.Fprintln(c.App.Writer, k.String())
		}
	}
	for _, l := range s.Launches {
		if err := p.add(l); err != nil {
			return err
		}
	}
	outputs, err := p.outputs(r.prints, r.saves)
	if err != nil {
		return err
	}
	q, err := p.ctx.NewQueue(cl.Profiling)
	if err != nil {
		return err
	}
	defer q.Close()
	log := c.App.ErrWriter
	if r.quiet {
		log = io.Discard
	}
	if err := p.execute(q, log); err != nil {
		return err
	}
	return deliver(q, outputs, c.App.Writer, file)
}

// load gives the plan its context and program.
func (r *request) load(p *plan, c *cli.Context, file string) (err error) {
	var input []byte
	if file == "-" {
		file = "<stdin>"
		input, err = io.ReadAll(c.App.Reader)
	} else {
		input, err = os.ReadFile(file)
	}
	if err != nil {
		return err
	}
	d, err := cl.FindDevice(r.device)
	if err != nil {
		return err
	}
	if p.ctx, err = cl.NewContext(d, cl.WithForm(r.form)); err != nil {
		return err
	}
	p.closers = append(p.closers, p.ctx)
	if p.program, err = r.build(c, p.ctx, file, input); err != nil {
		return err
	}
	p.closers = append(p.closers, p.program)
	return nil
}

func (r *request) build(c *cli.Context, ctx *cl.Context, file string, input []byte) (*cl.Program, error) {
	// What --emit=opencl-c wrote has been compiled already, and its pipes are
	// pointers now.
	if desc, err := descriptor.DecodeSource(string(input)); desc != nil || err != nil || spirv.IsModule(input) {
		return jit.Load(ctx, input, r.options)
	}
	if strings.HasSuffix(file, ".spv") {
		return nil, fmt.Errorf("%s: %w", file, spirv.ErrNotSPIRV)
	}
	program, err := jit.BuildInputs(c.Context, ctx, oclcc.HostFS{}, r.options, oclcc.Input{Name: file, Source: input})
	if failure, ok := errors.AsType[*oclcc.Error](err); ok {
		fmt.Fprintln(c.App.ErrWriter, failure)
		return nil, errReported
	} else if err != nil {
		return nil, err
	}
	fmt.Fprint(c.App.ErrWriter, diag.Printer{}.Format(program.Diagnostics))
	return program.Program, nil
}
