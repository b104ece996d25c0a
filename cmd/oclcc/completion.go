package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/compile"
	"github.com/oclcc/oclcc/cmd/oclcc/internal/console"
	"github.com/oclcc/oclcc/diag"
)

// Each script asks the program for its words, so it never goes out of date.
// Only the first argument is passed on, since it may name a subcommand.
const (
	bashCompletion = `_oclcc() {
    local word=${COMP_LINE:0:COMP_POINT} first=- words
    word=${word##* }
    [[ $COMP_CWORD -gt 1 && ${COMP_WORDS[1]} =~ ^[a-z]+$ ]] && first=${COMP_WORDS[1]}
    COMPREPLY=()
    [[ $word == -* || $COMP_CWORD -eq 1 || $first == completion ]] || return 0
    words=$("$1" "$first" - --generate-bash-completion 2>/dev/null)
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    # The shell replaces only what follows an equals sign.
    [[ $word == *=* && $COMP_WORDBREAKS == *=* ]] && COMPREPLY=("${COMPREPLY[@]#*=}")
    if [[ $word != -* && $first != completion ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
    return 0
}
complete -o default -F _oclcc oclcc
`
	zshCompletion = `#compdef oclcc
_oclcc() {
    local first=-
    (( CURRENT > 2 )) && [[ $words[2] =~ '^[a-z]+$' ]] && first=$words[2]
    if [[ $PREFIX == -* || $CURRENT -eq 2 || $first == completion ]]; then
        compadd -- ${(f)"$($words[1] $first - --generate-bash-completion 2>/dev/null)"}
    fi
    [[ $PREFIX == -* || $first == completion ]] || _files
}
compdef _oclcc oclcc
`
	fishCompletion = `function __oclcc_words
    set -l words (commandline -opc)
    set -l first (string match -r -- '^[a-z]+$' $words[2]; or echo -)
    if string match -q -- '-*' (commandline -ct); or test (count $words) -eq 1; or test $first = completion
        $words[1] $first - --generate-bash-completion 2>/dev/null
    end
end
complete -c oclcc -a '(__oclcc_words)'
`
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:            "completion",
		Usage:           "print the completion script for bash, zsh or fish",
		ArgsUsage:       "SHELL",
		HideHelpCommand: true,
		BashComplete:    func(c *cli.Context) { fmt.Fprintln(c.App.Writer, "bash\nzsh\nfish") },
		Action: func(c *cli.Context) error {
			script, known := map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}[c.Args().First()]
			if !known || c.NArg() != 1 {
				return errors.New("completion needs one of bash, zsh and fish")
			}
			_, err := io.WriteString(c.App.Writer, script)
			return err
		},
	}
}

// completeCompile prints the subcommands and options, unless a subcommand is
// being completed.
func completeCompile(c *cli.Context) {
	for _, command := range c.App.VisibleCommands() {
		fmt.Fprintln(c.App.Writer, command.Name)
	}
	completeFlags(c.App.Writer, compile.Flags())
}

// completeFlags prints the compiler's options and extra, one a line, with each
// value where there are few.
func completeFlags(w io.Writer, extra []oclcc.Flag) {
	for _, f := range append(oclcc.Flags(), extra...) {
		if f.Help == "" || strings.HasSuffix(f.Name, "*") {
			continue
		}
		values := console.Choices(f.Name)
		if values == "" {
			fmt.Fprintln(w, f.Name)
		}
		for value := range strings.FieldsSeq(values) {
			fmt.Fprintf(w, "%s=%s\n", f.Name, value)
		}
	}
	fmt.Fprintln(w, "-Wall\n-Werror")
	for name := range diag.WarningNames() {
		fmt.Fprintf(w, "-W%s\n-Wno-%[1]s\n-Werror=%[1]s\n", name)
	}
}
