package sema

import (
	"math/bits"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

func (c *Checker) callBuiltin(at diag.Pos, f *builtins.Function, args []ast.Expr) ast.Expr {
	described, ok := c.describeArgs(args)
	if !ok {
		return Bad(at)
	}
	overload, mismatch := c.builtins.Resolve(f, described)
	if mismatch != nil {
		return c.reportMismatch(at, mismatch, args)
	}
	if f := c.fn; f != nil {
		f.Collective, f.UsesPipes = max(f.Collective, overload.Collective), f.UsesPipes || overload.Pipe != nil
		f.Traps = f.Traps || overload.Lowering == builtins.Trap
	}
	if overload.Family == builtins.Output {
		c.checkFormat(args)
	}
	converted := c.exprs.Copy(args)
	for i, param := range overload.Params {
		converted[i] = c.checkRole(overload, overload.Role(i), c.assignable(args[i], param, passing))
	}
	return &ast.BuiltinCall{Typed: typed(overload.Result, at), Overload: overload, Args: converted}
}

// callNamed calls a builtin that the checker itself has chosen.
func (c *Checker) callNamed(at diag.Pos, name string, args ...ast.Expr) ast.Expr {
	return c.callBuiltin(at, builtins.Lookup(name), args)
}

// checkRole applies the rules on an argument that its type cannot express. One that they find constant becomes a Const.
func (c *Checker) checkRole(o *builtins.Overload, role builtins.Role, arg ast.Expr) ast.Expr {
	if arg.Type().Kind == types.Block && ast.BlockOf(arg) == nil {
		return c.reject(arg, "'%s' needs a block literal, or a variable that holds one", o.Name)
	}
	if role == builtins.AnyValue {
		return arg
	}
	k, isConstant := c.evaluate(arg).(*ast.Const)
	switch {
	case role == builtins.ClusterSize && (!isConstant || bits.OnesCount64(k.Bits) != 1):
		return c.reject(arg, "the cluster size of '%s' must be a constant power of two", o.Name)
	case !isConstant:
		return arg
	case role == builtins.MemoryOrder && k.Bits != builtins.OrderRelaxed && (k.Bits < builtins.OrderAcquire || k.Bits > builtins.OrderSeqCst):
		return c.reject(arg, "%d is not a memory_order", int64(k.Bits))
	case role == builtins.MemoryScope && k.Bits > builtins.ScopeSubGroup:
		return c.reject(arg, "%d is not a memory_scope", int64(k.Bits))
	}
	return k
}

// sampler gives the sampler that an integer stands for.
func (c *Checker) sampler(e ast.Expr, t *types.Type) ast.Expr {
	const addressBits, lastAddressing = 0xe, 8 // CLK_ADDRESS_MIRRORED_REPEAT
	flags, ok := c.IntegerConstant(e, "a sampler's value")
	switch {
	case !ok:
		return Bad(e.Pos())
	case flags&addressBits > lastAddressing:
		return c.reject(e, "the sampler has more than one addressing mode")
	}
	return c.constant(t.Unqualified(), e.Pos(), uint64(uint32(flags)))
}

func (c *Checker) reportMismatch(at diag.Pos, mismatch *builtins.Mismatch, args []ast.Expr) ast.Expr {
	first, last := at, at
	if i := mismatch.Arg; i >= 0 && i < len(args) {
		at, first, last = ast.First(args[i]), ast.First(args[i]), ast.Last(args[i])
	}
	m := c.errorf(at, "%s", mismatch.Message).Span(first, last)
	for _, note := range mismatch.Notes {
		m.Notef(0, "%s", note)
	}
	return Bad(at)
}
