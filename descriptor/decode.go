package descriptor

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// maxNesting bounds the decoder's recursion. It is deeper than any type that
// the compiler accepts.
const maxNesting = 100_000

// Decode reads the description among a SPIR-V module's strings, and ignores the
// others. A linked module holds several, which are merged. With none, as in a
// module from another compiler, it returns nil and no error.
func Decode(moduleStrings []string) (*Module, error) {
	var merged *Module
	for _, text := range joinPieces(moduleStrings) {
		d := decoder{rest: text}
		m := d.module()
		if d.err != nil {
			return nil, d.err
		}
		switch {
		case merged == nil:
			merged = m
			continue
		case merged.Pipes == NoPipes:
			merged.Pipes, merged.PipeLayout = m.Pipes, m.PipeLayout
		case m.Pipes != NoPipes && (m.Pipes != merged.Pipes || m.PipeLayout != merged.PipeLayout):
			return nil, errors.New("descriptor: the module links parts that were compiled for different kinds of pipe")
		}
		merged.SubGroupPipes = merged.SubGroupPipes || m.SubGroupPipes
		merged.Kernels = append(merged.Kernels, m.Kernels...)
	}
	return merged, nil
}

// DecodeSource is [Decode] for the comment lines of OpenCL C text.
func DecodeSource(source string) (*Module, error) {
	var comments []string
	for line := range strings.Lines(source) {
		if comment, ok := strings.CutPrefix(line, commentPrefix); ok {
			comments = append(comments, strings.TrimSpace(comment))
		}
	}
	return Decode(comments)
}

func joinPieces(pieces []string) []string {
	var parts [][]string
	for _, piece := range pieces {
		if text, ok := strings.CutPrefix(piece, firstPrefix); ok && startsWithVersion(text) {
			parts = append(parts, []string{text})
		} else if numbered, ok := strings.CutPrefix(piece, nextPrefix); ok && len(parts) > 0 {
			last := &parts[len(parts)-1]
			if text, ok := strings.CutPrefix(numbered, strconv.Itoa(len(*last))+":"); ok {
				*last = append(*last, text)
			}
		}
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = strings.Join(part, "")
	}
	return texts
}

// IsPiece reports whether a module's string is one of those that [Module.Encode] gives.
func IsPiece(text string) bool {
	rest, isFirst := strings.CutPrefix(text, firstPrefix)
	return isFirst && startsWithVersion(rest) || strings.HasPrefix(text, nextPrefix)
}

// startsWithVersion tells a description from a comment that mentions oclcc.
func startsWithVersion(text string) bool {
	version, _, found := strings.Cut(text, ",")
	_, err := strconv.ParseUint(version, 10, 31)
	return found && err == nil
}

// A decoder keeps its first error, and from then on reads zeros.
type decoder struct {
	rest       string
	aggregates []*Type
	err        error
}

func (d *decoder) fail(reason string) {
	if d.err == nil {
		d.err = errors.New("descriptor: damaged kernel description: " + reason)
	}
	d.rest = ""
}

func (d *decoder) module() *Module {
	m := &Module{Version: d.number()}
	if m.Version > Version {
		d.err = fmt.Errorf("descriptor: the module's description has format %d and this release reads up to %d; update oclcc", m.Version, Version)
		return nil
	}
	m.Pipes = PipeMode(d.below(len(pipeModeNames)))
	m.PipeLayout = d.number()
	m.SubGroupPipes = d.number() != 0
	m.Kernels = list(d, d.kernel)
	if d.rest != "" {
		d.fail("text follows its end")
	}
	return m
}

// list reads a count and that many items. It grows as they arrive, so a false
// count costs no memory.
func list[T any](d *decoder, item func() T) []T {
	var items []T
	for n := d.number(); n > 0 && d.err == nil; n-- {
		items = append(items, item())
	}
	return items
}

func (d *decoder) kernel() Kernel {
	return Kernel{
		Name:              d.name(),
		ReqdWorkGroupSize: [3]int{d.number(), d.number(), d.number()},
		WorkGroupSizeHint: [3]int{d.number(), d.number(), d.number()},
		VecTypeHint:       d.name(),
		ReqdSubGroupSize:  d.number(),
		UniformWorkGroups: d.number() != 0,
		Args:              list(d, d.arg),
	}
}

func (d *decoder) arg() Arg {
	a := Arg{
		Name:     d.name(),
		TypeName: d.name(),
		Kind:     ArgKind(d.below(len(argKindNames))),
		Space:    Space(d.below(len(spaceNames))),
		Access:   Access(d.below(len(accessNames))),
	}
	qualifiers := d.number()
	a.Const, a.Restrict, a.Volatile = qualifiers&constBit != 0, qualifiers&restrictBit != 0, qualifiers&volatileBit != 0
	a.Written = qualifiers&writtenBit != 0
	a.Size = d.number()
	a.Type = d.typ(0)
	return a
}

func (d *decoder) typ(depth int) *Type {
	if depth > maxNesting {
		d.fail("types nest too deeply")
	}
	switch tag := d.below(firstTypeRef + len(d.aggregates)); tag {
	case noType:
		if depth > 0 {
			d.fail("a member has no type")
		}
		return nil
	case newType:
	default:
		return d.aggregates[tag-firstTypeRef]
	}
	t := &Type{Kind: TypeKind(d.below(len(typeKindNames))), Name: d.name(), Size: d.number(), Align: d.number(), Lanes: d.number()}
	switch {
	case t.Kind == Array:
		t.Len, t.Elem = d.number(), d.typ(depth+1)
	case t.hasFields():
		t.Fields = list(d, func() Field { return Field{Name: d.name(), Offset: d.number(), Type: d.typ(depth + 1)} })
		d.aggregates = append(d.aggregates, t)
	}
	return t
}

func (d *decoder) token() string {
	token, rest, ok := strings.Cut(d.rest, ",")
	if !ok {
		d.fail("it ends early")
		return ""
	}
	d.rest = rest
	return token
}

func (d *decoder) number() int {
	token := d.token()
	if token == "" {
		return 0
	}
	n, err := strconv.Atoi(token)
	if err != nil || n < 0 {
		d.fail(strconv.Quote(token) + " is not a number")
		return 0
	}
	return n
}

func (d *decoder) below(limit int) int {
	n := d.number()
	if n >= limit {
		d.fail(strconv.Itoa(n) + " is out of range")
		return 0
	}
	return n
}

func (d *decoder) name() string {
	parts := strings.Split(d.token(), "%")
	for i, part := range parts[1:] {
		c, err := strconv.ParseUint(part[:min(2, len(part))], 16, 8)
		if err != nil || len(part) < 2 {
			d.fail("a name has a bad escape")
			return ""
		}
		parts[i+1] = string([]byte{byte(c)}) + part[2:]
	}
	return strings.Join(parts, "")
}
