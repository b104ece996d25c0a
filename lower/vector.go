package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// reference is what can be assigned: a whole place, the lanes of a swizzle, or the one lane that index chooses.
type reference struct {
	place
	swizzle *ast.Swizzle
	index   spirv.ID
}

func (f *function) reference(e ast.Expr) reference {
	switch e := e.(type) {
	case *ast.Swizzle:
		return reference{place: f.placeOf(e.X), swizzle: e}
	case *ast.Index:
		if e.X.Type().Kind == types.Vector {
			r := f.reference(e.X)
			r.index = f.value(e.Index)
			if s := r.swizzle; s != nil {
				r.swizzle, r.index = nil, f.op(spirv.OpVectorExtractDynamic, f.intType(32), f.laneNumbers(s), r.index)
			}
			return r
		}
	}
	return reference{place: f.placeOf(e)}
}

func (m *module) laneNumbers(s *ast.Swizzle) spirv.ID {
	mark := len(m.operands)
	for _, lane := range s.Lanes[:s.T.Lanes()] {
		m.push(m.u32(uint32(lane)))
	}
	return m.composite(m.b.TypeVector(m.intType(32), s.T.Lanes()), mark, false).id
}

func (f *function) valueOf(r reference) spirv.ID {
	value := f.get(r.place)
	switch {
	case r.swizzle != nil:
		return f.swizzle(value, r.swizzle)
	case r.index != 0:
		return f.op(spirv.OpVectorExtractDynamic, f.typeOf(r.t.Elem), value, r.index)
	}
	return value
}

func (f *function) assignTo(r reference, value spirv.ID) {
	switch {
	case r.swizzle == nil && r.index == 0:
		f.set(r.place, value)
	case r.space != types.Private || r.volatile:
		f.storeLanes(r, value)
	case r.index != 0:
		f.set(r.place, f.op(spirv.OpVectorInsertDynamic, f.typeOf(r.t), f.get(r.place), value, r.index))
	default:
		f.set(r.place, f.blend(f.get(r.place), value, r.swizzle))
	}
}

// storeLanes leaves the other lanes untouched, since other work-items may be writing them.
func (f *function) storeLanes(r reference, value spirv.ID) {
	t := r.t.Elem
	typ := f.pointerType(r.space, f.memoryType(t))
	first := f.op(spirv.OpBitcast, typ, r.pointer)
	store := func(index, value spirv.ID) {
		f.set(r.part(f.op(spirv.OpInBoundsPtrAccessChain, typ, first, index), t, t.Size()), value)
	}
	if r.swizzle == nil {
		store(r.index, value)
		return
	}
	for i, lane := range r.swizzle.Lanes[:r.swizzle.T.Lanes()] {
		if int(lane) < r.t.Lanes() {
			store(f.u32(uint32(lane)), f.laneOf(value, r.swizzle.T, i))
		}
	}
}

// laneOf gives one lane of a vector of type t, or a scalar itself.
func (f *function) laneOf(value spirv.ID, t *types.Type, lane int) spirv.ID {
	if t.Kind != types.Vector {
		return value
	}
	return f.op(spirv.OpCompositeExtract, f.typeOf(t.Elem), value, spirv.ID(lane))
}

func (f *function) swizzle(vector spirv.ID, s *ast.Swizzle) spirv.ID {
	from := s.X.Type()
	last := uint8(from.Lanes() - 1) // stands in for the fourth lane of three
	if s.T.Kind != types.Vector {
		return f.laneOf(vector, from, int(min(s.Lanes[0], last)))
	}
	operands := [2 + maxLanes]spirv.ID{vector, vector}
	for i, lane := range s.Lanes {
		operands[2+i] = spirv.ID(min(lane, last))
	}
	return f.op(spirv.OpVectorShuffle, f.typeOf(s.T), operands[:2+s.T.Lanes()]...)
}

// blend gives vector with the lanes that s names taken from value.
func (f *function) blend(vector, value spirv.ID, s *ast.Swizzle) spirv.ID {
	t := s.X.Type()
	n := t.Lanes()
	if s.T.Kind != types.Vector {
		if int(s.Lanes[0]) >= n {
			return vector
		}
		return f.op(spirv.OpCompositeInsert, f.typeOf(t), value, vector, spirv.ID(s.Lanes[0]))
	}
	// Drivers built on LLVM shuffle only vectors of one length.
	operands := [2 + maxLanes]spirv.ID{vector, f.resize(value, s.T, n)}
	for i := range n {
		operands[2+i] = spirv.ID(i)
	}
	for i, lane := range s.Lanes[:s.T.Lanes()] {
		operands[2+lane] = spirv.ID(n + i)
	}
	return f.op(spirv.OpVectorShuffle, f.typeOf(t), operands[:2+n]...)
}

// resize cuts a vector of type t to n lanes, or repeats its last lane to fill them.
func (f *function) resize(vector spirv.ID, t *types.Type, n int) spirv.ID {
	if n == t.Lanes() {
		return vector
	}
	operands := [2 + maxLanes]spirv.ID{vector, vector}
	for i := range n {
		operands[2+i] = spirv.ID(min(i, t.Lanes()-1))
	}
	return f.op(spirv.OpVectorShuffle, f.b.TypeVector(f.typeOf(t.Elem), n), operands[:2+n]...)
}

// splat fills a vector with a scalar of the type lane.
func (f *function) splat(value, lane spirv.ID, lanes int) spirv.ID {
	if lanes == 1 {
		return value
	}
	operands := repeatLane(value)
	return f.op(spirv.OpCompositeConstruct, f.b.TypeVector(lane, lanes), operands[:lanes]...)
}

// vectorLiteral takes vectors apart, since drivers build a vector only from scalars.
func (f *function) vectorLiteral(e *ast.VectorLit) spirv.ID {
	typ := f.typeOf(e.T)
	if ast.IsLiteral(e) {
		return f.datum(e, e.T, false).id
	}
	if len(e.Parts) == 1 {
		return f.value(e.Parts[0])
	}
	var room [maxLanes]spirv.ID
	lanes := room[:0]
	for _, part := range e.Parts {
		value := f.value(part)
		for i := range part.Type().Lanes() {
			lanes = append(lanes, f.laneOf(value, part.Type(), i))
		}
	}
	return f.op(spirv.OpCompositeConstruct, typ, lanes...)
}
