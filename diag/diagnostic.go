package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Severity says how grave a diagnostic is.
type Severity string

// The severities.
const (
	Note  Severity = "note"
	Warn  Severity = "warning"
	Error Severity = "error"
	Fatal Severity = "fatal error"
)

// IsError reports whether s fails the compilation.
func (s Severity) IsError() bool { return s == Error || s == Fatal }

// Diagnostic is a message with everything needed to show it.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Position
	Message string `json:"message"`
	// Warning is the name that -W options know this message by, if any.
	Warning string   `json:"warning,omitempty"`
	Excerpt *Excerpt `json:"excerpt,omitempty"`
	// IncludedFrom holds the #include lines that led to File, outermost first.
	IncludedFrom []Position   `json:"includedFrom,omitempty"`
	Notes        []Diagnostic `json:"notes,omitempty"`
}

// Excerpt is the source line of a diagnostic, or of a long line the part
// around its column.
type Excerpt struct {
	Text string `json:"text"`
	// Column is the column of Text's first character.
	Column int `json:"column"`
	// The columns from RangeStart up to RangeEnd are underlined.
	RangeStart int `json:"rangeStart,omitempty"`
	RangeEnd   int `json:"rangeEnd,omitempty"`
}

// String returns the first line of d as the command prints it.
func (d Diagnostic) String() string {
	var b strings.Builder
	Printer{}.headline(&b, &d)
	return b.String()
}

const (
	excerptReach      = 200 // bytes kept on each side of the column
	maxExpansionNotes = 6
)

// Diagnostics returns the messages reported so far, in that order.
func (r *Reporter) Diagnostics() []Diagnostic {
	if len(r.messages) == 0 {
		return nil
	}
	list := make([]Diagnostic, 0, len(r.messages))
	for _, m := range r.messages {
		d := r.Sources.resolve(m.severity, m.remark)
		d.Warning = m.warning.String()
		d.Notes = r.Sources.expansionNotes(m.pos)
		for _, note := range m.notes {
			d.Notes = append(d.Notes, r.Sources.resolve(Note, note))
		}
		list = append(list, d)
	}
	if dropped := r.warnings - MaxWarnings; dropped > 0 {
		list = append(list, Diagnostic{Severity: Note, Message: fmt.Sprintf("%d more warnings are not shown", dropped)})
	}
	return list
}

func (s *Sources) resolve(severity Severity, r remark) Diagnostic {
	d := Diagnostic{Severity: severity, Message: r.text}
	pos := s.Site(r.pos)
	f := s.fileOf(pos)
	if f == nil {
		return d
	}
	d.Position = s.Position(pos)
	d.Excerpt = f.excerpt(pos, s.Site(r.first), s.Site(r.last))
	for ; f != nil && f.includedAt != 0; f = s.fileOf(s.Site(f.includedAt)) {
		d.IncludedFrom = append([]Position{s.Line(f.includedAt)}, d.IncludedFrom...)
	}
	return d
}

// expansionNotes returns a note for each macro that pos came through,
// outermost first. Of a long chain it keeps the two ends.
func (s *Sources) expansionNotes(pos Pos) []Diagnostic {
	var chain []Pos
	for ; pos.InMacro(); pos = s.expansionOf(pos).site {
		chain = append(chain, pos)
	}
	var notes []Diagnostic
	for i := len(chain) - 1; i >= 0; i-- {
		if len(chain) > maxExpansionNotes && len(notes) == maxExpansionNotes/2 {
			skipped := len(chain) - maxExpansionNotes
			notes = append(notes, Diagnostic{Severity: Note, Message: fmt.Sprintf("(skipping %d expansions)", skipped)})
			i -= skipped
		}
		e := s.expansionOf(chain[i])
		name := s.textFrom(e.definition)
		text := "expanded from macro '" + name[:tokenLength(name)] + "'"
		note := s.resolve(Note, remark{pos: e.definition + (chain[i] - e.base), text: text})
		note.IncludedFrom = nil
		notes = append(notes, note)
	}
	return notes
}

// excerpt returns the line of pos, with the part of first..last that is on it.
func (f *file) excerpt(pos, first, last Pos) *Excerpt {
	index := f.lineIndex(uint32(pos - f.base))
	line := f.line(index)
	if strings.IndexByte(line, 0) >= 0 {
		return nil // not text
	}
	lineStart := f.base + Pos(f.lineStarts[index])
	offsetOf := func(p Pos) int { return int(min(max(int64(p)-int64(lineStart), 0), int64(len(line)))) }
	columnOf := func(offset int) int { return 1 + utf8.RuneCountInString(line[:offset]) }

	from, to := max(offsetOf(pos)-excerptReach, 0), min(offsetOf(pos)+excerptReach, len(line))
	for from > 0 && !utf8.RuneStart(line[from]) {
		from--
	}
	for to < len(line) && !utf8.RuneStart(line[to]) {
		to++
	}
	e := &Excerpt{Text: line[from:to], Column: columnOf(from)}
	if first >= f.base && first <= last && last >= lineStart && int(last-f.base) <= len(f.text) {
		start, end := offsetOf(first), offsetOf(last)
		if first < lineStart {
			start = len(line) - len(strings.TrimLeft(line, " \t"))
		}
		if end += tokenLength(line[end:]); start < end {
			if first != last {
				start, end = balance(line, start, end)
			}
			e.RangeStart, e.RangeEnd = columnOf(start), columnOf(end)
		}
	}
	return e
}

// balance widens a range until its brackets match, or to the ends of the line.
// The tree keeps no positions for closing brackets or for parentheses.
func balance(line string, start, end int) (int, int) {
	depth, lowest := 0, 0
	for i := start; i < len(line) && (i < end || depth > lowest); end = max(end, i) {
		depth += bracketStep(line[i])
		lowest = min(lowest, depth)
		i += tokenLength(line[i:])
	}
	for ; lowest < 0 && start > 0; start-- {
		lowest += bracketStep(line[start-1])
	}
	return start, end
}

func bracketStep(c byte) int {
	switch c {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// tokenLength measures the token that text starts with, closely enough to
// underline it.
func tokenLength(text string) int {
	if text == "" {
		return 0
	}
	n := 1
	switch first := text[0]; {
	case first == '"' || first == '\'':
		for ; n < len(text) && text[n] != first; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		return min(n+1, len(text))
	case isWordByte(first):
		for n < len(text) && (isWordByte(text[n]) || first <= '9' && text[n] == '.') {
			n++
		}
	case strings.HasPrefix(text, "++") || strings.HasPrefix(text, "--"):
		n++
	}
	return n
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' || c >= utf8.RuneSelf
}
