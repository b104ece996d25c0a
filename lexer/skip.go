package lexer

import (
	"strings"

	"github.com/oclcc/oclcc/diag"
)

// Only a line with one of these bytes can be a directive or open a comment.
const landmarkBytes = "#/%"

// SkipToDirective moves past the next # that starts a line, without making
// tokens of the lines before it. It returns that token, or EOF. The lexer must
// be at the end of a line.
func (l *Lexer) SkipToDirective() Token {
	text := l.text
	for {
		next := len(text)
		for k := range l.landmarks {
			if l.landmarks[k] <= l.offset {
				l.landmarks[k] = indexFrom(text, l.offset, landmarkBytes[k])
			}
			next = min(next, l.landmarks[k])
		}
		if next == len(text) {
			l.offset = next
			return Token{Kind: EOF, Pos: l.Pos()}
		}
		// Go back to the start of the landmark's logical line.
		for {
			next = l.offset + strings.LastIndexByte(text[l.offset:next], '\n')
			if next <= l.offset || spliceEndingAt(text, next) < 0 {
				break
			}
		}
		l.offset = l.skipSpace(min(max(next, l.offset)+1, len(text)))
		if c := byteAt(text, l.offset); c == '#' || c == '%' {
			if token := l.Next(); token.Kind == Hash {
				return token
			}
		}
		l.RestOfLine()
	}
}

// skipSpace returns the offset after the spaces and comments at i.
func (l *Lexer) skipSpace(i int) int {
	for i < len(l.text) {
		if classes[l.text[i]] == space {
			i++
		} else if end := l.skipBlank(i); end > i {
			i = end
		} else {
			break
		}
	}
	return i
}

// RestOfLine moves to the end of the logical line, and returns the text that
// it passed, with its comments and splices.
func (l *Lexer) RestOfLine() string {
	text, start := l.text, l.offset
	i := start
	for i < len(text) && text[i] != '\n' {
		switch c := text[i]; c {
		case '/', '\\':
			i = max(l.skipBlank(i), i+1)
		case '"', '\'':
			i = skipQuoted(text, i)
		default:
			i++
		}
	}
	l.offset = i
	return text[start:i]
}

// skipQuoted returns the end of the literal at i, or of its line.
func skipQuoted(text string, i int) int {
	quote, escaped := text[i], false
	for i = skipSplices(text, i+1); i < len(text) && text[i] != '\n'; i = skipSplices(text, i+1) {
		if text[i] == quote && !escaped {
			return i + 1
		}
		escaped = !escaped && text[i] == '\\'
	}
	return i
}

// HeaderName reads a header name in angle brackets, if one comes next on the
// line, as a String that keeps the brackets.
func (l *Lexer) HeaderName() (Token, bool) {
	l.offset = l.skipSpace(l.offset)
	if byteAt(l.text, l.offset) != '<' {
		return Token{}, false
	}
	rest := l.text[l.offset:]
	end := strings.IndexAny(rest, ">\n")
	if end < 0 || rest[end] != '>' {
		return Token{}, false
	}
	token := Token{Kind: String, Pos: l.Pos(), Sym: l.names.Intern(rest[:end+1])}
	l.offset += end + 1
	return token, true
}

// NextLine returns the position at which the next line starts, if there is
// one. The lexer must be at the end of a line.
func (l *Lexer) NextLine() (diag.Pos, bool) { return l.Pos() + 1, l.offset < len(l.text) }
