package printer

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// absent is the lane that a 3-vector lacks. Reading it gives any value, and writing it does nothing.
const absent = 3

// lanes writes the selection of some lanes from a vector of that many.
func (p *printer) lanes(picked []uint8, of int) {
	if isLaneZeroAndAbsent(picked, of) {
		picked = make([]uint8, len(picked))
	} else if of == 3 && slices.Contains(picked, absent) {
		// Only these halves can name the lane that a 3-vector lacks.
		half := ".hi"
		if slices.Contains(picked, 1) {
			half = ".odd"
		}
		p.write(half)
		within := make([]uint8, len(picked))
		for i, lane := range picked {
			within[i] = lane / absent
		}
		if picked, of = within, 2; slices.Equal(within, []uint8{0, 1}) {
			return
		}
	}
	letters := "xyzw"
	if p.write("."); of > len(letters) {
		letters = "0123456789abcdef"
		p.write("s")
	}
	for _, lane := range picked {
		p.out = append(p.out, letters[lane])
	}
}

func (p *printer) vectorLiteral(t *types.Type, parts ...ast.Expr) {
	p.cast(t)
	p.arguments(parts, func(part ast.Expr) {
		if c, ok := part.(*ast.Const); ok {
			p.assigned(c)
		} else {
			p.exact(part)
		}
	})
}

// isLaneZeroAndAbsent recognises the one selection that has no name, which v.zyx.hi makes.
func isLaneZeroAndAbsent(picked []uint8, of int) bool {
	return of == 3 && slices.Contains(picked, 0) && slices.Contains(picked, absent)
}

// assignLaneZero writes an assignment to that selection as one to its real lane, and reports whether e is one.
func (p *printer) assignLaneZero(e *ast.Assign) bool {
	target, ok := e.X.(*ast.Swizzle)
	if !ok || !isLaneZeroAndAbsent(target.Lanes[:target.T.Lanes()], target.X.Type().Lanes()) {
		return false
	}
	lane := ast.Typed{T: e.T.Elem, Op: e.Op}
	value := &ast.Swizzle{Typed: lane, X: e.Y, Lanes: [16]uint8{uint8(slices.Index(target.Lanes[:], 0))}}
	p.vectorLiteral(e.T, &ast.Assign{Typed: lane, X: &ast.Swizzle{Typed: lane, X: target.X}, Y: value})
	return true
}
