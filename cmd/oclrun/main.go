package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/sim"
)

func main() { os.Exit(run(os.Args, os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := &cli.App{
		Name:                 "oclrun",
		Usage:                "list OpenCL devices, and run kernels with no host code",
		Version:              buildVersion(),
		Commands:             []*cli.Command{devicesCommand(), runCommand(), cacheCommand()},
		EnableBashCompletion: true,
		Reader:               stdin,
		Writer:               stdout,
		ErrWriter:            stderr,
		OnUsageError:         usageError,
		ExitErrHandler:       func(*cli.Context, error) {},
		Action: func(c *cli.Context) error {
			if c.Args().Present() {
				return fmt.Errorf("unknown command %q; the commands are devices, run and cache", c.Args().First())
			}
			return cli.ShowAppHelp(c)
		},
	}
	err := app.Run(args)
	if err == nil {
		return 0
	}
	// These two read as a compiler's errors do, so an editor can follow them.
	if mistakes, ok := errors.AsType[*oclcc.Error](err); ok {
		fmt.Fprintln(stderr, mistakes)
	} else if fault, ok := errors.AsType[*sim.Fault](err); ok {
		fmt.Fprintln(stderr, fault)
	} else {
		fmt.Fprintln(stderr, "oclrun: error:", err)
	}
	return 1
}

// version is set by the linker in a release.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// usageError keeps the whole help from burying one line of error.
func usageError(_ *cli.Context, err error, _ bool) error { return err }
