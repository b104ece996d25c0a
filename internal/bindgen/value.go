package bindgen

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// A table is written from its bytes on the device, since Go's view of a union or a packed struct is bytes too.

// isTable reports whether a value is an array, vector or record that holds no address.
func isTable(value ast.Expr) bool {
	hasAddress := false
	ast.Inspect(value, func(n ast.Node) bool {
		_, isAddress := n.(*ast.Address)
		hasAddress = hasAddress || isAddress
		return !hasAddress
	})
	t := value.Type()
	return !hasAddress && t.Size() > 0 && (t.Kind == types.Array || t.Kind == types.Vector || t.IsRecord())
}

// tableText gives a table as a Go expression, with an array's elements on lines of their own.
func (g *generator) tableText(value ast.Expr, hint string) string {
	t := value.Type()
	name, data := g.goType(t, hint).name, make([]byte, t.Size())
	ast.Store(data, value)
	parts := g.parts(t, data)
	if t.Kind != types.Array || len(parts) == 0 {
		return name + braced(parts)
	}
	perLine := 1
	if t.Elem.IsArithmetic() {
		perLine = 8
	}
	var text strings.Builder
	for line := range slices.Chunk(parts, perLine) {
		text.WriteString("\t" + strings.Join(line, ", ") + ",\n")
	}
	return name + "{\n" + text.String() + "}"
}

func braced(parts []string) string { return "{" + strings.Join(parts, ", ") + "}" }

// literal spells a value where Go knows its type, as it does an array's element's.
func (g *generator) literal(t *types.Type, data []byte) string {
	switch {
	case t.Kind == types.Atomic:
		return g.literal(t.Elem, data)
	case t.Kind == types.Array || t.Kind == types.Vector || t.IsRecord():
		return braced(g.parts(t, data))
	}
	var word [8]byte
	copy(word[:], data[:t.Size()])
	switch bits := binary.LittleEndian.Uint64(word[:]); {
	case t.Kind == types.Bool:
		return strconv.FormatBool(bits != 0)
	case t.Kind == types.Float || t.Kind == types.Double:
		return g.floatText(bits, t.Bits())
	case t.IsInteger():
		return integerText(t, t.Wrap(bits))
	default:
		return fmt.Sprintf("%#x", bits) // a half's bits, or a null pointer
	}
}

func (g *generator) floatText(bits uint64, width int) string {
	x := math.Float64frombits(bits)
	if width == 32 {
		x = float64(math.Float32frombits(uint32(bits)))
	}
	if isGoConstant(x) {
		return strconv.FormatFloat(x, 'g', -1, width)
	}
	g.needsMath = true
	return fmt.Sprintf("math.Float%dfrombits(%#x)", width, bits)
}

func isGoConstant(x float64) bool {
	return !math.IsInf(x, 0) && !math.IsNaN(x) && (x != 0 || !math.Signbit(x))
}

// parts spells the elements, lanes or members of a value, less the zeros that end an array.
func (g *generator) parts(t *types.Type, data []byte) (parts []string) {
	if t.IsRecord() {
		return g.layouts[t.Record].values(data)
	}
	count, size := t.Len, t.Elem.Size()
	if t.Kind == types.Array && size > 0 {
		count = (int64(len(bytes.TrimRight(data[:t.Size()], "\x00"))) + size - 1) / size
	}
	for i := range count {
		part := g.literal(t.Elem, data[i*size:])
		if t.Kind == types.Vector && t.Len <= 4 {
			part = "XYZW"[i:i+1] + ": " + part
		}
		parts = append(parts, part)
	}
	return parts
}

// values spells each field of the record that data holds.
func (l *layout) values(data []byte) (fields []string) {
	for _, s := range l.slots {
		var value string
		if m := s.members; s.isRaw {
			value = strings.Replace(fmt.Sprintf("%#v", data[s.offset:][:s.size]), "[]", fmt.Sprintf("[%d]", s.size), 1)
		} else if value = l.literal(l.source[m[0].name].Type, data[s.offset:]); value[0] == '{' {
			value = m[0].typ.name + value
		}
		fields = append(fields, s.field+": "+value)
	}
	return fields
}
