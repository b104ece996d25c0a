package descriptor

import (
	"slices"
	"strconv"
)

// A description is one text of comma-terminated tokens, in which 0 and "" are
// both the empty token:
//
//	module = version pipes layout subGroupPipes count kernel...;
//	kernel = name reqd(3) hint(3) vecTypeHint subGroupSize uniform count arg...;
//	arg    = name typeName kind space access qualifiers size shape;
//	shape  = 0 | 1 kind name size align lanes members | 2+index of an earlier aggregate;
//
// An array's members are its length and its element's shape, and a struct's or union's
// a count and that many of name, offset and shape.
//
// The text is cut into pieces. The first starts with "oclcc:", and the others
// with "oclcc+N:", whose number keeps equal pieces from being merged.
const (
	firstPrefix   = "oclcc:"
	nextPrefix    = "oclcc+"
	commentPrefix = "// "

	// maxPiece fits C's shortest line limit, and so an instruction's too.
	maxPiece = 4000

	noType, newType, firstTypeRef = 0, 1, 2

	constBit, restrictBit, volatileBit, writtenBit = 1, 2, 4, 8
)

// Encode returns the strings to store in a SPIR-V module, one OpString each, in
// this order. They are in the current format, whatever m.Version says.
func (m *Module) Encode() []string {
	e := encoder{text: make([]byte, 0, 512)}
	e.module(m)
	text := string(e.text)
	pieces := make([]string, 0, len(text)/maxPiece+1)
	for start := 0; start < len(text); start += maxPiece {
		piece := text[start:min(start+maxPiece, len(text))]
		if start > 0 {
			piece = nextPrefix + strconv.Itoa(len(pieces)) + ":" + piece
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// AppendComments appends the description to OpenCL C text as whole comment lines.
func (m *Module) AppendComments(dst []byte) []byte {
	for _, piece := range m.Encode() {
		dst = append(append(append(dst, commentPrefix...), piece...), '\n')
	}
	return dst
}

type encoder struct {
	text       []byte
	aggregates []*Type
}

func (e *encoder) module(m *Module) {
	e.text = append(e.text, firstPrefix...)
	e.numbers(Version, int(m.Pipes), m.PipeLayout, bit(m.SubGroupPipes, 1), len(m.Kernels))
	for i := range m.Kernels {
		e.kernel(&m.Kernels[i])
	}
}

func (e *encoder) kernel(k *Kernel) {
	e.name(k.Name)
	e.numbers(k.ReqdWorkGroupSize[:]...)
	e.numbers(k.WorkGroupSizeHint[:]...)
	e.name(k.VecTypeHint)
	e.numbers(k.ReqdSubGroupSize, bit(k.UniformWorkGroups, 1), len(k.Args))
	for i := range k.Args {
		a := &k.Args[i]
		e.name(a.Name)
		e.name(a.TypeName)
		qualifiers := bit(a.Const, constBit) | bit(a.Restrict, restrictBit) | bit(a.Volatile, volatileBit) | bit(a.Written, writtenBit)
		e.numbers(int(a.Kind), int(a.Space), int(a.Access), qualifiers, a.Size)
		e.typ(a.Type)
	}
}

func (e *encoder) typ(t *Type) {
	if t == nil {
		e.numbers(noType)
		return
	}
	if t.hasFields() {
		if i := slices.Index(e.aggregates, t); i >= 0 {
			e.numbers(firstTypeRef + i)
			return
		}
	}
	e.numbers(newType, int(t.Kind))
	e.name(t.Name)
	e.numbers(t.Size, t.Align, t.Lanes)
	switch {
	case t.Kind == Array:
		e.numbers(t.Len)
		e.typ(t.Elem)
	case t.hasFields():
		e.numbers(len(t.Fields))
		for _, f := range t.Fields {
			e.name(f.Name)
			e.numbers(f.Offset)
			e.typ(f.Type)
		}
		// Numbering a type only once it is complete leaves no way to spell a cycle.
		e.aggregates = append(e.aggregates, t)
	}
}

func (t *Type) hasFields() bool { return t.Kind == Struct || t.Kind == Union }

func (e *encoder) numbers(values ...int) {
	for _, v := range values {
		if v != 0 {
			e.text = strconv.AppendInt(e.text, int64(v), 10)
		}
		e.text = append(e.text, ',')
	}
}

// name writes s with %XX for each byte that could end a token, a string or a
// comment line, or that an editor might strip.
func (e *encoder) name(s string) {
	const hex = "0123456789ABCDEF"
	for i := range len(s) {
		switch c := s[i]; {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', c == '_', c == '*':
			e.text = append(e.text, c)
		default:
			e.text = append(e.text, '%', hex[c>>4], hex[c&15])
		}
	}
	e.text = append(e.text, ',')
}

func bit(set bool, value int) int {
	if set {
		return value
	}
	return 0
}
