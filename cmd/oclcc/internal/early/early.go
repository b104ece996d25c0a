// Package early starts a plain compilation before urfave/cli's dependencies are
// initialised, which would take a sixth of a small one's time.
//
// Go initialises the first package, by path, whose imports are ready. So
// nothing that this one imports may use a package that sorts after regexp and is
// not needed by it, such as runtime/debug. A test checks the order.
package early

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/oclcc/oclcc/cmd/oclcc/internal/compile"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/console"
)

// headStart is enough to compile a small file, and short enough that main tunes
// the collector before a large one needs it.
const headStart = 2 * time.Millisecond

var compilation sync.WaitGroup

func init() { //nolint:gochecknoinits // Running before the other initialisers is the point.
	if args := os.Args[min(1, len(os.Args)):]; compilesFiles(args) {
		compilation.Go(func() { compileAndExit(args) })
		time.Sleep(headStart)
	}
}

// Wait returns only if the command line is still to be carried out.
func Wait() { compilation.Wait() }

func compilesFiles(args []string) bool {
	isSource := func(arg string) bool { return filepath.Ext(arg) == ".cl" }
	return slices.ContainsFunc(args, isSource) && !compile.IsWord(args[0]) && !compile.AsksForCompletion(args)
}

// compileAndExit leaves help and the version to main.
func compileAndExit(args []string) {
	switch err := (compile.Command{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}).Run(context.Background(), args); {
	case err == nil:
		os.Exit(0)
	case errors.Is(err, console.ErrReported):
		os.Exit(1)
	}
}
