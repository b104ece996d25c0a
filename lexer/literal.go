package lexer

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// Integer is a decoded integer constant. With a fifth field, Go would no longer keep it in registers.
type Integer struct {
	Value    uint64
	Base     uint8 // 2, 8, 10 or 16
	Unsigned bool  // has the suffix u
	Longs    uint8 // 1 for the suffix l, 2 for ll
}

// ErrFloat is the error of [ParseInteger] for a Number that is spelled as a floating constant.
var ErrFloat = errors.New("floating constant")

func isFloat(text string) bool {
	exponent := byte('e')
	if len(text) > 1 && text[1]|0x20 == 'x' {
		exponent = 'p'
	}
	for i := range len(text) {
		if text[i] == '.' || text[i]|0x20 == exponent {
			return true
		}
	}
	return false
}

// ParseInteger decodes a Number.
func ParseInteger(text string) (Integer, error) {
	n := Integer{Base: 10}
	i := 0
	if len(text) > 1 && text[0] == '0' {
		n.Base = 8
		if len(text) > 2 && text[1]|0x20 == 'x' && digitValue(text[2]) < 16 {
			n.Base, i = 16, 2
		} else if len(text) > 2 && text[1]|0x20 == 'b' && digitValue(text[2]) < 10 {
			n.Base, i = 2, 2
		}
	}
	var value, lost uint64
	for ; n.Base == 16 && i < len(text) && digitValue(text[i]) < 16; i++ { // most tables are so, and need no multiplying
		value, lost = value<<4|uint64(digitValue(text[i])), lost|value>>60
	}
	for ; i < len(text) && digitValue(text[i]) < n.Base; i++ {
		high, low := bits.Mul64(value, uint64(n.Base))
		sum, carry := bits.Add64(low, uint64(digitValue(text[i])), 0)
		value, lost = sum, lost|high|carry
	}
	suffix := text[i:]
	if suffix != "" && suffix[0]|0x20 == 'u' {
		n.Unsigned, suffix = true, suffix[1:]
	} else if suffix != "" && suffix[len(suffix)-1]|0x20 == 'u' {
		n.Unsigned, suffix = true, suffix[:len(suffix)-1]
	}
	switch suffix {
	case "", "l", "L", "ll", "LL":
		if n.Value, n.Longs = value, uint8(len(suffix)); lost != 0 {
			return n, errors.New("integer constant is too large for any integer type")
		}
		return n, nil
	}
	return n, notInteger(text, i, n.Base)
}

// notInteger explains a Number whose digits end at i with no suffix of an integer.
func notInteger(text string, i int, base uint8) error {
	switch {
	case isFloat(text):
		return ErrFloat
	case digitValue(text[i]) >= 10:
		return fmt.Errorf("invalid suffix '%s' on integer constant", text[i:])
	case base == 2:
		return fmt.Errorf("invalid digit '%c' in binary constant", text[i])
	}
	return fmt.Errorf("invalid digit '%c' in octal constant", text[i])
}

// digitValue returns the value of a hexadecimal digit, and 16 for other bytes.
func digitValue(c byte) uint8 {
	return digitsAbove[c] ^ 16
}

// digitsAbove holds each digit's value plus 16. Branches on hexadecimal digits cannot be predicted.
var digitsAbove = [256]uint8{
	'0': 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
	'A': 26, 27, 28, 29, 30, 31,
	'a': 26, 27, 28, 29, 30, 31,
}

// ParseChar decodes a Char to its value as an int. It also returns the number
// of characters between the quotes: more than one deserves a warning.
func ParseChar(text string) (value int32, count int, err error) {
	wide := text[0] == 'L'
	body := strings.TrimPrefix(text, "L")
	for body = body[1 : len(body)-1]; body != ""; count++ {
		var c character
		if c, body, err = nextCharacter(body); err != nil {
			return 0, 0, err
		}
		switch {
		case wide:
			value = int32(c.value)
		case c.value > 0xFF || c.isRune && c.value >= utf8.RuneSelf:
			return 0, 0, errors.New("character is too large for a character constant")
		case count == 0 && body == "":
			value = int32(int8(c.value)) // char is signed
		default:
			value = value<<8 | int32(c.value)
		}
	}
	if count == 0 {
		return 0, 0, errors.New("empty character constant")
	}
	return value, count, nil
}

// AppendString appends the bytes of a String to dst, without a final zero.
func AppendString(dst []byte, text string) ([]byte, error) {
	if text[0] == 'L' {
		return dst, errors.New("wide string literals are not supported in OpenCL C")
	}
	for body := text[1 : len(text)-1]; body != ""; {
		c, rest, err := nextCharacter(body)
		switch {
		case err != nil:
			return dst, err
		case c.isRune:
			dst = utf8.AppendRune(dst, rune(c.value))
		case c.value > 0xFF:
			return dst, errors.New("escape sequence is out of range")
		default:
			dst = append(dst, byte(c.value))
		}
		body = rest
	}
	return dst, nil
}

// UnknownEscape returns the first escape in a Char or String that C does not
// define, or "". The decoders take it for the character after the backslash.
func UnknownEscape(text string) string {
	for {
		i := strings.IndexByte(text, '\\')
		if i < 0 || i+1 == len(text) {
			return ""
		}
		if strings.IndexByte(escapeLetters+`01234567xuU\'"?`, text[i+1]) < 0 {
			_, size := utf8.DecodeRuneInString(text[i+1:])
			return text[i : i+1+size]
		}
		text = text[i+2:]
	}
}

// character is a Unicode character, or else a number given by an escape or an
// invalid byte.
type character struct {
	value  uint32
	isRune bool
}

const (
	escapeLetters = "abefnrtv"
	escapeValues  = "\a\b\x1b\f\n\r\t\v"
)

func nextCharacter(body string) (c character, rest string, err error) {
	if body[0] == '\\' && len(body) > 1 {
		body = body[1:]
		switch letter := body[0]; {
		case digitValue(letter) < 8:
			c.value, rest = leadingDigits(body, 8, 3)
			return c, rest, nil
		case letter == 'x':
			if c.value, rest = leadingDigits(body[1:], 16, len(body)); len(rest) == len(body)-1 {
				err = errors.New(`\x is not followed by a hexadecimal digit`)
			}
			return c, rest, err
		case letter|0x20 == 'u':
			return universalCharacter(body)
		}
		if i := strings.IndexByte(escapeLetters, body[0]); i >= 0 {
			return character{value: uint32(escapeValues[i])}, body[1:], nil
		}
	}
	r, size := utf8.DecodeRuneInString(body)
	if size == 1 {
		return character{value: uint32(body[0])}, body[1:], nil
	}
	return character{uint32(r), true}, body[size:], nil
}

// universalCharacter decodes the uXXXX or UXXXXXXXX after a backslash.
func universalCharacter(body string) (character, string, error) {
	digits := 4
	if body[0] == 'U' {
		digits = 8
	}
	value, rest := leadingDigits(body[1:], 16, digits)
	if len(body)-len(rest) != 1+digits || !utf8.ValidRune(rune(value)) {
		return character{}, rest, errors.New("invalid universal character name")
	}
	return character{value, true}, rest, nil
}

// leadingDigits reads at most limit digits. Too large a value saturates.
func leadingDigits(text string, base uint8, limit int) (value uint32, rest string) {
	i := 0
	for ; i < min(limit, len(text)) && digitValue(text[i]) < base; i++ {
		value = uint32(min(uint64(value)*uint64(base)+uint64(digitValue(text[i])), 1<<32-1))
	}
	return value, text[i:]
}
