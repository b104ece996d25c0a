package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc/diag"
)

// subcommands runs at every start, so each constructor must be cheap.
func subcommands() []*cli.Command {
	return []*cli.Command{
		genCommand(),
		inspectCommand(),
		completionCommand(),
	}
}

// mistypedSubcommand explains a first operand that is no file, and is nearly a
// subcommand.
func mistypedSubcommand(app *cli.App, operands []string) error {
	if len(operands) == 0 || strings.ContainsAny(operands[0], "./-") {
		return nil
	}
	var names []string
	for _, command := range app.Commands {
		names = append(names, command.Name)
	}
	meant := diag.Suggest(operands[0], slices.Values(names))
	if operands[0] == "help" || operands[0] == "version" {
		meant = "--" + operands[0]
	}
	if _, err := os.Stat(operands[0]); meant != "" && err != nil {
		return fmt.Errorf("'%s' is no file or command; did you mean 'oclcc %s'?", operands[0], meant)
	}
	return nil
}
