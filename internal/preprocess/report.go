package preprocess

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

// report is a message that is held until the parser has had the tokens before it.
type report struct {
	severity     diag.Severity
	warning      diag.Warning
	pos, notePos diag.Pos
	text, note   string
}

// So many messages between two tokens are released early, to bound memory.
const maxHeld = 64

func (p *Preprocessor) errorf(pos diag.Pos, format string, args ...any) *report {
	return p.hold(report{severity: diag.Error, pos: pos, text: fmt.Sprintf(format, args...)})
}

func (p *Preprocessor) warnf(w diag.Warning, pos diag.Pos, format string, args ...any) *report {
	return p.hold(report{severity: diag.Warn, warning: w, pos: pos, text: fmt.Sprintf(format, args...)})
}

// fatalf reports an error and ends the input.
func (p *Preprocessor) fatalf(pos diag.Pos, format string, args ...any) *report {
	r := p.hold(report{severity: diag.Fatal, pos: pos, text: fmt.Sprintf(format, args...)})
	p.halted = true
	return r
}

func (p *Preprocessor) hold(r report) *report {
	if len(p.held) == maxHeld {
		p.release()
	}
	if p.halted {
		return nil
	}
	p.held = append(p.held, r)
	return &p.held[len(p.held)-1]
}

func (r *report) notef(pos diag.Pos, format string, args ...any) {
	if r != nil {
		r.notePos, r.note = pos, fmt.Sprintf(format, args...)
	}
}

// noteDefinition points at m, unless it is predefined.
func (r *report) noteDefinition(m *macro, text string) {
	if m.pos != 0 {
		r.notef(m.pos, "%s", text)
	}
}

// release lets the held messages go.
func (p *Preprocessor) release() {
	p.halted = !p.deliver(p.held) || p.halted
	p.held = p.held[:0]
}

// report hands messages to the reporter, and reports whether the compilation goes on.
func (p *Preprocessor) report(reports []report) bool {
	for _, r := range reports {
		var m *diag.Message
		switch r.severity {
		case diag.Warn:
			m = p.reporter.Warnf(r.warning, r.pos, "%s", r.text)
		case diag.Fatal:
			m = p.reporter.Fatalf(r.pos, "%s", r.text)
		default:
			m = p.reporter.Errorf(r.pos, "%s", r.text)
		}
		if m.Span(r.pos, r.pos); r.note != "" {
			m.Notef(r.notePos, "%s", r.note)
		}
	}
	return !p.reporter.Stopped()
}

// mistake returns the token that stands for a mistake that has been reported,
// so that no more errors follow from it.
func mistake(pos diag.Pos) lexer.Token { return lexer.Token{Kind: lexer.Invalid, Pos: pos} }

func isMistake(token lexer.Token) bool { return token.Kind == lexer.Invalid && token.Sym == 0 }

// reportStray explains a token that is not part of C, and returns the one to
// use in its place: what was meant, where that is clear.
func (p *Preprocessor) reportStray(token lexer.Token) lexer.Token {
	text := p.text(token)
	r, size := utf8.DecodeRuneInString(strings.TrimPrefix(text, "L"))
	name, meant := lexer.Lookalike(r)
	switch {
	case r == '"' || r == '\'':
		p.errorf(token.Pos, "missing closing %c on this line", r)
	case r == utf8.RuneError && size == 1:
		p.errorf(token.Pos, "byte 0x%02X is not valid UTF-8; save the file as UTF-8", text[0])
	case unicode.IsControl(r):
		p.fatalf(token.Pos, "control character %U in the source; is this a binary file, or UTF-16 without a byte-order mark?", r)
	case r < utf8.RuneSelf:
		p.errorf(token.Pos, "stray '%s' in the program", text)
	case name == "":
		p.errorf(token.Pos, "character '%c' (%[1]U) is not allowed here", r)
	case meant == "":
		p.errorf(token.Pos, "invisible character %U (%s) is not allowed here; delete it", r, name)
	default:
		p.errorf(token.Pos, "character '%c' (%[1]U, %s) is not allowed here; did you mean '%s'?", r, name, meant)
		if len(text) > size {
			meant += "?" + meant // a whole literal in curly quotes
		}
		if replacement, ok := lexer.Glue([]byte(meant), p.names); ok && replacement.Kind != lexer.Hash {
			replacement.Pos = token.Pos
			return replacement
		}
	}
	return mistake(token.Pos)
}
