package bindgen

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scope holds the names in use in a package, a type or a parameter list.
type scope map[string]int

func newScope(reserved ...string) scope {
	s := scope{}
	for _, name := range reserved {
		s[name] = 1
	}
	return s
}

// methodScope keeps methods off the names whose signatures go vet insists on.
func methodScope(reserved ...string) scope {
	return newScope(append(reserved, "GobDecode", "GobEncode", "MarshalJSON", "MarshalXML", "ReadByte", "ReadRune",
		"UnmarshalJSON", "UnmarshalXML", "UnreadByte", "UnreadRune", "WriteByte")...)
}

// claim takes the first free name of want, want_, want_2, want_3 and so on.
func (s scope) claim(want string) string {
	name := want
	for s[name] > 0 || isKeyword(name) {
		if s[want]++; s[want] <= 2 {
			name = want + "_"
		} else {
			name = want + "_" + strconv.Itoa(s[want]-1)
		}
	}
	s[name] = 1
	return name
}

func isKeyword(name string) bool {
	switch name {
	case "_", "break", "case", "chan", "const", "continue", "default", "defer", "else", "fallthrough", "for", "func", "go", "goto",
		"if", "import", "interface", "map", "package", "range", "return", "select", "struct", "switch", "type", "var":
		return true
	}
	return false
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isIdentifier(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return name != "" && !unicode.IsDigit(first) && !strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !isWordRune(r) })
}

// exported spells a C name as Go does: max_items and MAX_ITEMS are both MaxItems.
func exported(name string) string {
	if name == strings.ToUpper(name) {
		name = strings.ToLower(name)
	}
	var b strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !isWordRune(r) }) {
		first, size := utf8.DecodeRuneInString(word)
		last, _ := utf8.DecodeLastRuneInString(b.String())
		switch {
		case b.Len() == 0 && !unicode.IsUpper(unicode.ToUpper(first)):
			b.WriteByte('X')
		case unicode.IsDigit(first) && unicode.IsDigit(last):
			b.WriteByte('_') // m_1_11 is not m_11_1
		}
		if word == "id" {
			word = "ID"
		}
		b.WriteRune(unicode.ToUpper(first))
		b.WriteString(word[size:])
	}
	if b.Len() == 0 {
		return "X"
	}
	return b.String()
}

func unexported(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

// parameterName keeps a parameter's own name, less what Go does not allow in one.
func parameterName(name string, index int) string {
	name = strings.Map(func(r rune) rune {
		if isWordRune(r) {
			return r
		}
		return '_'
	}, name)
	if !isIdentifier(name) || strings.Trim(name, "_") == "" {
		return "arg" + strconv.Itoa(index)
	}
	return name
}
