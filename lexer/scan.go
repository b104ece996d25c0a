package lexer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// class sorts bytes for the fast paths of Next.
type class uint8

// The classes from digit on make up words. Those from space to single end any
// word or number.
const (
	other class = iota
	space
	newline
	single // a punctuator that starts no longer one
	digit
	letter
)

var classes = [256]class{
	' ': space, '\t': space, '\v': space, '\f': space, '\r': space,
	'\n': newline,
	'(':  single, ')': single, '[': single, ']': single, '{': single, '}': single, ',': single, ';': single, '?': single,
	'~': single,
	'0': digit, '1': digit, '2': digit, '3': digit, '4': digit, '5': digit, '6': digit, '7': digit, '8': digit,
	'9': digit,
	'a': letter, 'b': letter, 'c': letter, 'd': letter, 'e': letter, 'f': letter, 'g': letter, 'h': letter, 'i': letter,
	'j': letter, 'k': letter, 'l': letter, 'm': letter, 'n': letter, 'o': letter, 'p': letter, 'q': letter, 'r': letter,
	's': letter, 't': letter, 'u': letter, 'v': letter, 'w': letter, 'x': letter, 'y': letter, 'z': letter, '_': letter,
	'A': letter, 'B': letter, 'C': letter, 'D': letter, 'E': letter, 'F': letter, 'G': letter, 'H': letter, 'I': letter,
	'J': letter, 'K': letter, 'L': letter, 'M': letter, 'N': letter, 'O': letter, 'P': letter, 'Q': letter, 'R': letter,
	'S': letter, 'T': letter, 'U': letter, 'V': letter, 'W': letter, 'X': letter, 'Y': letter, 'Z': letter, '$': letter,
}

// punctuators gives the kind of a byte alone, followed by '=', doubled, and
// doubled and followed by '='.
var punctuators = [256]struct{ alone, assign, doubled, doubledAssign Kind }{
	'(': {alone: LParen}, ')': {alone: RParen}, '[': {alone: LBracket}, ']': {alone: RBracket},
	'{': {alone: LBrace}, '}': {alone: RBrace}, ',': {alone: Comma}, ';': {alone: Semicolon},
	'?': {alone: Question}, '~': {alone: Tilde}, ':': {alone: Colon}, '.': {alone: Dot},
	'#': {alone: Hash, doubled: HashHash},
	'=': {alone: Assign, assign: Eq},
	'!': {alone: Not, assign: NotEq},
	'*': {alone: Star, assign: StarAssign},
	'/': {alone: Slash, assign: SlashAssign},
	'%': {alone: Percent, assign: PercentAssign},
	'^': {alone: Caret, assign: CaretAssign},
	'+': {alone: Plus, assign: PlusAssign, doubled: Inc},
	'-': {alone: Minus, assign: MinusAssign, doubled: Dec},
	'&': {alone: Amp, assign: AmpAssign, doubled: AndAnd},
	'|': {alone: Pipe, assign: PipeAssign, doubled: OrOr},
	'<': {Less, LessEq, Shl, ShlAssign},
	'>': {Greater, GreaterEq, Shr, ShrAssign},
}

// scan measures the token that text starts with. It knows nothing of line
// splices or comments.
func scan(text string) (kind Kind, size int, digraph bool) {
	first, second := text[0], byteAt(text, 1)
	switch {
	case classes[first] == digit || first == '.' && classes[second] == digit:
		return Number, numberEnd(text), false
	case punctuators[first].alone != 0:
		return scanPunctuator(text)
	case first == '"' || first == '\'':
		kind, size = scanQuoted(text, 0)
	case first == 'L' && (second == '"' || second == '\''):
		kind, size = scanQuoted(text, 1)
	default:
		if kind, size = Ident, wordEnd(text, 0); size == 0 {
			kind, size = Invalid, strayEnd(text)
		}
	}
	return kind, size, false
}

func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}

func scanPunctuator(text string) (kind Kind, size int, digraph bool) {
	first, second := text[0], byteAt(text, 1)
	forms := punctuators[first]
	switch {
	case second == '=' && forms.assign != 0:
		return forms.assign, 2, false
	case second == first && forms.doubledAssign != 0 && byteAt(text, 2) == '=':
		return forms.doubledAssign, 3, false
	case second == first && forms.doubled != 0:
		return forms.doubled, 2, false
	case first == '-' && second == '>':
		return Arrow, 2, false
	case first == '.' && second == '.' && byteAt(text, 2) == '.':
		return Ellipsis, 3, false
	case second == ':' || second == '%' || second == '>':
		for _, k := range [...]Kind{HashHash, Hash, LBracket, RBracket, LBrace, RBrace} {
			if strings.HasPrefix(text, digraphs[k]) {
				return k, len(digraphs[k]), true
			}
		}
	}
	return forms.alone, 1, false
}

// scanQuoted measures the literal whose opening quote is at open. One that is
// not closed is Invalid, and takes the rest of the line.
func scanQuoted(text string, open int) (Kind, int) {
	i := open + 1
	for ; i < len(text) && text[i] != '\n'; i++ {
		switch {
		case text[i] == '\\' && i+1 < len(text) && text[i+1] != '\n':
			i++
		case text[i] == text[open] && text[open] == '"':
			return String, i + 1
		case text[i] == text[open]:
			return Char, i + 1
		}
	}
	return Invalid, i
}

// numberEnd measures a preprocessing number (C99 6.4.8).
func numberEnd(text string) int {
	for i := 1; ; i++ {
		i = wordEnd(text, i)
		c, exponent := byteAt(text, i), text[i-1]|0x20
		if signed := (c == '+' || c == '-') && (exponent == 'e' || exponent == 'p'); c != '.' && !signed {
			return i
		}
	}
}

// wordEnd returns the end of the identifier characters from i on.
func wordEnd(text string, i int) int {
	for i < len(text) {
		c := text[i]
		if classes[c] >= digit {
			i++
			continue
		}
		if c < utf8.RuneSelf && c != '\\' {
			break
		}
		r, size := extendedCharacter(text[i:])
		if r < utf8.RuneSelf || !unicode.IsLetter(r) && (i == 0 || !unicode.IsMark(r) && !unicode.IsDigit(r)) {
			break
		}
		i += size
	}
	return i
}

// extendedCharacter decodes UTF-8 or a universal character name.
func extendedCharacter(text string) (r rune, size int) {
	if text[0] == '\\' && byteAt(text, 1)|0x20 == 'u' {
		if c, rest, err := universalCharacter(text[1:]); err == nil {
			return rune(c.value), len(text) - len(rest)
		}
	}
	return utf8.DecodeRuneInString(text)
}

// decodeUniversalNames gives an identifier its one spelling, in UTF-8.
func decodeUniversalNames(word string) string {
	if strings.IndexByte(word, '\\') < 0 {
		return word
	}
	var decoded []byte
	for word != "" {
		r, size := extendedCharacter(word)
		decoded, word = utf8.AppendRune(decoded, r), word[size:]
	}
	return string(decoded)
}

// strayEnd measures a character that starts no token. A short text in curly
// quotes counts as one, so that it gives one message.
func strayEnd(text string) int {
	r, size := utf8.DecodeRuneInString(text)
	if r == '“' || r == '‘' {
		const reach = 200
		near, _, _ := strings.Cut(text[:min(len(text), reach)], "\n")
		if i := strings.IndexRune(near, r+1); i > 0 {
			return i + size
		}
	}
	return size
}
