package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// padTriples keeps 3-vectors out of the constant data that a driver makes of initialisers. NVIDIA's writes them
// without their padding, which moves all that follows. A constant is declared with 4-vectors in their place and
// used through a cast, and in a private aggregate each 3-vector is made by a call.
func (p *supplier) padTriples() {
	w := &widener{supplier: p, records: map[*types.Record]*types.Type{}}
	padded := map[*ast.Var]bool{}
	for _, v := range p.program.Globals {
		if wide := w.widened(v.Type); wide != v.Type && v.Type.IsAggregate() && v.Init != nil {
			v.Align = int32(v.Alignment())
			v.Type, v.Init, padded[v] = wide, w.widenedValue(wide, v.Init), true
		}
	}
	asDeclared := func(e ast.Expr, v *ast.Var) ast.Expr {
		if !padded[v] {
			return e
		}
		return p.objectAt(e.Type(), p.addressOf(v.Ref(e.Pos())))
	}
	p.editBodies(func(n ast.Node) ast.Node {
		switch n := n.(type) {
		case *ast.VarRef:
			return asDeclared(n, n.Var)
		case *ast.CompoundLit:
			return asDeclared(n, n.Var)
		case *ast.InitList:
			for i, elem := range n.Elems {
				if elem.Value.Type().Lanes() == 3 && !ast.IsLvalue(elem.Value) {
					n.Elems[i].Value = madeAtRunTime(elem.Value)
				}
			}
		}
		return n
	})
	for _, v := range p.program.Globals {
		if len(padded) > 0 && v.Init != nil {
			ast.Inspect(v.Init, func(n ast.Node) bool {
				if ref, ok := n.(*ast.VarRef); ok {
					ref.T = ref.Var.Type
				}
				return true
			})
		}
	}
}

type widener struct {
	*supplier
	// records has the twin of each record seen, or nil if it needs none.
	records map[*types.Record]*types.Type
}

// widened gives a type with the layout of t, and 4-vectors for its 3-vectors.
func (w *widener) widened(t *types.Type) *types.Type {
	var made *types.Type
	switch {
	case t.Lanes() == 3:
		made = w.types.Vector(t.Elem, 4)
	case t.Kind == types.Array:
		if elem := w.widened(t.Elem); elem != t.Elem {
			made = w.types.Array(elem, t.Len)
		}
	case t.IsRecord() && t.Holds(types.Vector):
		made = w.twin(t)
	}
	if made == nil {
		return t
	}
	return w.types.Qualify(made, t.Quals, t.Space)
}

func (w *widener) twin(t *types.Type) *types.Type {
	made, seen := w.records[t.Record]
	if seen {
		return made
	}
	fields := slices.Clone(t.Record.Fields)
	for i := range fields {
		fields[i].Type = w.widened(fields[i].Type)
	}
	if !slices.Equal(fields, t.Record.Fields) {
		made = w.types.NewRecord(t.Kind, "oclcc_padded")
		made.Complete(fields, t.Record.Align)
	}
	w.records[t.Record] = made
	return made
}

// widenedValue gives an initialiser for the widened type t.
func (w *widener) widenedValue(t *types.Type, e ast.Expr) ast.Expr {
	typed := ast.Typed{T: t.Unqualified(), At: e.Pos()}
	if lanes, ok := e.(*ast.VectorLit); ok && lanes.T.Len == 3 {
		return &ast.VectorLit{Typed: typed, Parts: append(slices.Clip(lanes.Parts), constantOf(t.Elem, 0, e.Pos()))}
	}
	list, ok := e.(*ast.InitList)
	if !ok {
		return e
	}
	made := &ast.InitList{Typed: typed, Elems: slices.Clone(list.Elems)}
	for i, elem := range made.Elems {
		part, _ := t.Part(elem.Index)
		made.Elems[i].Value = w.widenedValue(part, elem.Value)
	}
	return made
}
