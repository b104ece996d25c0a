package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// tableDatum is datum for a table.
func (m *module) tableDatum(table *ast.Table, isMember bool) datum {
	w := tableWriter{m, findRepeats(table.Data)}
	most := min(constantsIn(table.T), int64(len(table.Data)))
	m.b.ExpectConstants(int(most), int(most)-w.repeats.singles)
	return w.slice(*table, isMember)
}

// constantsIn gives the most constants that a table of a type can need, but for bytes, which soon repeat.
func constantsIn(t *types.Type) int64 {
	n := int64(1)
	switch {
	case t.Kind == types.Array && t.Elem.IsArithmetic() && t.Elem.Size() == 2:
		n += min(t.Len, 1<<16)
	case t.Kind == types.Array, t.Kind == types.Vector:
		n += t.Len * constantsIn(t.Elem)
	case t.Kind == types.Struct:
		for i := range t.Record.Fields {
			n += constantsIn(t.Record.Fields[i].Type)
		}
	case t.Size() == 1:
		return 0
	}
	return n
}

type tableWriter struct {
	*module
	repeats repeats
}

// slice gives the image of the table or a part of it.
func (w *tableWriter) slice(table ast.Table, isMember bool) datum {
	t := table.T
	switch {
	case t.IsArithmetic():
		typ := w.memoryType(t)
		return datum{id: w.element(typ, t.Size(), table.Data), typ: typ}
	case t.Kind == types.Vector:
		mark, typ := len(w.operands), w.memoryType(t.Elem)
		for i := range t.Len {
			w.push(w.element(typ, t.Elem.Size(), table.Slice(i).Data))
		}
		return w.composite(w.memoryType(t), mark, false)
	case t.Kind == types.Array && t.Elem.IsArithmetic() && int64(len(table.Data)) == t.Size() && t.Len > 0:
		size, typ := t.Elem.Size(), w.memoryType(t.Elem)
		return w.numbersDatum(t, func(i int) spirv.ID { return w.element(typ, size, table.Data[int64(i)*size:][:size]) })
	}
	return w.aggregateDatum(t, isMember, int(table.Given()), func(i int, isMember bool) (int64, datum) {
		return int64(i), w.slice(table.Slice(int64(i)), isMember)
	})
}

// element gives one number. The search for an equal constant is most of a long table's time, so few make it.
func (w *tableWriter) element(typ spirv.ID, size int64, data []byte) spirv.ID {
	switch bits := ast.BitsOf(data); {
	case size <= 2:
		return w.narrowNumber(typ, size, bits)
	case w.repeats.isSingle(uint32(bits)) || size == 8 && w.repeats.isSingle(uint32(bits>>32)):
		return w.b.NewConstant(typ, 8*int(size), bits)
	default:
		return w.b.Constant(typ, 8*int(size), bits)
	}
}

// narrowNumber gives a constant of 8 or 16 bits from a list by value, since those repeat so often.
func (m *module) narrowNumber(typ spirv.ID, size int64, bits uint64) spirv.ID {
	known := &m.narrow[size-1]
	if *known == nil {
		*known = make([]spirv.ID, 1<<(8*size))
	}
	if (*known)[bits] == 0 {
		(*known)[bits] = m.b.Constant(typ, 8*int(size), bits)
	}
	return (*known)[bits]
}
