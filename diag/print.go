package diag

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Printer formats diagnostics for people, as clang does.
type Printer struct {
	// Color adds ANSI colours.
	Color bool
	// Program, if set, stands before a message that has no place.
	Program string
}

const (
	bold    = "\x1b[1m"
	red     = "\x1b[1;31m"
	green   = "\x1b[1;32m"
	magenta = "\x1b[1;35m"
	cyan    = "\x1b[1;36m"
	reset   = "\x1b[0m"

	tabWidth = 8
)

// Format returns the diagnostics with their source lines and notes.
func (p Printer) Format(list []Diagnostic) string {
	var b strings.Builder
	var shownChain []Position
	var format func(p Printer, list []Diagnostic)
	format = func(p Printer, list []Diagnostic) {
		for i := range list {
			d := &list[i]
			if d.Severity != Note && !slices.Equal(d.IncludedFrom, shownChain) {
				shownChain = d.IncludedFrom
				writeIncludeChain(&b, shownChain)
			}
			p.headline(&b, d)
			b.WriteByte('\n')
			p.excerpt(&b, d)
			format(Printer{Color: p.Color}, d.Notes)
		}
	}
	format(p, list)
	return b.String()
}

// writeIncludeChain writes the two ends of a long chain, and a short one whole.
func writeIncludeChain(b *strings.Builder, chain []Position) {
	const end = 5
	for i, at := range chain {
		switch {
		case i < end || i >= len(chain)-end:
			b.WriteString("In file included from " + Printable(at.String()) + ":\n")
		case i == end:
			fmt.Fprintf(b, "(skipping %d inclusions)\n", len(chain)-2*end)
		}
	}
}

func (p Printer) headline(b *strings.Builder, d *Diagnostic) {
	if d.File != "" {
		p.paint(b, bold, Printable(d.Position.String())+": ")
	} else if p.Program != "" {
		p.paint(b, bold, p.Program+": ")
	}
	severityColor, textColor := red, bold
	switch d.Severity {
	case Note:
		severityColor, textColor = cyan, ""
	case Warn:
		severityColor = magenta
	}
	p.paint(b, severityColor, string(d.Severity)+": ")
	text := Printable(d.Message)
	if d.Warning != "" && d.Severity.IsError() {
		text += " [-Werror,-W" + d.Warning + "]"
	} else if d.Warning != "" {
		text += " [-W" + d.Warning + "]"
	}
	p.paint(b, textColor, text)
}

func (p Printer) excerpt(b *strings.Builder, d *Diagnostic) {
	e := d.Excerpt
	if e == nil {
		return
	}
	var source strings.Builder
	var marks []byte
	if e.Column > 1 {
		source.WriteString("...")
		marks = append(marks, "   "...)
	}
	column := e.Column
	for rest := e.Text; rest != ""; column++ {
		shown, size, cells := firstGlyph(rest)
		if rest[0] == '\t' {
			cells = tabWidth - len(marks)%tabWidth
			shown = strings.Repeat(" ", cells)
		}
		rest = rest[size:]
		source.WriteString(shown)
		for cell := range cells {
			switch {
			case column == d.Column && cell == 0:
				marks = append(marks, '^')
			case e.RangeStart <= column && column < e.RangeEnd:
				marks = append(marks, '~')
			default:
				marks = append(marks, ' ')
			}
		}
	}
	if d.Column >= column {
		marks = append(marks, '^')
	}
	gutter := max(5, len(strconv.Itoa(d.Line)))
	fmt.Fprintf(b, "%*d | %s\n%*s | ", gutter, d.Line, source.String(), gutter, "")
	p.paint(b, green, strings.TrimRight(string(marks), " "))
	b.WriteByte('\n')
}

func (p Printer) paint(b *strings.Builder, color, text string) {
	if p.Color && color != "" {
		text = color + text + reset
	}
	b.WriteString(text)
}

// Printable returns text with each control character, direction override and
// invalid byte spelled out, so that it cannot drive a terminal.
func Printable(text string) string {
	var b strings.Builder
	for text != "" {
		shown, size, _ := firstGlyph(text)
		b.WriteString(shown)
		text = text[size:]
	}
	return b.String()
}

// firstGlyph returns how to show the first character of text, its size in
// bytes, and the number of terminal cells that it then takes.
func firstGlyph(text string) (shown string, size, cells int) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == utf8.RuneError && size == 1:
		shown = fmt.Sprintf("<%02X>", text[0])
		return shown, size, len(shown)
	case !strconv.IsGraphic(r):
		shown = fmt.Sprintf("<U+%04X>", r)
		return shown, size, len(shown)
	case unicode.Is(unicode.Mn, r):
		return text[:size], size, 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return text[:size], size, 2
	}
	return text[:size], size, 1
}
