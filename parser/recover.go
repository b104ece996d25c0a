package parser

import (
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

// recovery is what the parser keeps while it abandons a construct.
type recovery struct {
	failed bool
	// held, and heldAhead after it, are the real tokens.
	held      lexer.Token
	heldAhead []lexer.Token
	// openBraces counts those of the abandoned construct that were left open.
	openBraces int
	// inForHeader says that the next semicolons do not end the statement.
	inForHeader bool
}

func (p *parser) errorf(at diag.Pos, format string, args ...any) *diag.Message {
	if p.failed || p.tok.Kind == lexer.Invalid { // the preprocessor has reported that token
		return nil
	}
	return p.reporter.Errorf(at, format, args...)
}

// fail reports a syntax error, and starts to abandon the construct.
func (p *parser) fail(at diag.Pos, format string, args ...any) *diag.Message {
	m := p.errorf(at, format, args...)
	if !p.failed {
		p.recovery = recovery{failed: true, held: p.tok, heldAhead: p.ahead[p.at:]}
		p.tok, p.word, p.ahead, p.at = lexer.Token{Kind: lexer.EOF, Pos: p.tok.Pos}, notKeyword, nil, 0
		p.Mute(true)
	}
	return m
}

func (p *parser) exceed(format string, limit int) {
	if !p.failed {
		p.reporter.Fatalf(p.tok.Pos, format, limit)
		p.fail(p.tok.Pos, format, limit)
	}
}

func (p *parser) expected(what string) *diag.Message {
	at := p.tok.Pos
	switch p.tok.Kind {
	case lexer.EOF, lexer.PragmaEnd:
		return p.fail(p.afterPrevious(), "expected %s before the %s", what, p.tok.Kind)
	}
	return p.fail(at, "expected %s, found '%s'", what, p.text()).Span(at, at)
}

func (p *parser) missing(kind lexer.Kind) *diag.Message { return p.expected("'" + kind.String() + "'") }

// afterPrevious gives the place just after the last token that was read.
func (p *parser) afterPrevious() diag.Pos {
	at := p.previous.Pos
	if site := p.reporter.Sources.Site(at); site != at {
		return site
	}
	return at + diag.Pos(len(p.previous.Text(p.names)))
}

// semicolon ends a statement or a declaration. One that is missing at the end of a line is taken as read.
func (p *parser) semicolon() {
	switch {
	case p.accept(lexer.Semicolon):
	case p.tok.Kind == lexer.EOF || p.tok.Kind == lexer.LBrace || p.tok.Kind == lexer.Invalid:
		p.missing(lexer.Semicolon)
	case p.tok.Kind == lexer.RBrace || p.tok.Flags&lexer.LineStart != 0:
		p.errorf(p.afterPrevious(), "expected ';' after '%s'", p.previous.Text(p.names))
	default:
		p.missing(lexer.Semicolon)
	}
}

// closeBrace ends braces within a declaration or an expression.
func (p *parser) closeBrace(open diag.Pos) {
	p.closing(lexer.RBrace, open)
	if p.failed {
		p.openBraces++
	}
}

// resume takes up the real tokens again, and reports whether there is any point in going on.
func (p *parser) resume() bool {
	if p.reporter.Stopped() || p.held.Kind == lexer.EOF {
		return false
	}
	p.failed, p.tok, p.ahead, p.at = false, p.held, p.heldAhead, 0
	p.word = p.keywordOf(p.tok)
	p.Mute(false)
	return true
}

// recover skips what is left of an abandoned statement or declaration.
func (p *parser) recover() {
	if !p.failed {
		return
	}
	depth, inHeader := p.openBraces, p.inForHeader
	if !p.resume() {
		return
	}
	// After braces that were open, a declaration goes on to its semicolon.
	endsAtBrace := depth == 0
	for p.tok.Kind != lexer.EOF {
		kind := p.tok.Kind
		switch kind {
		case lexer.LBrace:
			depth++
		case lexer.RBrace:
			if depth == 0 {
				return
			}
			depth--
		case lexer.RParen:
			inHeader = inHeader && p.peek().Kind == lexer.Semicolon
		}
		p.Mute(false)
		p.next()
		ended := kind == lexer.Semicolon && !inHeader || kind == lexer.RBrace && endsAtBrace && p.tok.Flags&lexer.LineStart != 0
		if depth == 0 && ended && p.word != keywordElse {
			return
		}
	}
}
