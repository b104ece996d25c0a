package bindgen

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// candidate is something that the user may choose by name.
type candidate struct {
	name    string
	declare func()
}

// choose declares, in source order, the candidates that match a pattern. Each pattern must match one.
func choose(patterns []string, candidates []candidate, what string) error {
	matches := func(pattern string, c candidate) bool {
		matched, _ := path.Match(pattern, c.name) // a malformed pattern matches nothing, which is reported
		return matched
	}
	for _, pattern := range patterns {
		if slices.ContainsFunc(candidates, func(c candidate) bool { return matches(pattern, c) }) {
			continue
		}
		names := make([]string, len(candidates))
		for i, c := range candidates {
			names[i] = c.name
		}
		if meant := diag.Suggest(pattern, slices.Values(names)); meant != "" {
			return fmt.Errorf("'%s' names no %s; did you mean '%s'?", pattern, what, meant)
		}
		return fmt.Errorf("'%s' names no %s", pattern, what)
	}
	for _, c := range candidates {
		if slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, c) }) {
			c.declare()
		}
	}
	return nil
}

func (g *generator) writeChosenTypes() error {
	var candidates []candidate
	for _, d := range g.Tree.Declared {
		if definition(d.Type) == nil || !d.Type.IsComplete() {
			continue
		}
		name := d.Type.Name
		if name == "" {
			name = cNameOf(d.Type).tag
		}
		if name != "" {
			candidates = append(candidates, candidate{name, func() { g.goType(d.Type, "") }})
		}
	}
	return choose(g.config.Types, candidates, "struct, union or enum")
}

func (g *generator) writeChosenConstants() error {
	var candidates []candidate
	offer := func(kind, name string, at diag.Pos, value string) {
		if value == "" {
			return
		}
		candidates = append(candidates, candidate{name, func() {
			if g.haveConstant[name] {
				return
			}
			g.haveConstant[name] = true
			goName := g.declare(exported(name))
			g.constants.doc(fmt.Sprintf("%s is the %s %s.", goName, kind, name), g.commentAbove(at))
			g.constants.line("const %s %s", goName, value)
		}})
	}
	for _, m := range g.Macros {
		offer("macro", m.Name, m.At, constantSpec(m.Value))
	}
	for _, d := range g.Tree.Declared {
		if d.Type.Enum != nil && d.Type.Name == "" {
			for _, e := range d.Type.Enum.Values {
				offer("enumerator", e.Name, 0, "= "+integerText(d.Type, uint64(e.Value)))
			}
		}
	}
	for _, v := range g.Tree.Globals {
		if v.Name != "" && (v.Type.Space == types.Constant || v.Type.Quals&types.Const != 0) {
			offer("constant", v.Name, v.At, constantSpec(v.Init))
		}
	}
	return choose(g.config.Constants, candidates, "macro, enumerator or constant whose value Go can have as a constant")
}

// constantSpec gives what follows a constant's name, or nothing if Go has no such constant.
// An integer is untyped, to serve as a length too. A fraction's type is what makes it exact.
func constantSpec(value ast.Expr) string {
	switch value := value.(type) {
	case *ast.String:
		return "= " + strconv.Quote(value.Value)
	case *ast.Const:
		switch t, x := value.T, value.Float(); {
		case t.Kind == types.Bool:
			return "= " + strconv.FormatBool(value.Bits != 0)
		case t.IsInteger():
			return "= " + integerText(t, value.Bits)
		case t.IsFloat() && !math.IsInf(x, 0) && !math.IsNaN(x) && (x != 0 || !math.Signbit(x)):
			bits := max(t.Bits(), 32)
			return fmt.Sprintf("float%d = %s", bits, strconv.FormatFloat(x, 'g', -1, bits))
		}
	}
	return ""
}
