package lexer

// Lookalike names a character that word processors, web pages and input
// methods put in place of ASCII, and returns what it stands for: nothing, if it
// is invisible. For other characters both results are empty.
func Lookalike(r rune) (name, meant string) {
	const fullwidthOffset = '！' - '!'
	if '！' <= r && r <= '～' {
		return "a fullwidth form", string(r - fullwidthOffset)
	}
	for _, l := range &lookalikes {
		if l.r == r {
			return l.name, l.meant
		}
	}
	return "", ""
}

// The names are the Unicode standard's.
var lookalikes = [...]struct {
	r           rune
	name, meant string
}{
	{'\u00AD', "soft hyphen", ""},
	{'\u00B4', "acute accent", "'"},
	{'\u00D7', "multiplication sign", "*"},
	{'\u00F7', "division sign", "/"},
	{'\u037E', "Greek question mark", ";"},
	{'\u200B', "zero width space", ""},
	{'\u200C', "zero width non-joiner", ""},
	{'\u200D', "zero width joiner", ""},
	{'\u200E', "left-to-right mark", ""},
	{'\u200F', "right-to-left mark", ""},
	{'\u2010', "hyphen", "-"},
	{'\u2011', "non-breaking hyphen", "-"},
	{'\u2013', "en dash", "-"},
	{'\u2014', "em dash", "-"},
	{'\u2018', "left single quotation mark", "'"},
	{'\u2019', "right single quotation mark", "'"},
	{'\u201C', "left double quotation mark", `"`},
	{'\u201D', "right double quotation mark", `"`},
	{'\u201E', "double low-9 quotation mark", `"`},
	{'\u2026', "horizontal ellipsis", "..."},
	{'\u2060', "word joiner", ""},
	{'\u2192', "rightwards arrow", "->"},
	{'\u2212', "minus sign", "-"},
	{'\u2217', "asterisk operator", "*"},
	{'\u2260', "not equal to", "!="},
	{'\u2264', "less-than or equal to", "<="},
	{'\u2265', "greater-than or equal to", ">="},
	{'\u3001', "ideographic comma", ","},
	{'\u3002', "ideographic full stop", "."},
}
