package bindgen

import (
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/oclcc/oclcc"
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
	for _, c := range g.Constants() {
		if constantSpec(c.Value) != "" || isTable(c.Value) {
			candidates = append(candidates, candidate{c.Name, func() { g.writeConstant(c) }})
		}
	}
	return choose(g.config.Constants, candidates, "macro, enumerator or constant whose value Go can have")
}

func (g *generator) writeConstant(c oclcc.Constant) {
	if g.haveConstant[c.Name] {
		return
	}
	g.haveConstant[c.Name] = true
	keyword, spec := "const", constantSpec(c.Value)
	if spec == "" {
		keyword, spec = "var", "= "+g.tableText(c.Value, exported(c.Name)+"Element")
	}
	name := g.declare(exported(c.Name))
	g.constants.doc(fmt.Sprintf("%s is the %s %s.", name, c.Kind, c.Name), g.commentAbove(c.At))
	g.constants.line("%s %s %s", keyword, name, spec)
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
		case t.IsFloat() && isGoConstant(x):
			bits := max(t.Bits(), 32)
			return fmt.Sprintf("float%d = %s", bits, strconv.FormatFloat(x, 'g', -1, bits))
		}
	}
	return ""
}
