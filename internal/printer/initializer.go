package printer

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

func (p *printer) initializer(e ast.Expr) {
	switch e := e.(type) {
	case *ast.InitList:
		p.initializerList(e)
	case *ast.String:
		p.stringLiteral(e.Value[:min(int64(len(e.Value)), e.T.Len)])
	default:
		p.assigned(e)
	}
}

func (p *printer) initializerList(list *ast.InitList) {
	const elementsPerLine = 8
	if len(list.Elems) == 0 {
		p.zero(list.T)
		return
	}
	long := len(list.Elems) > elementsPerLine
	p.write("{")
	p.indent++
	next := int64(0)
	for i, elem := range list.Elems {
		p.separate(i)
		if long && (i%elementsPerLine == 0 || elem.Value.Type().IsAggregate()) {
			p.out = bytes.TrimSuffix(p.out, []byte(" "))
			p.newline()
		}
		if elem.Index != next || hasFiller(list.T) {
			p.designator(list.T, elem.Index)
		}
		p.initializer(elem.Value)
		next = elem.Index + 1
	}
	p.indent--
	if long {
		p.newline()
	}
	p.write("}")
}

func (p *printer) designator(aggregate *types.Type, index int64) {
	if aggregate.IsRecord() {
		p.write(".", p.record(aggregate).fields[index], " = ")
		return
	}
	p.write("[")
	p.number(index)
	p.write("] = ")
}

// zero writes an initialiser that clears all of an object. C99 has no empty braces.
func (p *printer) zero(t *types.Type) {
	switch {
	case t.Kind == types.Vector:
		p.vectorLiteral(t, intConstant(0))
		return
	case !t.IsAggregate():
		p.write("0")
		return
	}
	p.write("{")
	switch {
	case t.Size() == 0:
	case t.Kind == types.Array:
		p.zero(t.Elem)
	case t.Kind == types.Struct:
		p.zero(t.Record.Fields[slices.IndexFunc(t.Record.Fields, func(f types.Field) bool { return !f.Type.IsEmptyArray() })].Type)
	default:
		largest := slices.MaxFunc(t.Record.Fields, func(a, b types.Field) int { return cmp.Compare(a.Type.Size(), b.Type.Size()) })
		p.designator(t, int64(largest.Index))
		p.zero(largest.Type)
	}
	p.write("}")
}

// compoundLiteral has parentheses of its own, which hide its commas from a builtin that is a macro.
func (p *printer) compoundLiteral(v *ast.Var) {
	if v.IsStatic() {
		p.write(p.variableName(v))
		return
	}
	p.write("((")
	// In 1.2 clang gives a literal no address space unless it is written, and then refuses its address.
	p.needFor(v.Type)
	p.declareType(v.Type, true)
	p.declarator(v.Type, "", spellPrivate)
	p.write(")")
	if list, ok := v.Init.(*ast.InitList); ok {
		p.initializerList(list)
	} else {
		p.write("{")
		p.initializer(v.Init)
		p.write("}")
	}
	p.write(")")
}

func (p *printer) address(a *ast.Address) {
	base := a.Base.Type()
	isElement := base.Kind == types.Array && sameSpelling(base.Elem, a.T.Elem) && base.Elem.Size() > 0
	switch {
	case isElement && a.Offset%base.Elem.Size() == 0:
		p.write("&")
		p.expr(a.Base, postfixLevel)
		p.write("[")
		p.number(a.Offset / base.Elem.Size())
		p.write("]")
	case a.Offset == 0:
		if !sameSpelling(base, a.T.Elem) {
			p.cast(a.T)
		}
		p.prefix("&", a.Base)
	default:
		p.cast(a.T)
		p.write("((", base.Space.String(), " char *)")
		p.prefix("&", a.Base)
		p.write(" + ")
		p.number(a.Offset)
		p.write(")")
	}
}
