package lexer

import (
	"errors"
	"strings"
	"testing"
)

func TestParseInteger(t *testing.T) {
	for text, want := range map[string]Integer{
		"0":                    {Base: 10},
		"0u":                   {Base: 8, Unsigned: true},
		"017":                  {Value: 15, Base: 8},
		"0b101L":               {Value: 5, Base: 2, Longs: 1},
		"0XfFuLL":              {Value: 255, Base: 16, Unsigned: true, Longs: 2},
		"12lU":                 {Value: 12, Base: 10, Unsigned: true, Longs: 1},
		"18446744073709551615": {Value: 1<<64 - 1, Base: 10},
		"0x0ffffffffffffffff":  {Value: 1<<64 - 1, Base: 16},
	} {
		if got, err := ParseInteger(text); got != want || err != nil {
			t.Errorf("%s: got %+v, %v; want %+v", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"08": "digit '8'", "0b12": "digit '2'", "0x": "suffix 'x'", "1lL": "suffix 'lL'", "1uu": "suffix 'uu'", "1f": "suffix 'f'",
		"18446744073709551616": "too large", "0x10000000000000000": "too large", "0x100000000000000000u": "too large",
	} {
		if _, err := ParseInteger(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error about %s", text, err, want)
		}
	}
}

func TestFloatsAreNotIntegers(t *testing.T) {
	for text, want := range map[string]bool{"1.": true, ".5": true, "1e3": true, "0x1p3": true, "0xe3": false, "09.5": true, "0x.8p0": true, "1e3u": true, "08": false, "10": false} {
		if _, err := ParseInteger(text); errors.Is(err, ErrFloat) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestParseChar(t *testing.T) {
	for text, want := range map[string]int32{
		`'a'`: 'a', `'\n'`: 10, `'\0'`: 0, `'\377'`: -1, `'\x7f'`: 127, `'\''`: 39, `'\e'`: 27, `'ab'`: 0x6162, `L'é'`: 0xE9,
	} {
		if got, _, err := ParseChar(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{`''`, `'\x'`, `'\x100'`, `'é'`, `'\u12'`} {
		if _, _, err := ParseChar(text); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}

func TestAppendString(t *testing.T) {
	for text, want := range map[string]string{
		`""`: "", `"a\tb\\\""`: "a\tb\\\"", `"\1012\x41"`: "A2A", `"é\u00e9\U0001F600"`: "éé😀", "\"\xe9\"": "\xe9", `"\q"`: "q",
	} {
		if got, err := AppendString(nil, text); string(got) != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
	for _, text := range []string{`"\x100"`, `"\xfffffffff"`, `"\ud800"`, `L"a"`} {
		if _, err := AppendString(nil, text); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
	if got := UnknownEscape(`"\\q\n\é"`); got != `\é` {
		t.Errorf("the unknown escape is %q", got)
	}
}
