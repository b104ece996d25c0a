// Package compile is oclcc without a subcommand.
package compile

import (
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/console"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/heap"
	"github.com/oclcc/oclcc/internal/outfile"
)

// These say that the command line asks for something that the caller prints.
var (
	ErrHelp    = errors.New("help was asked for")
	ErrVersion = errors.New("the version was asked for")
)

// Command is the surroundings of a compilation.
type Command struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Subcommands are suggested for a first operand that is no file.
	Subcommands []string
}

// Run carries out the command line args. An error is [ErrHelp], [ErrVersion] or
// [console.ErrReported].
func (c Command) Run(ctx context.Context, args []string) error {
	s := &session{request: request{Console: *console.New(c.Stderr)}, stdin: c.Stdin, stdout: c.Stdout}
	err := s.parse(args)
	switch {
	case err != nil:
	case s.help:
		return ErrHelp
	case s.version:
		return ErrVersion
	default:
		if err = s.mistypedSubcommand(c.Subcommands); err == nil {
			err = s.run(ctx)
		}
	}
	if err != nil && !errors.Is(err, console.ErrReported) {
		s.Fail(err)
		err = console.ErrReported
	}
	s.Close()
	return err
}

// session carries out a request.
type session struct {
	request
	files    heap.SourceFS
	stdin    io.Reader
	stdout   io.Writer
	portable bool // the output is OpenCL C
}

// run runs every job, also after one has failed.
func (s *session) run(ctx context.Context) error {
	t, err := s.options.Target()
	if err != nil {
		return err
	}
	s.portable = t.Portable
	if err := s.checkCombination(s.portable); err != nil {
		return err
	}
	jobs, err := s.plan(s.portable)
	if err != nil {
		return err
	}
	binary := s.makesModule() && !s.portable && s.options.Emit != oclcc.EmitText
	if binary && slices.ContainsFunc(jobs, func(j job) bool { return outfile.IsStdout(j.output) }) && console.IsTerminal(s.stdout) {
		return errors.New("will not write binary SPIR-V to a terminal; use -o FILE or --emit=text")
	}

	inputs := slices.Concat(s.sources, s.optionFiles)
	if i := slices.Index(s.sources, console.Stdio); i >= 0 {
		inputs[i] = "/dev/stdin" // it may be redirected from a file
	}
	next := s.start(ctx, jobs)
	for i, j := range jobs {
		s.Progress(i, len(jobs), j.sources[0])
		if !s.finish(next(i), inputs) {
			err = console.ErrReported
		}
	}
	return err
}

// start runs the jobs in parallel, and returns a function that waits for one.
// Results must be taken in order.
func (s *session) start(ctx context.Context, jobs []job) func(i int) result {
	workers := min(cmp.Or(s.workers, runtime.GOMAXPROCS(0)), len(jobs))
	if workers == 1 {
		return func(i int) result { return s.build(ctx, jobs[i]) }
	}
	results := make([]chan result, len(jobs))
	for i := range results {
		results[i] = make(chan result, 1)
	}
	// One slow file must not let the results after it fill memory.
	const waitingPerWorker = 16
	room := make(chan struct{}, waitingPerWorker*workers)
	var started atomic.Int64
	for range workers {
		go func() {
			for {
				room <- struct{}{}
				i := int(started.Add(1)) - 1
				if i >= len(jobs) {
					return
				}
				results[i] <- s.build(ctx, jobs[i])
			}
		}()
	}
	return func(i int) result {
		defer func() { <-room }()
		return <-results[i]
	}
}

// finish reports a result and writes its outputs, and returns whether all went well.
func (s *session) finish(r result, inputs []string) bool {
	s.Report(r.diagnostics)
	if r.err == nil {
		s.HideProgress() // standard output may be the same terminal
		r.err = outfile.Write(s.stdout, append(r.headers, inputs...), r.outputs...)
	}
	if r.err != nil && !errors.Is(r.err, console.ErrReported) {
		s.Fail(r.err)
	}
	return r.err == nil
}
