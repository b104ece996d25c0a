package printer

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// absent is the lane that a 3-vector lacks. Reading it gives any value, so the first lane can stand in.
const absent = 3

// lanes writes the selection of some lanes from a vector of that many.
func (p *printer) lanes(picked []uint8, of int) {
	if of == 3 && slices.Equal(picked, []uint8{2, absent}) {
		p.write(".hi")
		return
	}
	if of == 3 && slices.Equal(picked, []uint8{1, absent}) {
		p.write(".odd")
		return
	}
	letters := "xyzw"
	if p.write("."); of > len(letters) {
		letters = "0123456789abcdef"
		p.write("s")
	}
	for _, lane := range picked {
		p.out = append(p.out, letters[int(lane)%of])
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
