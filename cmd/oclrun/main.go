package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"
)

// errReported ends the command with status 1 after its messages have been printed.
var errReported = errors.New("reported")

func main() { os.Exit(run(os.Args, os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := &cli.App{
		Name:                 "oclrun",
		Usage:                "list OpenCL devices, and run kernels with no host code",
		Version:              buildVersion(),
		Commands:             []*cli.Command{devicesCommand(), runCommand()},
		EnableBashCompletion: true,
		Reader:               stdin,
		Writer:               stdout,
		ErrWriter:            stderr,
		OnUsageError:         usageError,
		ExitErrHandler:       func(*cli.Context, error) {},
		Action: func(c *cli.Context) error {
			if c.Args().Present() {
				return fmt.Errorf("unknown command %q; the commands are devices and run", c.Args().First())
			}
			return cli.ShowAppHelp(c)
		},
	}
	err := app.Run(args)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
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
