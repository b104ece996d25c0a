package lower

// Intel's CPU runtime takes a negated float to be the same for all work-items, and so keeps only one work-item's across
// a barrier. Code that may run beside a barrier therefore flips the sign with a hidden mask, and hides the products
// and constants from which the optimiser could make a negation. That costs no more instructions on a CPU.

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// besideBarriers gives the functions that reach a barrier, and all that those call.
func besideBarriers(p *ast.Program) (found map[*ast.Func]bool) {
	isFound := func(call ast.CallSite) bool { return found[call.Func] }
	for _, fn := range p.Funcs { // callees come first
		if fn.Collective != builtins.NoScope || slices.ContainsFunc(fn.Calls, isFound) {
			if found == nil {
				found = map[*ast.Func]bool{}
			}
			found[fn] = true
		}
	}
	for _, fn := range slices.Backward(p.Funcs) {
		if found[fn] {
			for _, call := range fn.Calls {
				found[call.Func] = true
			}
		}
	}
	return found
}

// hidesNegation reports whether the current function must. A library's barriers may be in another module.
func (f *function) hidesNegation() bool {
	return f.target.MayRunOn(target.IntelCPU) && (f.target.Library || f.besideBarriers[f.fn])
}

func signBit(t *types.Type) uint64 { return 1 << (t.Bits() - 1) }

func (f *function) negateFloat(x spirv.ID, t *types.Type) spirv.ID {
	if !f.hidesNegation() {
		return f.op(spirv.OpFNegate, f.typeOf(t), x)
	}
	mask := f.bitsType(t)
	return f.reinterpret(f.binary(ast.Xor, f.reinterpret(x, t, mask), f.hiddenConst(mask, signBit(t)), mask), mask, t)
}

// hiddenProduct is for factors of which one may turn out to be -1. Adding -0 changes no product.
func (f *function) hiddenProduct(x, y spirv.ID, t *types.Type) spirv.ID {
	return f.std(spirv.StdMad, f.typeOf(t), x, y, f.intConst(t, signBit(t)))
}

// negatesBy reports whether op may come to a negation when it has a constant operand of type t with these bits.
func negatesBy(op ast.Op, bits uint64, t *types.Type, isRight bool) bool {
	switch lane := t.Lane(); {
	case !lane.IsFloat():
		return op == ast.Xor && bits == lane.Wrap(signBit(t))
	case op == ast.Sub:
		return !isRight && bits&^signBit(t) == 0
	default:
		return op == ast.Div && isRight && bits == lane.FloatBits(-1)
	}
}
