package types

import (
	"strconv"
	"strings"
)

var kindNames = [...]string{
	Invalid: "<error>", Void: "void", Bool: "bool", Char: "char", UChar: "uchar", Short: "short", UShort: "ushort",
	Int: "int", UInt: "uint", Long: "long", ULong: "ulong", Half: "half", Float: "float", Double: "double",
	Vector: "vector", Pointer: "pointer", Array: "array", Struct: "struct", Union: "union", Function: "function",
	Block: "block", Atomic: "atomic", Pipe: "pipe", Image: "image", Sampler: "sampler_t", Event: "event_t",
	ClkEvent: "clk_event_t", Queue: "queue_t", ReserveID: "reserve_id_t",
}

// String gives the name of a basic or opaque type, or a word for the kind.
func (k Kind) String() string { return kindNames[k] }

// String gives the address space's keyword.
func (s Space) String() string {
	return [...]string{"", "private", "global", "constant", "local", "generic"}[s]
}

// String gives the access qualifier's keyword.
func (a Access) String() string { return [...]string{"", "read_only", "write_only", "read_write"}[a] }

// String gives the qualifiers' keywords.
func (q Quals) String() string {
	return [...]string{
		"", "const", "volatile", "const volatile",
		"restrict", "const restrict", "volatile restrict", "const volatile restrict",
	}[q]
}

// String gives the image type's name.
func (s Shape) String() string {
	name := append([]byte("image"), '0'+s.Dims, 'd')
	for i, has := range [...]bool{s.Buffer, s.Arrayed, s.MSAA, s.Depth} {
		if has {
			name = append(name, [...]string{"_buffer", "_array", "_msaa", "_depth"}[i]...)
		}
	}
	return string(name) + "_t"
}

// String spells the type as the user wrote it. It leaves out generic, which has no keyword, and a top-level private.
func (t *Type) String() string { return t.spell("", true) }

func (t *Type) spell(declarator string, top bool) string {
	space := t.Space.String()
	if t.Space == Generic || t.Space == Private && top {
		space = ""
	}
	switch {
	case t.Name != "":
	case t.Kind == Pointer:
		declarator = "*" + words(space, t.Quals.String(), declarator)
		if t.Elem.Kind == Array && t.Elem.Name == "" {
			declarator = "(" + declarator + ")"
		}
		return t.Elem.spell(declarator, false)
	case t.Kind == Array && t.Len == Unsized:
		return t.Elem.spell(declarator+"[]", top)
	case t.Kind == Array:
		return t.Elem.spell(declarator+"["+strconv.FormatInt(t.Len, 10)+"]", top)
	case t.Kind == Block:
		return t.Elem.spell("(^"+declarator+")", false)
	case t.Kind == Function:
		params := make([]string, len(t.Params))
		for i, p := range t.Params {
			params[i] = p.String()
		}
		return t.Elem.spell(declarator+"("+strings.Join(params, ", ")+")", false)
	}
	if strings.HasPrefix(declarator, "[") {
		return words(space, t.Quals.String(), t.Specifier()) + declarator
	}
	return words(space, t.Quals.String(), t.Specifier(), declarator)
}

// Specifier gives the name of a type that needs no declarator, without its qualifiers.
func (t *Type) Specifier() string {
	switch {
	case t.Name != "":
		return t.Name
	case t.Enum != nil:
		return tagged("enum", t.Enum.Tag, t.Enum.Alias)
	case t.Record != nil:
		return tagged(t.Kind.String(), t.Record.Tag, t.Record.Alias)
	}
	switch t.Kind {
	case Vector:
		return t.Elem.Kind.String() + strconv.Itoa(t.Lanes())
	case Atomic:
		if t.Flag {
			return "atomic_flag"
		}
		return "atomic_" + t.Elem.Kind.String()
	case Image:
		return words(t.Access.String(), t.Shape.String())
	case Pipe:
		return words(t.Access.String(), "pipe", t.Elem.String())
	}
	return t.Kind.String()
}

func tagged(keyword, tag, alias string) string {
	switch {
	case tag != "":
		return keyword + " " + tag
	case alias != "":
		return alias
	}
	return keyword + " (unnamed)"
}

// words joins the parts that are not empty with spaces.
func words(parts ...string) string {
	text := ""
	for _, part := range parts {
		if text != "" && part != "" {
			text += " "
		}
		text += part
	}
	return text
}
