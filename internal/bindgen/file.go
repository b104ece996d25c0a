package bindgen

import (
	"slices"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// generator writes one Go file, whose sections grow as the kernels mention types.
type generator struct {
	*oclcc.Analysis
	config *Config
	names  scope

	constants, types, program            writer
	needsLayout, needsMath, needsStrconv bool

	// declared gives the Go type of each *types.Record and *types.Enum, and
	// definedAt its place in the source.
	declared  map[any]goType
	definedAt map[any]diag.Pos
	layouts   map[*types.Record]*layout
	// byShape finds the type that another source made from the same header.
	byShape map[string]goType
	// haveConstant holds the C names of the constants so far.
	haveConstant map[string]bool
}

func newGenerator(config *Config, analysis *oclcc.Analysis) *generator {
	g := &generator{
		Analysis: analysis, config: config, names: newScope(),
		declared: map[any]goType{}, definedAt: map[any]diag.Pos{}, byShape: map[string]goType{}, haveConstant: map[string]bool{},
		layouts: map[*types.Record]*layout{},
	}
	for _, d := range analysis.Tree.Declared {
		if key := definition(d.Type); d.Type.Name == "" && key != nil {
			g.definedAt[key] = d.At
		}
	}
	return g
}

// definition gives what all uses of a struct, union or enum share, or nil for another type.
func definition(t *types.Type) any {
	switch {
	case t.Record != nil:
		return t.Record
	case t.Enum != nil:
		return t.Enum
	}
	return nil
}

// declare claims a name in the package.
func (g *generator) declare(name string) string { return g.names.claim(g.config.Prefix + name) }

// commentAbove gives the comment above the line that holds pos, which may follow #define or typedef.
func (g *generator) commentAbove(pos diag.Pos) string {
	if pos == 0 {
		return ""
	}
	pos = g.Sources.Site(pos)
	return g.Sources.CommentBefore(pos - diag.Pos(max(g.Sources.Position(pos).Column-1, 0)))
}

func (g *generator) file(forms []form, sources []string) ([]byte, error) {
	g.writeProgram(forms, sources)
	if err := g.writeChosenTypes(); err != nil {
		return nil, err
	}
	if err := g.writeChosenConstants(); err != nil {
		return nil, err
	}

	var w writer
	w.stamp(g.config)
	w.line("\nimport (\n\t_ \"embed\"")
	if g.needsMath {
		w.line("\t\"math\"")
	}
	if g.needsStrconv {
		w.line("\t\"strconv\"")
	}
	if g.needsLayout {
		w.line("\t\"structs\"\n\t\"unsafe\"")
	}
	w.line("\n\t\"github.com/oclcc/oclcc/cl\"\n)")
	return slices.Concat(w.Bytes(), g.constants.Bytes(), g.types.Bytes(), g.program.Bytes()), nil
}
