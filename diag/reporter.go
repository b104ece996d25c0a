package diag

import (
	"fmt"
	"strings"
)

const (
	// MaxErrors is the number of errors after which a compilation stops.
	MaxErrors = 20
	// MaxWarnings is the number of warnings after which no more are kept.
	MaxWarnings = 1000
)

// Reporter collects the messages of one compilation. It is not safe for
// concurrent use.
type Reporter struct {
	Sources *Sources
	Policy  Policy

	pragmas  pragmas
	messages []*Message
	errors   int
	warnings int
	stopped  bool
}

// NewReporter returns a Reporter with the default warnings on.
func NewReporter(sources *Sources) *Reporter { return &Reporter{Sources: sources} }

// Message is a reported message that can still gain notes and a range. A nil
// Message, which stands for one that was dropped, ignores them.
type Message struct {
	remark
	severity Severity
	warning  Warning
	notes    []remark
}

// remark is a text at a place, with an optional range to underline.
type remark struct {
	pos, first, last Pos
	text             string
}

// Errorf reports an error. The one after [MaxErrors] stops the compilation.
func (r *Reporter) Errorf(pos Pos, format string, args ...any) *Message {
	return r.report(Error, 0, pos, format, args)
}

// Warnf reports the warning w, if it is on.
func (r *Reporter) Warnf(w Warning, pos Pos, format string, args ...any) *Message {
	switch policy := r.policyAt(pos); {
	case !policy.enabled(w):
		return nil
	case policy.isError(w):
		return r.report(Error, w, pos, format, args)
	}
	return r.report(Warn, w, pos, format, args)
}

// Fatalf reports an error after which nothing more is read or reported.
func (r *Reporter) Fatalf(pos Pos, format string, args ...any) *Message {
	return r.report(Fatal, 0, pos, format, args)
}

// Enabled reports whether w is on anywhere, so that costly checks can be left out.
func (r *Reporter) Enabled(w Warning) bool { return r.Policy.enabled(w) || r.pragmas.enabled[w] }

// HasErrors reports whether any error has been reported.
func (r *Reporter) HasErrors() bool { return r.errors > 0 }

// Stopped reports whether a fatal error has ended the compilation.
func (r *Reporter) Stopped() bool { return r.stopped }

func (r *Reporter) report(severity Severity, w Warning, pos Pos, format string, args []any) *Message {
	switch {
	case r.stopped:
		return nil
	case severity == Warn:
		if r.warnings++; r.warnings > MaxWarnings {
			return nil
		}
	case severity == Error && r.errors == MaxErrors:
		r.Fatalf(0, "too many errors, stopping now")
		return nil
	default:
		r.errors++
		r.stopped = severity == Fatal
	}
	m := &Message{remark: remark{pos: pos, text: shorten(fmt.Sprintf(format, args...))}, severity: severity, warning: w}
	r.messages = append(r.messages, m)
	return m
}

// shorten cuts the middle out of a message that quotes something huge.
func shorten(text string) string {
	const end = 2000
	if len(text) <= 2*end {
		return text
	}
	return strings.ToValidUTF8(text[:end]+"..."+text[len(text)-end:], "")
}

// Notef adds a note to m. With a pos of 0 the note has no place.
func (m *Message) Notef(pos Pos, format string, args ...any) *Message {
	if m != nil {
		m.notes = append(m.notes, remark{pos: pos, text: shorten(fmt.Sprintf(format, args...))})
	}
	return m
}

// Span underlines the tokens from the one at first to the one at last.
func (m *Message) Span(first, last Pos) *Message {
	if m != nil {
		m.first, m.last = first, last
	}
	return m
}
