package main

import (
	"fmt"
	"strings"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/compile"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/quirks"
)

const helpTemplate = `{{.Name}}: {{.Usage}}

Usage:
  oclcc [options] FILE.cl...            write NAME.spv for each NAME.cl
  oclcc [options] -o OUT.spv FILE.cl... link the files into one module
  oclcc COMMAND [--help] ...

Options can come before or after the files. A FILE of - is standard input or
output, and @FILE reads more arguments from FILE.

Commands:{{range .VisibleCommands}}
  {{printf "%-12s" .Name}} {{.Usage}}{{end}}
{{with ExtraInfo}}
Output options:
{{.output}}
Compiler options:
{{.compiler}}
Warnings that are on by default:
{{.warnings}}
Warnings that -Wall adds:
{{.wall}}
Workarounds for the faults of drivers:
{{.quirks}}{{end}}`

func helpSections() map[string]string {
	return map[string]string{
		"output":   describeFlags(compile.Flags()),
		"compiler": describeFlags(oclcc.Flags()),
		"warnings": listWarnings(true),
		"wall":     listWarnings(false),
		"quirks":   listWorkarounds(),
	}
}

// describeFlags returns the lines of help for flags.
func describeFlags(flags []oclcc.Flag) string {
	const usageWidth = 24
	var b strings.Builder
	for _, f := range flags {
		usage := f.Usage()
		if len(usage) > usageWidth {
			usage += "\n  " + strings.Repeat(" ", usageWidth)
		}
		if f.Help != "" {
			fmt.Fprintf(&b, "  %-*s %s\n", usageWidth, usage, f.Help)
		}
	}
	return b.String()
}

func listWorkarounds() string {
	var rows []oclcc.Flag
	for _, w := range quirks.Table() {
		rows = append(rows, oclcc.Flag{Name: w.Name, Help: w.Fault})
	}
	return describeFlags(rows)
}

func listWarnings(byDefault bool) string {
	const lineWidth = 79
	text, line := "", " "
	for w := range diag.Warnings() {
		if w.OnByDefault() != byDefault {
			continue
		}
		if len(line)+1+len(w.String()) > lineWidth {
			text, line = text+line+"\n", " "
		}
		line += " " + w.String()
	}
	return text + line + "\n"
}
