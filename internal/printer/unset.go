package printer

// A driver may take a path that uses an unset value never to run, and drop the test that led there. So every private
// variable starts with something, and every function returns something.

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// mostCleared is the size of the largest variable that is cleared: about what can live in registers.
const mostCleared = 512

func startsUnset(v *ast.Var) bool {
	t := v.Type
	return v.Init == nil && t.Space == types.Private && t.Size() > 0 && !t.Innermost().IsOpaque() && !t.Holds(types.Atomic)
}

// touchIfLarge follows a declaration with a store to one byte, and the driver cannot tell which.
func (p *printer) touchIfLarge(v *ast.Var) {
	if startsUnset(v) && v.Type.Size() > mostCleared {
		p.write("; ((char *)&", p.locals[v.Index], ")[get_work_dim() >> 2] = 0")
	}
}

// addMissingReturn ends a function that may run off its end.
func addMissingReturn(f *ast.Func, u *types.Universe) {
	if f.Body == nil || f.Result.Kind == types.Void {
		return
	}
	if n := len(f.Body.Stmts); n > 0 {
		if last, ok := f.Body.Stmts[n-1].(*ast.Return); ok && last.Value != nil {
			return
		}
	}
	v := f.NewLocal("missing", u.Qualify(f.Result.Unqualified(), 0, types.Private), f.Body.End)
	f.Body.Stmts = append(slices.Clip(f.Body.Stmts), &ast.Decl{Var: v}, &ast.Return{Value: v.Ref(v.At)})
}
