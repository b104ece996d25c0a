// Package console prints the messages of oclcc's commands, and has what their
// options share.
package console

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"

	"golang.org/x/term"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/diag"
)

// ErrReported fails a command whose messages have been printed already.
var ErrReported = errors.New("errors were reported")

// Console prints messages and the progress line. Call Close last.
type Console struct {
	w      io.Writer
	color  string
	format string

	collected     []diag.Diagnostic // for JSON, which is one list
	showsProgress bool
}

// New returns a console that prints to w.
func New(w io.Writer) *Console { return &Console{w: w, color: "auto", format: "text"} }

// Flags returns the options that say how messages look.
func (c *Console) Flags() []oclcc.Flag {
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

// Report prints the messages of one compilation.
func (c *Console) Report(list []diag.Diagnostic) {
	if c.format == "json" {
		c.collected = append(c.collected, list...)
	} else if len(list) > 0 {
		color := c.color == "always" || c.color == "auto" && os.Getenv("NO_COLOR") == "" && takesEscapes(c.w)
		c.print(diag.Printer{Color: color, Program: "oclcc"}.Format(list))
	}
}

// Fail prints an error that has no place in a source.
func (c *Console) Fail(err error) {
	if unread, ok := errors.AsType[*fs.PathError](err); ok && unread.Error() == err.Error() {
		err = fmt.Errorf("cannot read '%s': %w", unread.Path, unread.Err)
	}
	c.Report([]diag.Diagnostic{{Severity: diag.Error, Message: err.Error()}})
}

// Progress shows a line that the next output replaces.
func (c *Console) Progress(done, total int, name string) {
	if c.format == "json" || total < 2 || !takesEscapes(c.w) {
		return
	}
	const longestName = 60 // so that the line does not wrap
	shown := []rune(diag.Printable(name))
	c.print(fmt.Sprintf("[%d/%d] %s", done, total, string(shown[max(len(shown)-longestName, 0):])))
	c.showsProgress = true
}

// HideProgress removes any progress line.
func (c *Console) HideProgress() { c.print("") }

// print writes text in place of any progress line. A failure to write a
// message has nowhere to be reported.
func (c *Console) print(text string) {
	if c.showsProgress {
		text, c.showsProgress = "\r\x1b[K"+text, false
	}
	if text != "" {
		_, _ = io.WriteString(c.w, text)
	}
}

// Close ends the output.
func (c *Console) Close() {
	c.HideProgress()
	if c.format == "json" {
		_ = json.NewEncoder(c.w).Encode(append([]diag.Diagnostic{}, c.collected...))
	}
}

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// takesEscapes reports whether w is a terminal that knows ANSI escapes. The
// old Windows console does not.
func takesEscapes(w io.Writer) bool {
	return os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "") && IsTerminal(w)
}
