package main

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"slices"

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
		Name:                  "oclcc",
		Usage:                 "compile OpenCL C to SPIR-V",
		Reader:                stdin,
		Writer:                stdout,
		ErrWriter:             stderr,
		Commands:              subcommands(),
		SkipFlagParsing:       true,
		HideHelpCommand:       true,
		CustomAppHelpTemplate: helpTemplate,
		ExtraInfo:             helpSections,
		EnableBashCompletion:  true,
		BashComplete:          completeCompile,
		ExitErrHandler:        func(*cli.Context, error) {},
	}
	var err error
	if needsFramework(app, args[1:]) {
		err = app.RunContext(ctx, args)
	} else {
		err = compileCommand(ctx, app, args[1:])
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		newConsole(stderr).fail(err)
	}
	return 1
}

// needsFramework reports whether args ask for a subcommand or for completion.
// A compilation has its own option parser, since package flag cannot read
// -DNAME, and setting the framework up would add a tenth to a small one.
func needsFramework(app *cli.App, args []string) bool {
	if len(args) == 0 {
		return false
	}
	completing := args[len(args)-1] == "--generate-bash-completion" && !slices.Contains(args, "--")
	return completing || app.Command(args[0]) != nil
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
