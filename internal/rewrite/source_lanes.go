package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// separateLanes rewrites the stores to part of a vector that a driver would not do as the tree says.
// Clang reads and writes the whole vector, undoing what other work-items store in its other lanes. It also
// miscompiles a subscript of a swizzle, and has no name for some selections of a 3-vector's missing lane.
func (p *supplier) separateLanes() {
	for _, f := range p.program.Funcs {
		s := &laneStorer{p, temporaries{types: p.types, f: f}}
		editBottomUp(f, func(n ast.Node) ast.Node {
			switch n := n.(type) {
			case *ast.Assign:
				return s.store(n, &n.X)
			case *ast.IncDec:
				return s.store(n, &n.X)
			}
			return n
		})
		s.temps.declare()
	}
}

type laneStorer struct {
	*supplier
	temps temporaries
}

// store rewrites e, which changes *object.
func (s *laneStorer) store(e ast.Expr, object *ast.Expr) ast.Expr {
	switch part := (*object).(type) {
	case *ast.Index:
		if swizzle, ok := part.X.(*ast.Swizzle); ok {
			part.X, part.Index = swizzle.X, s.laneOf(swizzle, part.Index)
		}
		if isSharedVector(part.X) {
			part.X = s.lanePointer(part.X)
		}
	case *ast.Swizzle:
		lanes := part.Lanes[:part.T.Lanes()]
		if !isSharedVector(part.X) && hasName(lanes, part.X.Type()) || !hasAlignedLanes(part.X) {
			break
		}
		pointer := s.lanePointer(part.X)
		if len(lanes) > 1 {
			return s.storeEach(e, object, pointer, lanes, part.X.Type().Len)
		}
		// A 3-vector has room for its missing lane.
		*object = elementOf(pointer, lanes[0])
	}
	return e
}

// storeEach applies e to a private copy of the lanes, and stores those that exist one by one.
func (s *laneStorer) storeEach(e ast.Expr, object *ast.Expr, pointer ast.Expr, lanes []uint8, length int64) ast.Expr {
	steps := s.temps.hoist(&pointer)
	vector := ast.Typed{T: e.Type(), At: e.Pos()}
	changed := e
	if assign, ok := e.(*ast.Assign); ok && assign.Op == ast.None {
		changed = assign.Y
		steps = append(steps, s.temps.hoist(&changed)...)
		e = changed
	} else {
		old := &ast.VectorLit{Typed: vector}
		for _, lane := range lanes {
			old.Parts = append(old.Parts, elementOf(pointer, lane))
		}
		*object = old
		steps = append(steps, s.temps.hoist(object)...)
		changed = *object
		steps = append(steps, s.temps.hoist(&e)...)
	}
	for i, lane := range lanes {
		if int64(lane) < length {
			value := &ast.Swizzle{Typed: ast.Typed{T: vector.T.Elem, At: vector.At}, X: changed, Lanes: [16]uint8{uint8(i)}}
			steps = append(steps, assignmentOf(elementOf(pointer, lane), value))
		}
	}
	return afterAll(steps, e)
}

// laneOf gives the lane of a vector that a subscript of its swizzle picks.
func (s *laneStorer) laneOf(swizzle *ast.Swizzle, index ast.Expr) ast.Expr {
	char := s.inSpace(types.Basic(types.Char), types.Constant)
	lanes := string(swizzle.Lanes[:swizzle.T.Lanes()])
	table := &ast.String{Typed: ast.Typed{T: s.types.Array(char, int64(len(lanes)+1)), At: swizzle.At}, Value: lanes}
	return convertedTo(types.Basic(types.Int), &ast.Index{Typed: ast.Typed{T: char, At: swizzle.At}, X: table, Index: index})
}

func (s *laneStorer) lanePointer(vector ast.Expr) ast.Expr {
	t := vector.Type()
	return convertedTo(s.types.Pointer(s.types.Qualify(t.Elem, t.Quals, t.Space)), s.addressOf(vector))
}

func elementOf(pointer ast.Expr, index uint8) ast.Expr {
	at := pointer.Pos()
	return &ast.Index{Typed: ast.Typed{T: pointer.Type().Elem, At: at}, X: pointer, Index: constantOf(types.Basic(types.Int), uint64(index), at)}
}

// hasName reports whether source can select these lanes of a vector. Only hi and odd name one that is missing.
func hasName(lanes []uint8, vector *types.Type) bool {
	return !slices.Contains(lanes, uint8(vector.Len)) || len(lanes) == 2 && lanes[0] != 0 && lanes[1] == 3
}

func isSharedVector(e ast.Expr) bool {
	t := e.Type()
	return t.Kind == types.Vector && (t.Space == types.Global || t.Space == types.Local || t.Space == types.Generic) && hasAlignedLanes(e)
}

// hasAlignedLanes reports whether a pointer can reach the lanes of a vector, which in a packed record it cannot.
func hasAlignedLanes(vector ast.Expr) bool {
	size := vector.Type().Elem.Size()
	for e := vector; e.Type().Align() >= size; {
		switch part := wholeArray(e).(type) {
		case *ast.Member:
			if part.Field.Align < size {
				return false
			}
			e = part.X
		default:
			return true
		}
	}
	return false
}
