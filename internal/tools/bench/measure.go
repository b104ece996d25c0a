//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// compiler is a command, and perhaps a second that its output is piped into.
type compiler struct {
	name        string
	first, then []string
}

// cost is what one run took, by the measures below.
type cost [3]float64

const (
	seconds = iota
	memory  // the peak resident bytes of the largest process
	size    // the module's bytes
)

// measure gives each compiler's median cost, or its failure.
func measure(compilers []compiler, options []string, file, out string, rounds int) ([]cost, []error) {
	runs, errs := make([][]cost, len(compilers)), make([]error, len(compilers))
	for range rounds {
		for i, c := range compilers {
			taken, err := c.run(options, file, out)
			if runs[i] = append(runs[i], taken); err != nil {
				errs[i] = fmt.Errorf("%s on %s: %w", c.name, file, err)
			}
		}
	}
	medians := make([]cost, len(compilers))
	for i := range runs {
		slices.SortFunc(runs[i], func(a, b cost) int { return slices.Compare(a[:], b[:]) })
		medians[i] = runs[i][rounds/2]
	}
	return medians, errs
}

func (c compiler) run(options []string, file, out string) (taken cost, err error) {
	defer os.Remove(out)
	commands, err := c.commands(options, file, out)
	if err != nil {
		return taken, err
	}
	start := time.Now()
	for _, command := range commands {
		err = errors.Join(err, command.Start())
	}
	for _, command := range slices.Backward(commands) {
		err = errors.Join(err, command.Wait())
	}
	taken[seconds] = time.Since(start).Seconds()
	module, statErr := os.Stat(out)
	if err = errors.Join(err, statErr); err != nil {
		return taken, err
	}
	taken[size] = float64(module.Size())
	for _, command := range commands {
		taken[memory] = max(taken[memory], peakBytes(command.ProcessState))
	}
	return taken, nil
}

func (c compiler) commands(options []string, file, out string) ([]*exec.Cmd, error) {
	command := func(args ...string) *exec.Cmd { return exec.Command(args[0], args[1:]...) }
	if c.then == nil {
		return []*exec.Cmd{command(slices.Concat(c.first, options, []string{"-o", out, file})...)}, nil
	}
	first := command(slices.Concat(c.first, options, []string{"-o", "-", file})...)
	second := command(slices.Concat(c.then, []string{"-o", out})...)
	var err error
	second.Stdin, err = first.StdoutPipe()
	return []*exec.Cmd{first, second}, err
}

func peakBytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}
