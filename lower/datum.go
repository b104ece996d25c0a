package lower

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// datum is a constant image of an object. It has the object's own type where SPIR-V allows that. A union, and an array
// that is mostly zeros or too long for one instruction, become a packed struct of pieces with the same bytes.
type datum struct {
	id, typ spirv.ID
	// hasAddress marks a datum that is only known once the program is loaded.
	hasAddress bool
}

// piece is a datum at a place in an aggregate.
type piece struct {
	datum
	offset, size int64
}

func (m *module) objectType(t *types.Type, isMember bool) spirv.ID {
	if isMember {
		return m.memberType(t)
	}
	return m.memoryType(t)
}

func (m *module) zeros(typ spirv.ID) datum { return datum{id: m.null(typ), typ: typ} }

// datum gives the image of an object of type t, or of a record's member, whose initialiser is e. A nil e means zero.
func (m *module) datum(e ast.Expr, t *types.Type, isMember bool) datum {
	switch e := e.(type) {
	case nil:
	case *ast.Const:
		return m.scalarDatum(e, m.objectType(t, isMember))
	case *ast.Address:
		return m.addressDatum(e.Base, e.Offset, e.T.Elem.Space, m.objectType(t, isMember))
	case *ast.BlockLit:
		return m.addressDatum(e.Captures.Ref(e.At), 0, types.Generic, m.memoryType(t))
	case *ast.VectorLit:
		mark := len(m.operands)
		for _, lane := range e.Parts {
			m.push(m.datum(lane, t.Elem, false).id)
		}
		return m.composite(m.memoryType(t), mark, false)
	case *ast.String:
		return m.stringDatum(e.Value[:min(int64(len(e.Value)), t.Len)], t)
	case *ast.InitList:
		return m.aggregateDatum(t, isMember, len(e.Elems), func(i int, isMember bool) (int64, datum) {
			part, _ := t.Part(e.Elems[i].Index)
			return e.Elems[i].Index, m.datum(e.Elems[i].Value, part, isMember)
		})
	case *ast.Table:
		return m.tableDatum(e, isMember)
	default:
		m.report.Errorf(e.Pos(), "internal error: a %T is not a constant", e)
	}
	return m.zeros(m.objectType(t, isMember))
}

func (m *module) scalarDatum(c *ast.Const, typ spirv.ID) datum {
	switch t := withoutAtomic(c.T); {
	case t.IsArithmetic():
		return datum{id: m.b.Constant(typ, t.Bits(), bitsOf(c)), typ: typ}
	case c.Bits == 0:
		return m.zeros(typ)
	}
	return datum{id: m.sizeConst(int64(c.Bits)), typ: m.memoryType(m.types.SizeT())}
}

func (m *module) addressDatum(base ast.Expr, offset int64, space types.Space, typ spirv.ID) datum {
	var s static
	switch base := base.(type) {
	case *ast.VarRef:
		s = m.static(base.Var)
	case *ast.String:
		s = m.stringLiteral(base)
	}
	home := base.Type().Space
	id, current := s.id, m.pointerType(home, s.pointee)
	apply := func(op spirv.Op, result spirv.ID) {
		if result != current {
			id, current = m.b.ConstantOf(spirv.OpSpecConstantOp, result, spirv.ID(op), id), result
		}
	}
	apply(spirv.OpBitcast, m.bytePointer(home))
	// A variable is not itself a constant, so it needs at least one operation.
	if offset != 0 || id == s.id {
		id = m.b.ConstantOf(spirv.OpSpecConstantOp, current, spirv.ID(spirv.OpPtrAccessChain), id, m.sizeConst(offset))
	}
	apply(spirv.OpPtrCastToGeneric, m.bytePointer(space))
	apply(spirv.OpBitcast, typ)
	return datum{id, typ, true}
}

// composite makes a datum of the operands pushed since mark.
func (m *module) composite(typ spirv.ID, mark int, hasAddress bool) datum {
	op := spirv.OpConstantComposite
	if hasAddress {
		op = spirv.OpSpecConstantComposite
	}
	return datum{m.b.ConstantOf(op, typ, m.pop(mark)...), typ, hasAddress}
}

// isDense reports whether an array is best written with one operand for each element.
func isDense(given int, length int64) bool {
	return length <= spirv.MaxElements && length <= 64+8*int64(given)
}

func (m *module) stringDatum(text string, t *types.Type) datum {
	chars := func(t *types.Type) datum {
		char := m.memoryType(t.Elem)
		return m.numbersDatum(t, func(i int) spirv.ID {
			if i < len(text) {
				return m.narrowNumber(char, 1, uint64(text[i]))
			}
			return m.narrowNumber(char, 1, 0)
		})
	}
	switch given := int64(len(text)); {
	case given == 0 && t.Len != 1:
		return m.zeros(m.memoryType(t))
	case isDense(len(text), t.Len):
		return chars(t)
	default:
		return m.packed([]piece{{chars(m.types.Array(t.Elem, given)), 0, given}}, t.Size())
	}
}

// parts gives the index and the image of the i-th part that an aggregate's initialiser has.
type parts func(i int, isMember bool) (index int64, d datum)

