package bindgen

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/types"
)

// goType is a Go type that has the size of a device's type.
type goType struct {
	name string
	// align is the most that Go aligns it to on any machine.
	align int64
}

var scalarNames = [...]string{
	types.Bool: "bool", types.Char: "int8", types.UChar: "uint8", types.Short: "int16", types.UShort: "uint16",
	types.Int: "int32", types.UInt: "uint32", types.Long: "int64", types.ULong: "uint64",
	types.Half: "cl.Half", types.Float: "float32", types.Double: "float64",
}

// goType declares what t needs. hint names a type that has no name of its own.
func (g *generator) goType(t *types.Type, hint string) goType {
	if key := definition(t); key != nil {
		if _, known := g.declared[key]; !known && t.Enum != nil {
			g.declared[key] = g.enum(t, hint)
		} else if !known {
			g.declared[key] = g.record(t, hint)
		}
		return g.declared[key]
	}
	switch {
	case t.IsArithmetic():
		return goType{scalarNames[t.Kind], t.Size()}
	case t.Kind == types.Vector:
		return goType{fmt.Sprintf("cl.Vec%d[%s]", t.Len, scalarNames[t.Elem.Kind]), t.Elem.Size()}
	case t.Kind == types.Array:
		element := g.goType(t.Elem, hint)
		return goType{fmt.Sprintf("[%d]%s", t.Len, element.name), element.align}
	case t.Kind == types.Atomic:
		return g.goType(t.Elem, hint)
	}
	// An address or a handle, which the host can only store.
	return g.goType(types.Integer(t.Size(), false), hint)
}

// cName is how the source names a struct, union or enum.
type cName struct{ keyword, tag, alias string }

func cNameOf(t *types.Type) cName {
	switch {
	case t.Enum != nil:
		return cName{"enum", t.Enum.Tag, t.Enum.Alias}
	case t.Kind == types.Union:
		return cName{"union", t.Record.Tag, t.Record.Alias}
	}
	return cName{"struct", t.Record.Tag, t.Record.Alias}
}

func (n cName) inGo(hint string) string {
	if name := cmp.Or(n.alias, n.tag); name != "" {
		return exported(strings.TrimSuffix(name, "_t"))
	}
	return hint
}

func (n cName) String() string {
	if name := cmp.Or(n.alias, n.tag); name != "" {
		return "the " + n.keyword + " " + name
	}
	return "an unnamed " + n.keyword
}

// declareType starts the declaration of t, unless a type of the same name and shape has one.
func (g *generator) declareType(t *types.Type, name string, align int64, shape ...any) (_ goType, isNew bool) {
	key := fmt.Sprintln(name, cNameOf(t), t.Size(), shape)
	if earlier, found := g.byShape[key]; found {
		return earlier, false
	}
	made := goType{g.declare(name), align}
	g.byShape[key] = made
	g.types.doc(fmt.Sprintf("%s is %s.", made.name, cNameOf(t)), g.commentAbove(g.definedAt[definition(t)]))
	return made, true
}

func (g *generator) enum(t *types.Type, hint string) goType {
	w := &g.types
	made, isNew := g.declareType(t, cNameOf(t).inGo(hint), t.Size(), t.Enum.Values)
	if !isNew {
		return made
	}
	w.line("type %s %s", made.name, scalarNames[t.Kind])

	var constants, cases []string
	hasCase := map[int64]bool{}
	for _, e := range t.Enum.Values {
		name := g.declare(exported(e.Name))
		g.haveConstant[e.Name] = true
		constants = append(constants, name+"\t"+made.name+" = "+integerText(t, uint64(e.Value)))
		if !hasCase[e.Value] {
			hasCase[e.Value] = true
			cases = append(cases, fmt.Sprintf("\tcase %s:\n\t\treturn %q\n", name, e.Name))
		}
	}
	w.doc("The values of " + made.name + ".")
	w.line("const (")
	w.table(1, constants)
	w.line(")")

	g.needsStrconv = true
	number := "strconv.FormatUint(uint64(e), 10)"
	if t.IsSigned() {
		number = "strconv.FormatInt(int64(e), 10)"
	}
	w.doc("String returns the value's name in the source, or else its number.")
	w.line("func (e %s) String() string {\n\tswitch e {\n%s\t}\n\treturn %s\n}", made.name, strings.Join(cases, ""), number)
	return made
}

func integerText(t *types.Type, bits uint64) string {
	if t.IsSigned() {
		return strconv.FormatInt(int64(bits), 10)
	}
	return strconv.FormatUint(bits, 10)
}
