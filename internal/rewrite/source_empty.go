package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// avoidEmptyArrays leaves no code that depends on how an array without elements is declared. Drivers refuse those,
// so the printer leaves them out of records, and elsewhere gives them one element.
func (p *supplier) avoidEmptyArrays() {
	p.editBodies(p.withoutEmptyArrays)
	for _, v := range p.program.Globals {
		if v.Init != nil && v.Type.Innermost().IsRecord() {
			ast.Inspect(v.Init, func(n ast.Node) bool { return p.withoutEmptyArrays(n) != nil })
		}
	}
}

func (p *supplier) withoutEmptyArrays(n ast.Node) ast.Node {
	stepsOver := func(pointer ast.Expr) bool {
		t := pointer.Type()
		return (t.Kind == types.Pointer || t.Kind == types.Array) && t.Elem.IsEmptyArray()
	}
	stay := func(count *ast.Expr) {
		if t := (*count).Type(); t.IsInteger() {
			*count = afterEffectsOf(*count, constantOf(t, 0, n.Pos()))
		}
	}
	switch n := n.(type) {
	case *ast.Member:
		if n.T.IsEmptyArray() {
			return p.byOffset(n)
		}
	case *ast.InitList:
		n.Elems = slices.DeleteFunc(n.Elems, func(elem ast.Init) bool { return elem.Value.Type().IsEmptyArray() })
	case *ast.Index:
		if stepsOver(n.X) {
			stay(&n.Index)
		}
	case *ast.Binary:
		if stepsOver(n.X) && !n.Op.IsLogical() {
			stay(&n.Y)
		}
	case *ast.Assign:
		if stepsOver(n.X) {
			stay(&n.Y)
		}
	case *ast.IncDec:
		if stepsOver(n.X) {
			return n.X
		}
	}
	return n
}

// byOffset gives a member as the object that lies so many bytes into its record.
func (p *supplier) byOffset(m *ast.Member) ast.Expr {
	var address ast.Expr
	if record := m.X.Type(); ast.IsLvalue(m.X) {
		bytes := p.types.Pointer(p.types.Qualify(types.Basic(types.Char), record.Quals, record.Space))
		address = &ast.Binary{
			Typed: ast.Typed{T: bytes, At: m.At, Op: ast.Add},
			X:     convertedTo(bytes, p.addressOf(m.X)), Y: constantOf(types.Basic(types.Int), uint64(m.Field.Offset), m.At),
		}
	} else {
		m.T = p.inSpace(m.T, types.Private)
		address = afterEffectsOf(m.X, constantOf(p.types.Pointer(m.T), 0, m.At))
	}
	return p.objectAt(m.T, address)
}