func (m *module) aggregateDatum(t *types.Type, isMember bool, given int, part parts) datum {
	switch {
	case given == 0 || t.Size() == 0:
		return m.zeros(m.objectType(t, isMember))
	case t.Kind != types.Array:
		return m.recordDatum(t, given, part)
	case t.Elem.IsArithmetic() && int64(given) == t.Len:
		return m.numbersDatum(t, func(i int) spirv.ID { _, d := part(i, isMember); return d.id })
	}
	return m.arrayDatum(t, isMember, given, part)
}

func (m *module) arrayDatum(t *types.Type, isMember bool, given int, part parts) datum {
	size, element := t.Elem.Size(), m.objectType(t.Elem, isMember)
	var room [8]piece
	pieces := slices.Grow(room[:0], given)
	plain, hasAddress := isDense(given, t.Len), false
	for i := range given {
		index, d := part(i, isMember)
		pieces = append(pieces, piece{d, index * size, size})
		plain, hasAddress = plain && d.typ == element, hasAddress || d.hasAddress
	}
	if !plain {
		return m.packed(slices.Clone(m.joinRuns(pieces)), t.Size())
	}
	mark := len(m.operands)
	for i := range t.Len {
		if len(pieces) > 0 && pieces[0].offset == i*size {
			m.push(pieces[0].id)
			pieces = pieces[1:]
		} else {
			m.push(m.null(element))
		}
	}
	return m.composite(m.objectType(t, isMember), mark, hasAddress)
}

// numbersDatum is arrayDatum for an array that is full of numbers, as the largest are. It takes far less memory.
func (m *module) numbersDatum(t *types.Type, number func(i int) spirv.ID) datum {
	var runs []piece
	size, element, length := t.Elem.Size(), m.memoryType(t.Elem), int(t.Len)
	for first := 0; first < length; first += spirv.MaxElements {
		mark, n := len(m.operands), min(length-first, spirv.MaxElements)
		m.operands = slices.Grow(m.operands, n)
		for i := range n {
			m.push(number(first + i))
		}
		d := m.composite(m.b.TypeArray(element, uint64(n)), mark, false)
		if n == length {
			return d
		}
		runs = append(runs, piece{d, int64(first) * size, int64(n) * size})
	}
	return m.packed(runs, t.Size())
}

func (m *module) recordDatum(t *types.Type, given int, part parts) datum {
	r := m.record(t)
	var room [8]piece
	var idRoom [8]spirv.ID
	pieces, ids := room[:0], append(idRoom[:0], make([]spirv.ID, len(r.members))...)
	plain, hasAddress := true, false
	for i := range given {
		index, d := part(i, true)
		field := &t.Record.Fields[index]
		if field.Type.Size() == 0 {
			continue
		}
		pieces, hasAddress = append(pieces, piece{d, field.Offset, field.Type.Size()}), hasAddress || d.hasAddress
		if member := r.member(field); member != byOffset && r.members[member] == d.typ {
			ids[member] = d.id
		} else {
			plain = false
		}
	}
	if !plain {
		return m.packed(slices.Clone(pieces), t.Size()) // so that room stays on the stack
	}
	mark := len(m.operands)
	for i, id := range ids {
		if id == 0 {
			id = m.null(r.members[i])
		}
		m.push(id)
	}
	return m.composite(r.id, mark, hasAddress)
}

// joinRuns makes arrays of adjacent pieces that have one type.
func (m *module) joinRuns(pieces []piece) []piece {
	joined := pieces[:0]
	for len(pieces) > 0 {
		run, mark, n := pieces[0], len(m.operands), 0
		for run.size = 0; n < min(len(pieces), spirv.MaxElements); n++ {
			next := pieces[n]
			if next.typ != run.typ || next.offset != run.offset+run.size {
				break
			}
			m.push(next.id)
			run.size, run.hasAddress = run.size+next.size, run.hasAddress || next.hasAddress
		}
		run.datum = m.composite(m.b.TypeArray(run.typ, uint64(n)), mark, run.hasAddress)
		joined, pieces = append(joined, run), pieces[n:]
	}
	return joined
}

// packed gives size bytes that hold the pieces, which are in order, and zeros between them.
func (m *module) packed(pieces []piece, size int64) datum {
	const most = spirv.MaxMembers/2 - 1 // each piece may bring padding
	if len(pieces) > most {
		var groups []piece
		for group := range slices.Chunk(pieces, most) {
			start, last := group[0].offset, group[len(group)-1]
			for i := range group {
				group[i].offset -= start
			}
			span := last.offset + last.size - start
			groups = append(groups, piece{m.packed(group, span), start, span})
		}
		return m.packed(groups, size)
	}

	var members []spirv.ID
	mark, end, hasAddress := len(m.operands), int64(0), false
	add := func(d datum) {
		m.push(d.id)
		members, hasAddress = append(members, d.typ), hasAddress || d.hasAddress
	}
	for _, p := range pieces {
		if p.offset > end {
			add(m.zeros(m.byteArray(p.offset - end)))
		}
		add(p.datum)
		end = p.offset + p.size
	}
	if size > end {
		add(m.zeros(m.byteArray(size - end)))
	}
	return m.composite(m.b.TypeStruct(true, members...), mark, hasAddress)
}
