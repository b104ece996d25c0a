package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Index checks x[index].
func (c *Checker) Index(at diag.Pos, x, index ast.Expr) ast.Expr {
	t := x.Type()
	if k, ok := index.(*ast.Const); ok && k.T.Kind == types.Int &&
		(t.Kind == types.Pointer && t.Elem.IsArithmetic() || t.Kind == types.Array && k.Bits < uint64(t.Len)) {
		return c.indexNode(at, x, c.sharedIndex(at, k), t.Elem) // the most common by far, and sure to be right
	}
	if t.IsInteger() && index.Type().Kind != types.Vector {
		x, index = index, x
		t = x.Type()
	}
	if t.IsPieced() {
		x = c.view(at, x, types.LanesField)
		t = x.Type()
	}
	index, ti := c.value(index)
	elem := t.Elem
	switch {
	case t.Kind != types.Pointer && t.Kind != types.Array && t.Kind != types.Vector:
		return c.rejectAt(at, x, index, "only an array, a pointer or a vector can be indexed, not '%s'", t.Unqualified())
	case !ti.IsInteger():
		return c.reject(index, "an index must be an integer, not '%s'", ti.Unqualified())
	case t.Kind == types.Pointer:
		if !c.canStep(x) {
			return Bad(at)
		}
	case t.Kind == types.Vector:
		elem = c.types.Qualify(elem, t.Quals, t.Space)
		if k, ok := index.(*ast.Const); ok && k.Bits < uint64(t.Len) {
			return c.pickLanes(at, x, []uint8{uint8(k.Bits)})
		}
		fallthrough
	default:
		c.warnOfBounds(x, t, index)
	}
	if ti.Kind < types.Int {
		index = c.convert(index, types.Basic(types.Int))
	}
	return c.indexNode(at, x, index, elem)
}

// sharedIndex trades a small int that directly follows its bracket for one with no place. Those are a tenth of the
// tree of unrolled code.
func (c *Checker) sharedIndex(bracket diag.Pos, k *ast.Const) *ast.Const {
	if k.At != bracket+1 || k.Bits >= uint64(len(c.sharedIndexes)) {
		return k
	}
	shared := &c.sharedIndexes[k.Bits]
	if *shared == nil {
		k.At, *shared = 0, k
	} else {
		c.consts.Undo(k)
	}
	return *shared
}

func (c *Checker) indexNode(at diag.Pos, x, index ast.Expr, elem *types.Type) *ast.Index {
	n := c.indexes.New()
	n.T, n.At, n.X, n.Index = elem, at, x, index
	return n
}

// Member checks x.name, or x->name.
func (c *Checker) Member(x ast.Expr, name Name, arrow bool) ast.Expr {
	t := x.Type()
	if arrow {
		if x, t = c.value(x); t.Kind != types.Pointer {
			return c.rejectAt(name.At, x, x, "'->' needs a pointer, not '%s'%s", t.Unqualified(), hintIf(t.IsRecord(), "; use '.'"))
		}
		x, t = c.derefNode(name.At, x), t.Elem
	}
	if t.Kind == types.Vector {
		return c.swizzle(x, name)
	}
	if t.IsPieced() {
		return c.piecedSwizzle(x, name)
	}
	if !t.IsRecord() {
		isPointer := t.Kind == types.Pointer && !arrow
		return c.rejectAt(name.At, x, x, "type '%s' has no members%s", t.Unqualified(), hintIf(isPointer, "; use '->'"))
	}
	var steps [4]*types.Field
	path := c.fieldPath(steps[:0], t, name)
	if path == nil {
		return Bad(name.At)
	}
	for _, field := range path {
		x = c.memberNode(name.At, x, field)
	}
	return x
}

func hintIf(applies bool, hint string) string {
	if applies {
		return hint
	}
	return ""
}

func (c *Checker) memberNode(at diag.Pos, x ast.Expr, field *types.Field) *ast.Member {
	n := c.members.New()
	n.T, n.At, n.X, n.Field = field.Type.Unqualified(), at, x, field
	if t := x.Type(); t.Space != types.NoSpace {
		n.T = c.types.Qualify(field.Type, t.Quals|field.Type.Quals, t.Space)
	}
	return n
}

// fieldPath appends the fields that lead, through anonymous members, to a record's named one. Without one it reports that, and gives nil.
func (c *Checker) fieldPath(path []*types.Field, t *types.Type, name Name) []*types.Field {
	text := c.text(name)
	path = findField(path, t.Record, text)
	switch {
	case path != nil:
	case !t.IsComplete():
		c.errorf(name.At, "type '%s' is incomplete, so it has no member '%s'", t.Unqualified(), text)
	case !t.Holds(types.Invalid):
		c.errorf(name.At, "no member named '%s' in '%s'%s", text, t.Unqualified(), didYouMean(text, fieldNames(nil, t.Record.Fields))).Span(name.At, name.At)
	}
	return path
}

func findField(path []*types.Field, r *types.Record, name string) []*types.Field {
	if field := r.Field(name); field != nil {
		return append(path, field)
	}
	for i := range r.Fields {
		if field := &r.Fields[i]; field.Name == "" && field.Type.IsRecord() {
			if found := findField(append(path, field), field.Type.Record, name); found != nil {
				return found
			}
		}
	}
	return nil
}

// fieldNames appends the names of the fields, with those inside anonymous members.
func fieldNames(names []string, fields []types.Field) []string {
	for i := range fields {
		if field := &fields[i]; field.Name != "" {
			names = append(names, field.Name)
		} else if field.Type.IsRecord() {
			names = fieldNames(names, field.Type.Record.Fields)
		}
	}
	return names
}

// ObjectAtZero gives an object of type t at the null address, whose members' addresses are their offsets.
func (c *Checker) ObjectAtZero(at diag.Pos, t *types.Type) ast.Expr {
	return c.derefNode(at, c.constant(c.types.PointerIn(t, types.Private), at, 0))
}

// OffsetOf gives the offset of a part of ObjectAtZero.
func (c *Checker) OffsetOf(at diag.Pos, part ast.Expr) ast.Expr {
	return c.Cast(at, c.types.SizeT(), c.AddressOf(at, part))
}
