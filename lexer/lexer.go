package lexer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/oclcc/oclcc/diag"
)

// Lexer reads the tokens of one text. A copy of a Lexer reads on independently.
type Lexer struct {
	// InDirective makes Next stop at the end of the line, and return Newline
	// until it is cleared.
	InDirective bool
	// OpenComment is the position of a /* that the text never closes.
	OpenComment diag.Pos

	text   string
	offset int
	base   diag.Pos
	flags  Flags // of the next token
	names  *Names
	// The next offsets of the bytes that SkipToDirective searches for.
	landmarks [len(landmarkBytes)]int
}

// New returns a Lexer for text, whose first byte is at base. The text of a
// file must have been through [Prepare].
func New(text string, base diag.Pos, names *Names) Lexer {
	return Lexer{text: text, base: base, names: names, flags: LineStart}
}

// Pos returns the position of the next unread byte.
func (l *Lexer) Pos() diag.Pos { return l.base + diag.Pos(l.offset) }

// Next returns the next token, and EOF from the end of the text on.
func (l *Lexer) Next() Token {
	text, i, flags := l.text, l.offset, l.flags
	l.flags = 0
	for uint(i) < uint(len(text)) {
		c := text[i]
		token := Token{Flags: flags, Pos: l.base + diag.Pos(i)}
		switch class := classes[c]; {
		case class == space:
			flags |= SpaceBefore
			i++
			continue
		case class == single:
			l.offset, token.Kind = i+1, punctuators[c].alone
			return token
		case class >= digit:
			// Most words and numbers end at a byte that cannot extend them.
			end, key := i+1, 1<<8|uint64(c)
			for ; uint(end) < uint(len(text)) && classes[text[end]] >= digit; end++ {
				key = key<<8 | uint64(text[end])
			}
			if end < len(text) && classes[text[end]] != other {
				longest := longestShort
				if l.offset, token.Kind = end, Ident; class == digit {
					token.Kind, longest = Number, longestSharedNumber
				}
				if end-i <= longest {
					token.Sym = l.names.peek(key)
				}
				if token.Sym == 0 {
					token.Sym = l.names.spell(token.Kind, text[i:end])
				}
				return token
			}
		case class == newline:
			if l.InDirective {
				l.offset, token.Kind = i, Newline
				return token
			}
			flags |= LineStart | SpaceBefore
			i++
			continue
		case punctuators[c].alone != 0 && endsPunctuator(c, byteAt(text, i+1)):
			l.offset, token.Kind = i+1, punctuators[c].alone
			return token
		default:
			if end := l.skipBlank(i); end > i {
				if c != '\\' {
					flags |= SpaceBefore
				}
				i = end
				continue
			}
		}
		return l.anyToken(i, token)
	}
	l.offset = i
	if l.InDirective {
		return Token{Kind: Newline, Pos: l.Pos()}
	}
	return Token{Kind: EOF, Flags: LineStart, Pos: l.Pos()}
}

// endsPunctuator reports whether the byte after a punctuator's first is sure to be no part of it.
func endsPunctuator(first, second byte) bool {
	return classes[second] != other && (first != '.' || classes[second] != digit)
}

// anyToken completes token, which starts at i and can be of any kind.
func (l *Lexer) anyToken(i int, token Token) Token {
	kind, size, digraph := scan(l.text[i:])
	spelling := l.text[i : i+size]
	l.offset = i + size
	if l.mayBeSpliced(kind, i) {
		kind, spelling, digraph = l.splicedToken(i)
	}
	token.Kind = kind
	switch {
	case digraph:
		token.Flags |= Digraph
	case kind == Ident:
		token.Sym = l.names.Intern(decodeUniversalNames(spelling))
	case kind <= Invalid:
		token.Sym = l.names.spell(kind, spelling)
	}
	return token
}

// skipBlank returns the end of the comment, line splice or Unicode space at
// i, or i if there is none.
func (l *Lexer) skipBlank(i int) int {
	switch c := l.text[i]; {
	case c == '\\':
		return skipSplices(l.text, i)
	case c == '/':
		return l.skipComment(i)
	case c >= utf8.RuneSelf:
		// Web pages indent with no-break spaces, and joining files leaves
		// byte-order marks between them.
		if r, size := utf8.DecodeRuneInString(l.text[i:]); unicode.IsSpace(r) || r == '\uFEFF' {
			return i + size
		}
	}
	return i
}

// skipComment returns the end of the comment at i, or i if there is none.
func (l *Lexer) skipComment(i int) int {
	text := l.text
	second := skipSplices(text, i+1)
	if second == len(text) {
		return i
	}
	switch text[second] {
	case '/':
		return logicalLineEnd(text, second)
	case '*':
		for from := second + 1; ; {
			slash := indexFrom(text, from, '/')
			if slash == len(text) {
				l.OpenComment = l.base + diag.Pos(i)
				return slash
			}
			if star := beforeSplices(text, slash) - 1; star > second && text[star] == '*' {
				return slash + 1
			}
			from = slash + 1
		}
	}
	return i
}

// indexFrom returns the offset of the first c from an offset on, or len(text).
func indexFrom(text string, from int, c byte) int {
	if i := strings.IndexByte(text[from:], c); i >= 0 {
		return from + i
	}
	return len(text)
}

// Glue returns the token that text spells, for the ## operator. It reports
// false if text is not exactly one token.
func Glue(text []byte, names *Names) (Token, bool) {
	kind, size, digraph := scan(string(text))
	token := Token{Kind: kind}
	if size != len(text) || kind == Invalid {
		return token, false
	}
	if digraph {
		token.Flags = Digraph
	} else if kind < Invalid {
		token.Sym = names.InternBytes(text)
	}
	return token, true
}

// Joins reports whether two tokens need a space between their spellings to be
// read back as they are.
func Joins(left, right string) bool {
	last, first := left[len(left)-1], right[0]
	switch {
	case last == '?' && first == '?': // could start a trigraph
		return true
	case classes[last] == single || classes[first] == single:
		return false
	case last == '/' && (first == '/' || first == '*'), last == '.' && first == '.', last == '\\', left == "%:" && first == '%':
		return true
	}
	_, size, _ := scan(left + right)
	return size != len(left)
}
