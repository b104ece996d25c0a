package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/outfile"
)

const runHelp = `Usage: oclrun run [OPTIONS] FILE... LAUNCH...

Runs kernels one after another, and prints the buffers that they wrote and the
packets that they left. The files are OpenCL C, or one module; - is standard
input. With no LAUNCH it lists the kernels.

  oclrun run pipes.cl 'producer[256](0..256, p) consumer[256](out, p)'

A launch is kernel[GLOBAL/LOCAL+OFFSET](ARGUMENTS), with LOCAL and OFFSET
optional and sizes such as 256 or 64,64. A macro, an enumerator or a constant
can stand for any number. Arguments take the parameters' types:

  2.5   {1, 2}           a number, which fills a whole vector or struct; its parts
  [1, 2, 0*6]  zeros(8)  a buffer or pipe of these elements, where * repeats
  0..8  1..0:-0.25       the same of a range, without its end
  @FILE  text(@FILE)     the same of a file's bytes, or of its list or table
  pipe(64)  pipe(64, 1)  a pipe with room for 64 packets, empty or with some
  local(64)              local memory of 64 elements
  @in.png  image(64, 48) an image from a PNG or JPEG; a blank one
  sampler(linear, clamp) a sampler
  NAME=...               names a buffer, pipe or image, for later launches and output
  NAME                   that one; if new, it is blank and has the global size
  float(...)  null       data whose type the kernel does not give; a null pointer

The compiler's options, such as -D, -I and -cl-std, are accepted, and also:

`

// A request is a command line of "oclrun run".
type request struct {
	options       oclcc.Options
	device        string
	form          cl.Form
	prints, saves []string
	unchecked     []string
	repeat        int
	timeout       time.Duration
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
		{Name: "--device", Value: "DEVICE", Help: deviceHelp, Set: do(func(v string) { r.device = v })},
		{Name: "--form", Value: "FORM", Help: "native, software, baseline or source; by default, what suits the device",
			Set: func(v string) (err error) { r.form, err = device.ParseForm(v); return err }},
		{Name: "--print", Value: "NAME", Help: "print this buffer, pipe or image", Set: do(func(v string) { r.prints = append(r.prints, v) })},
		{Name: "--save", Value: "NAME=FILE", Help: "save its bytes; as numbers to a .txt FILE, or as an image to a .png",
			Set: do(func(v string) { r.saves = append(r.saves, v) })},
		{Name: "--repeat", Value: "N", Help: "run N times from the same data, and give the best and median times", Set: r.setRepeat},
		{Name: "--no-check", Value: "NAMES", Help: "turn off these checks of the simulator, as in race,unset",
			Set: do(func(v string) { r.unchecked = append(r.unchecked, strings.Split(v, ",")...) })},
		{Name: "--timeout", Value: "TIME", Help: "stop the simulator after a time, such as 10s",
			Set: func(v string) (err error) { r.timeout, err = time.ParseDuration(v); return err }},
		{Name: "--quiet", Help: "leave out each kernel's time", Set: do(func(string) { r.quiet = true })},
		{Name: "--help", Help: "show this text", Set: help},
		{Name: "-h", Set: help},
	}
}

func (r *request) setRepeat(value string) (err error) {
	if r.repeat, err = strconv.Atoi(value); err != nil || r.repeat < 1 {
		return fmt.Errorf("want a positive whole number, not %s", value)
	}
	return nil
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
	r := request{repeat: 1}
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
	files, text := splitOperands(operands)
	return withExcerpt(r.run(c, files, text), text)
}

func (r *request) run(c *cli.Context, files []string, text string) (err error) {
	s := new(script)
	if text != "" {
		if s, err = parseScript(text); err != nil {
			return err
		}
	}
	p := plan{notes: c.App.ErrWriter}
	defer p.close()
	if err := r.load(&p, c, files); err != nil {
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
	if err := r.execute(c.Context, &p, q); err != nil {
		return err
	}
	results, err := p.collect(q, outputs)
	if err != nil {
		return err
	}
	return outfile.Write(c.App.Writer, files, results...)
}

func (r *request) execute(ctx context.Context, p *plan, q *cl.Queue) error {
	// On a driver, which cannot stop a kernel, an interrupt must end the process.
	if p.ctx.Device().IsSimulator() {
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt)
		defer stop()
	}
	if r.timeout > 0 {
		var stop func()
		ctx, stop = context.WithTimeoutCause(ctx, r.timeout, fmt.Errorf("the --timeout of %v ran out", r.timeout))
		defer stop()
	}
	times, err := p.execute(ctx, q, r.repeat)
	if !r.quiet {
		p.reportTimes(p.notes, times)
	}
	return err
}
