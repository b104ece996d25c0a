package preprocess

import (
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

// Text runs the preprocessor to its end and returns the tokens as source
// text, as -E does. Line markers let a later compilation name the first places.
func (p *Preprocessor) Text(lineMarkers bool) []byte {
	w := textWriter{Preprocessor: p, markers: lineMarkers, lineEmpty: true}
	w.out = make([]byte, 0, len(p.files.main.text))
	w.moveTo(diag.Position{File: p.files.main.name, Line: 1})
	for n := 1; ; n++ {
		const tokensPerCancelCheck = 4096
		if n%tokensPerCancelCheck == 0 {
			p.checkCancelled()
		}
		token := p.next()
		if token.Kind != lexer.EOF {
			w.write(token)
		} else if !p.leave() {
			break
		}
	}
	p.release()
	w.endLine()
	return w.out
}

type textWriter struct {
	*Preprocessor
	out       []byte
	markers   bool
	at        diag.Position // of the line being written
	lineEmpty bool
	previous  lexer.Token
}

func (w *textWriter) write(token lexer.Token) {
	switch {
	case token.Kind == lexer.Pragma:
		w.endLine()
		w.moveTo(w.reporter.Sources.Line(token.Pos))
	case token.Kind == lexer.PragmaEnd:
		w.endLine()
		return
	case token.Flags&lexer.LineStart != 0 || w.lineEmpty:
		w.startLine(token)
	case token.Flags&lexer.SpaceBefore != 0 || w.previous.Kind == lexer.Pragma || lexer.Joins(w.text(w.previous), w.text(token)):
		w.out = append(w.out, ' ')
	}
	w.chargeSpelling(w.text(token))
	w.out = append(w.out, w.text(token)...)
	w.previous, w.lineEmpty = token, false
}

func (w *textWriter) startLine(token lexer.Token) {
	w.endLine()
	if token.Flags&lexer.LineStart == 0 {
		w.moveTo(w.reporter.Sources.Line(token.Pos))
		return
	}
	if len(w.active) > 0 {
		token.Pos = w.useStart // an argument stands where its macro does
	}
	position := w.reporter.Sources.Position(token.Pos)
	w.moveTo(position)
	const maxIndent = 200
	for range min(position.Column-1, maxIndent) {
		w.out = append(w.out, ' ')
	}
}

func (w *textWriter) endLine() {
	if !w.lineEmpty {
		w.out = append(w.out, '\n')
		w.at.Line++
		w.lineEmpty = true
	}
}

// moveTo makes the empty line being written stand for the line of position.
func (w *textWriter) moveTo(position diag.Position) {
	const maxBlankLines = 8
	gap := position.Line - w.at.Line
	switch {
	case !w.markers:
	case position.File == w.at.File && 0 <= gap && gap <= maxBlankLines:
		w.out = append(w.out, strings.Repeat("\n", gap)...)
	default:
		w.out = append(w.out, "# "+strconv.Itoa(position.Line)+" "+quote(position.File)+"\n"...)
	}
	w.at = position
}
