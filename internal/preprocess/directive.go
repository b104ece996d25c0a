package preprocess

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

var directiveNames = [...]string{
	"define", "undef", "include", "include_next", "if", "ifdef", "ifndef", "elif", "elifdef", "elifndef",
	"else", "endif", "line", "error", "warning", "pragma",
}

// directive runs the directive that starts with hash. Nothing is pending then.
func (p *Preprocessor) directive(hash lexer.Token) {
	p.lexer.InDirective = true
	name := p.lexer.Next()
	switch text := p.text(name); text {
	case "define":
		p.define()
	case "undef":
		p.undefine()
	case "include", "include_next":
		p.include(name)
		return
	case "if", "ifdef", "ifndef":
		p.beginConditional(hash, name)
	case "elif", "elifdef", "elifndef", "else", "endif":
		if !p.continueConditional(name) {
			p.skipGroups()
		}
	case "line":
		p.line(p.next())
	case "error":
		p.errorf(name.Pos, "%s", p.message(text))
	case "warning":
		p.warnf(diag.WarnCpp, name.Pos, "%s", p.message(text))
	case "pragma":
		p.pragma(&p.lexer, hash.Pos, 0)
		p.lexer.InDirective = false
		return
	default:
		p.otherDirective(name)
	}
	p.finishDirective()
}

func (p *Preprocessor) otherDirective(name lexer.Token) {
	switch text := p.text(name); {
	case name.Kind == lexer.Newline, text == "ident":
	case name.Kind == lexer.Number:
		p.line(name) // a line marker, as -E writes
	default:
		hint := ""
		if meant := diag.Suggest(text, slices.Values(directiveNames[:])); meant != "" {
			hint = "; did you mean '#" + meant + "'?"
		}
		p.errorf(name.Pos, "unknown directive '#%s'%s", text, hint)
	}
}

// finishDirective drops whatever is left of the directive.
func (p *Preprocessor) finishDirective() {
	for len(p.pending) > 0 && !p.halted {
		p.read()
	}
	p.lexer.RestOfLine()
	p.lexer.InDirective = false
	p.carried = 0
}

// expectEnd warns if the directive goes on.
func (p *Preprocessor) expectEnd(directive string) {
	if token := p.read(); !endsInput(token.Kind) {
		p.warnf(diag.WarnExtraTokens, token.Pos, "extra tokens at the end of #%s", directive)
	}
}

// message reads the text of #error or #warning.
func (p *Preprocessor) message(directive string) string {
	var text strings.Builder
	for token := p.lexer.Next(); token.Kind != lexer.Newline; token = p.lexer.Next() {
		if token.Flags&lexer.SpaceBefore != 0 && text.Len() > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(p.text(token))
	}
	if text.Len() == 0 {
		return "#" + directive
	}
	return strings.TrimSpace(text.String())
}

// line runs #line, from its number on.
func (p *Preprocessor) line(number lexer.Token) {
	line, err := strconv.ParseUint(p.text(number), 10, 31)
	if err != nil {
		p.errorf(number.Pos, "#line needs a line number up to %d", math.MaxInt32)
		return
	}
	name := p.reporter.Sources.Line(number.Pos).File
	if token := p.next(); !endsInput(token.Kind) {
		decoded, ok := p.stringValue(token)
		if !ok {
			p.errorf(token.Pos, "the file name in #line must be a string literal")
			return
		}
		name = decoded
	}
	p.finishDirective()
	if next, ok := p.lexer.NextLine(); ok {
		p.reporter.Sources.SetLine(next, int(line), name)
	}
}

func (p *Preprocessor) stringValue(token lexer.Token) (string, bool) {
	if token.Kind != lexer.String {
		return "", false
	}
	value, err := lexer.AppendString(nil, p.text(token))
	return string(value), err == nil
}
