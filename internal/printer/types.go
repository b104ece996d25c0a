package printer

import "github.com/oclcc/oclcc/types"

// declaration writes "t name", or only the type for an empty name. Objects are private unless it says otherwise.
func (p *printer) declaration(t *types.Type, name string) {
	p.needFor(t)
	p.declareType(t, true)
	p.declarator(t, name, 0)
}

// A spelling changes how the outermost type of a declarator is written.
type spelling uint8

const (
	spellPrivate  spelling = 1 << iota // write private too
	expandTypedef                      // write what its typedef stands for
)

func (p *printer) declarator(t *types.Type, name string, how spelling) {
	p.beforeName(t, how)
	if name == "" && p.out[len(p.out)-1] == ' ' {
		p.out = p.out[:len(p.out)-1]
	}
	p.write(name)
	for ; t.Kind == types.Pointer || t.Kind == types.Array; t, how = t.Elem, 0 {
		switch {
		case how&expandTypedef == 0 && p.typedefName(t) != "":
			return
		case t.Kind == types.Array:
			p.write("[")
			if t.Len != types.Unsized {
				p.number(max(t.Len, 1))
			}
			p.write("]")
		case p.isSpelledArray(t.Elem):
			p.write(")")
		}
	}
}

func (p *printer) isSpelledArray(t *types.Type) bool {
	return t.Kind == types.Array && p.typedefName(t) == ""
}

// beforeName writes the part of a declaration that comes before the name.
func (p *printer) beforeName(t *types.Type, how spelling) {
	switch {
	case how&expandTypedef == 0 && p.typedefName(t) != "":
		p.qualifiers(t, how)
		p.write(p.typedefName(t), " ")
	case t.Kind == types.Array:
		p.beforeName(t.Elem, how&spellPrivate)
	case t.Kind == types.Pointer:
		p.beforeName(t.Elem, spellPrivate)
		if p.isSpelledArray(t.Elem) {
			p.write("(")
		}
		p.write("*")
		p.qualifiers(t, how)
	default:
		p.qualifiers(t, how)
		p.specifier(t)
		p.write(" ")
	}
}

func (p *printer) qualifiers(t *types.Type, how spelling) {
	if space := t.Space; space != types.NoSpace && (space != types.Private || how&spellPrivate != 0) {
		p.write(space.String(), " ")
	}
	if quals := qualsOf(t); quals != 0 {
		p.write(quals.String(), " ")
	}
}

// qualsOf gives the qualifiers that are written for t. Constant memory needs no const.
func qualsOf(t *types.Type) types.Quals {
	if t.Space == types.Constant {
		return t.Quals &^ types.Const
	}
	return t.Quals
}

// specifier writes the name of a type that is not a pointer or an array, ignoring any typedef.
func (p *printer) specifier(t *types.Type) {
	if t.Kind != types.Half {
		// A pointer to half needs no extension.
		p.needFor(t)
	}
	switch t.Kind {
	case types.Struct, types.Union:
		if isNDRange(t) {
			p.write(t.Record.Alias)
		} else {
			p.write(t.Kind.String(), " ", p.records[t.Record].tag)
		}
	case types.Vector:
		p.write(t.Elem.Kind.String())
		p.number(t.Len)
	case types.Atomic:
		p.write(t.Bare().String())
	case types.Pipe:
		p.write(t.Access.String(), " pipe ")
		p.declarator(t.Elem, "", 0)
	case types.Image:
		p.write(t.Access.String(), " ", t.Shape.String())
	default:
		p.write(t.Kind.String())
	}
}

// typedefName gives the name under which declareType declared t, or "" if t is to be spelled out.
func (p *printer) typedefName(t *types.Type) string {
	if t.Name == "" {
		return ""
	}
	return p.typedefs[t.Unqualified()]
}

// declareType declares the typedefs and records that t mentions. Without complete, a record may be left for later.
func (p *printer) declareType(t *types.Type, complete bool) {
	switch t.Kind {
	case types.Pointer:
		p.declareType(t.Elem, false)
	case types.Array, types.Pipe:
		p.declareType(t.Elem, true)
	case types.Struct, types.Union:
		p.declareRecord(t, complete)
	}
	if t.Name != "" {
		p.declareTypedef(t.Unqualified())
	}
}

func (p *printer) declareTypedef(t *types.Type) {
	if _, declared := p.typedefs[t]; declared {
		return
	}
	isAligned := t.Align() != t.Bare().Align()
	switch {
	case t.Name == "size_t" || t.Name == "ptrdiff_t" || t.Name == "intptr_t" || t.Name == "uintptr_t":
		if t.IsInteger() && t.Bits() == p.target.AddressBits && t.IsSigned() == (t.Name[0] == 'p' || t.Name[0] == 'i') {
			p.typedefs[t] = t.Name
			return
		}
		fallthrough
	case t.IsOpaque() || !isAligned && isKeywordOrMacro(t.Name):
		p.typedefs[t] = ""
		return
	}
	name := p.ordinary.take(t.Name)
	p.declare(func() {
		p.write("typedef ")
		p.declarator(t, name, expandTypedef)
		if isAligned {
			p.aligned(t.Align())
		}
		p.write(";\n")
	})
	p.typedefs[t] = name
}

func (p *printer) aligned(bytes int64) {
	p.write(" __attribute__((aligned(")
	p.number(bytes)
	p.write(")))")
}

// sameSpelling reports whether two types, less their top-level qualifiers, are one type in the text.
func sameSpelling(a, b *types.Type) bool {
	switch {
	case types.Same(a, b):
		return true
	case a.Kind != b.Kind:
		return false
	case a.Kind == types.Pointer:
		return a.Elem.Space == b.Elem.Space && qualsOf(a.Elem) == qualsOf(b.Elem) && sameSpelling(a.Elem, b.Elem)
	}
	return a.Kind == types.Array && a.Len == b.Len && sameSpelling(a.Elem, b.Elem)
}
