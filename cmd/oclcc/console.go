package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/diag"
)

// console prints messages and the progress line. Call close last.
type console struct {
	w      io.Writer
	color  string
	format string

	collected     []diag.Diagnostic // for JSON, which is one list
	showsProgress bool
}

func newConsole(w io.Writer) *console { return &console{w: w, color: "auto", format: "text"} }

func (c *console) flags() []oclcc.Flag {
	setColor := func(when string) func(string) error {
		return func(string) error { c.color = when; return nil }
	}
	return []oclcc.Flag{
		{Name: "--diagnostics", Value: "FORMAT", Help: "print messages as text (default) or json", Set: oneOf(&c.format, "--diagnostics")},
		{Name: "--color", Value: "WHEN", Help: "colour messages: auto (default), always or never", Set: oneOf(&c.color, "--color")},
		{Name: "-fdiagnostics-format", Value: "FORMAT", Set: oneOf(&c.format, "--diagnostics")},
		{Name: "-fdiagnostics-color=*", Value: "WHEN", Set: oneOf(&c.color, "--color")},
		{Name: "-fdiagnostics-color", Set: setColor("always")},
		{Name: "-fcolor-diagnostics", Set: setColor("always")},
		{Name: "-fno-color-diagnostics", Set: setColor("never")},
	}
}

// oneOf returns a setter that takes only the choices of flag.
func oneOf(field *string, flag string) func(string) error {
	return func(value string) error {
		allowed := strings.Fields(choices(flag))
		if !slices.Contains(allowed, value) {
			return fmt.Errorf("%q is not one of %s", value, strings.Join(allowed, ", "))
		}
		*field = value
		return nil
	}
}

// report prints the messages of one compilation.
func (c *console) report(list []diag.Diagnostic) {
	if c.format == "json" {
		c.collected = append(c.collected, list...)
	} else if len(list) > 0 {
		color := c.color == "always" || c.color == "auto" && os.Getenv("NO_COLOR") == "" && takesEscapes(c.w)
		c.print(diag.Printer{Color: color, Program: "oclcc"}.Format(list))
	}
}

// fail prints an error that has no place in a source.
func (c *console) fail(err error) {
	if unread, ok := errors.AsType[*fs.PathError](err); ok && unread.Error() == err.Error() {
		err = fmt.Errorf("cannot read '%s': %w", unread.Path, unread.Err)
	}
	c.report([]diag.Diagnostic{{Severity: diag.Error, Message: err.Error()}})
}

// progress shows a line that the next output replaces.
func (c *console) progress(done, total int, name string) {
	if c.format == "json" || total < 2 || !takesEscapes(c.w) {
		return
	}
	const longestName = 60 // so that the line does not wrap
	shown := []rune(diag.Printable(name))
	c.print(fmt.Sprintf("[%d/%d] %s", done, total, string(shown[max(len(shown)-longestName, 0):])))
	c.showsProgress = true
}

// print writes text in place of any progress line. A failure to write a
// message has nowhere to be reported.
func (c *console) print(text string) {
	if c.showsProgress {
		text, c.showsProgress = "\r\x1b[K"+text, false
	}
	if text != "" {
		_, _ = io.WriteString(c.w, text)
	}
}

func (c *console) close() {
	c.print("")
	if c.format == "json" {
		_ = json.NewEncoder(c.w).Encode(append([]diag.Diagnostic{}, c.collected...))
	}
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// takesEscapes reports whether w is a terminal that knows ANSI escapes. The
// old Windows console does not.
func takesEscapes(w io.Writer) bool {
	return os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "") && isTerminal(w)
}
