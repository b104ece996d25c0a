package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc/cmd/oclcc/internal/compile"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/console"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/heap"
)

// version is set by the linker in a release.
var version string

func main() {
	heap.GrowStack()
	heap.DelayCollector()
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
		Commands:              []*cli.Command{genCommand(), inspectCommand(), completionCommand()},
		SkipFlagParsing:       true,
		HideHelpCommand:       true,
		CustomAppHelpTemplate: helpTemplate,
		ExtraInfo:             helpSections,
		EnableBashCompletion:  true,
		BashComplete:          completeCompile,
		ExitErrHandler:        func(*cli.Context, error) {},
	}
	var err error
	if len(args) > 1 && app.Command(args[1]) != nil || compile.AsksForCompletion(args) {
		err = app.RunContext(ctx, args)
	} else {
		err = runCompile(ctx, app, args[1:])
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, console.ErrReported) {
		console.New(stderr).Fail(err)
	}
	return 1
}

// runCompile is the command without a subcommand. It has its own option parser,
// since package flag cannot read -DNAME.
func runCompile(ctx context.Context, app *cli.App, args []string) error {
	command := compile.Command{Stdin: app.Reader, Stdout: app.Writer, Stderr: app.ErrWriter}
	for _, subcommand := range app.Commands {
		command.Subcommands = append(command.Subcommands, subcommand.Name)
	}
	err := command.Run(ctx, args)
	switch {
	case errors.Is(err, compile.ErrHelp):
		app.Setup()
		return cli.ShowAppHelp(cli.NewContext(app, nil, nil))
	case errors.Is(err, compile.ErrVersion):
		_, err = fmt.Fprintln(app.Writer, "oclcc", buildVersion())
	}
	return err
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
