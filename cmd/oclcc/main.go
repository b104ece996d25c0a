package main

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"
)

// version is set by the linker in a release.
var version string

// errReported fails a command whose messages have been printed already.
var errReported = errors.New("errors were reported")

func main() {
	delayCollector()
	os.Exit(run(context.Background(), os.Args, os.Stdin, os.Stdout, os.Stderr))
}

// run runs the command line args, and returns the exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := &cli.App{
		Name:      "oclcc",
		Usage:     "compile OpenCL C to SPIR-V",
		Reader:    stdin,
		Writer:    stdout,
		ErrWriter: stderr,
		Commands:  subcommands(),
		Action:    compileCommand,
		// Package flag cannot read -DNAME, or an option after a file name.
		SkipFlagParsing:       true,
		HideHelpCommand:       true,
		CustomAppHelpTemplate: helpTemplate,
		ExtraInfo:             helpSections,
		EnableBashCompletion:  true,
		BashComplete:          completeCompile,
		ExitErrHandler:        func(*cli.Context, error) {},
	}
	err := app.RunContext(ctx, args)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		newConsole(stderr).fail(err)
	}
	return 1
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
