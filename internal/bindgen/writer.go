package bindgen

import (
	"bytes"
	"fmt"
	"go/doc/comment"
	"strings"
	"text/tabwriter"

	"github.com/oclcc/oclcc/diag"
)

// writer collects Go source, laid out as gofmt does.
type writer struct{ bytes.Buffer }

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// table writes indented rows, and aligns their tab-separated columns.
func (w *writer) table(indent int, rows []string) {
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 8, 1, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(columns, row)
	}
	_ = columns.Flush() // a Builder takes every write
	for row := range strings.Lines(aligned.String()) {
		if row != "\n" {
			w.WriteString(strings.Repeat("\t", indent))
		}
		w.WriteString(row)
	}
}

// doc starts a declaration with a comment. The paragraphs may be any text at all.
func (w *writer) doc(paragraphs ...string) {
	text := strings.Join(paragraphs, "\n\n")
	// One pass can turn text into a list or a heading, which the next lays out anew.
	const maxPasses = 10
	for range maxPasses {
		earlier := text
		text = string(new(comment.Printer).Comment(new(comment.Parser).Parse(inert(text))))
		if text == earlier {
			break
		}
	}
	w.line("")
	for line := range strings.Lines(text) {
		if w.WriteString("//"); line[0] != '\n' && line[0] != '\t' {
			w.WriteByte(' ')
		}
		w.WriteString(line)
	}
}

// inert gives text that means nothing to the Go tools when it is in // comments.
func inert(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\r\n")
		words := strings.TrimLeft(line, " \t")
		b.WriteString(line[:len(line)-len(words)])
		words = strings.TrimSpace(diag.Printable(strings.ReplaceAll(words, "\t", " ")))
		// Unlike other directives, these are noticed after a space too.
		if strings.HasPrefix(words, "+build") || strings.HasPrefix(words, "go:build") {
			b.WriteByte('\\')
		}
		b.WriteString(words + "\n")
	}
	return b.String()
}
