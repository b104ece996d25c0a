package lexer

import "strings"

// Prepare applies the first phase of translation: it replaces trigraphs, and
// carriage returns that end a line alone. Every token keeps its offset, since a
// trigraph becomes a line splice and its character.
func Prepare(text string) string {
	var changed []byte
	replace := func(i int, with string) {
		if changed == nil {
			changed = []byte(text)
		}
		copy(changed[i:], with)
	}
	for i := indexFrom(text, 0, '\r'); i < len(text); i = indexFrom(text, i+1, '\r') {
		if byteAt(text, i+1) != '\n' {
			replace(i, "\n")
		}
	}
	const trigraphs, meanings = `=(/)'<!>-`, `#[\]^{|}~`
	for i := indexFrom(text, 0, '?'); i+2 < len(text); i = indexFrom(text, i+1, '?') {
		if n := strings.IndexByte(trigraphs, text[i+2]); n >= 0 && text[i+1] == '?' {
			replace(i, "\\\n"+meanings[n:n+1])
		}
	}
	if changed == nil {
		return text
	}
	return string(changed)
}

// skipSplices returns the offset after any line splices at i. Like other
// compilers it allows spaces between the backslash and the line's end.
func skipSplices(text string, i int) int {
	for i < len(text) && text[i] == '\\' {
		end := i + 1
		for end < len(text) && classes[text[end]] == space {
			end++
		}
		if byteAt(text, end) != '\n' {
			break
		}
		i = end + 1
	}
	return i
}

// spliceEndingAt returns the offset of the backslash that splices the newline
// at i, or -1.
func spliceEndingAt(text string, i int) int {
	for i--; i >= 0 && classes[text[i]] == space; {
		i--
	}
	if i >= 0 && text[i] == '\\' {
		return i
	}
	return -1
}

// beforeSplices returns the offset at which the line splices before i start.
func beforeSplices(text string, i int) int {
	for i > 0 && text[i-1] == '\n' {
		start := spliceEndingAt(text, i-1)
		if start < 0 {
			break
		}
		i = start
	}
	return i
}

// logicalLineEnd returns the offset of the first newline from i on that is not
// spliced, or len(text).
func logicalLineEnd(text string, i int) int {
	for i = indexFrom(text, i, '\n'); i < len(text) && spliceEndingAt(text, i) >= 0; {
		i = indexFrom(text, i+1, '\n')
	}
	return i
}

// mayBeSpliced reports whether a splice could extend the token just scanned,
// which started at start.
func (l *Lexer) mayBeSpliced(kind Kind, start int) bool {
	end := l.offset
	switch {
	case end == len(l.text):
		return false
	case kind == Invalid:
		return true
	case kind == Dot && l.text[end] == '.' || kind == Hash && end == start+2 && l.text[end] == '%':
		end++ // "..." and "%:%:" need two more bytes
	}
	after := skipSplices(l.text, end)
	return after > end && classes[byteAt(l.text, after)] != space
}

// splicedToken scans the token at start in a copy of the text without
// splices. The copy doubles until it holds the token, so the cost stays linear.
func (l *Lexer) splicedToken(start int) (kind Kind, spelling string, digraph bool) {
	const lookahead = len(`\U00000000`)
	var joined []byte
	i := start
	for want := 4 * lookahead; ; want *= 2 {
		for ; len(joined) < want && i < len(l.text) && l.text[i] != '\n'; i = skipSplices(l.text, i+1) {
			joined = append(joined, l.text[i])
		}
		spelling = string(joined)
		var size int
		if kind, size, digraph = scan(spelling); size+lookahead < want {
			spelling = spelling[:size]
			break
		}
	}
	l.offset = start + 1
	for range len(spelling) - 1 {
		l.offset = skipSplices(l.text, l.offset) + 1
	}
	return kind, spelling, digraph
}

// TrimSplices returns text without the line splices that it starts with.
func TrimSplices(text string) string { return text[skipSplices(text, 0):] }
