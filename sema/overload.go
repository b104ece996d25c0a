package sema

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// callOverloaded calls a name that stands for several of the program's functions, or for one and a builtin.
func (c *Checker) callOverloaded(at diag.Pos, set *overloadSet, args []ast.Expr) ast.Expr {
	described, ok := c.describeArgs(args)
	if !ok {
		return Bad(at)
	}
	candidates := set.declared
	if c.conditions != nil {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(f *ast.Func) bool {
			return c.conditions[f] != nil && (!isViable(f.Type.Params, described) || c.unmet(f, args) != nil)
		})
	}
	best, rival := c.bestOverload(candidates, described)
	if set.builtin != nil {
		if overload, _ := c.builtins.Resolve(set.builtin, described); overload != nil && prefersBuiltin(overload, best, described) {
			return c.callBuiltin(at, set.builtin, args)
		}
	}
	name := set.declared[0].Name
	switch {
	case len(set.declared) == 1 && len(candidates) == 1:
		return c.callFunc(at, set.declared[0], args, 0)
	case best == nil:
		m := c.errorf(at, "no form of '%s' takes these arguments", name).Span(at, at)
		for _, f := range set.declared {
			c.noteCandidate(m, f)
		}
	case rival != nil:
		c.errorf(at, "the call to '%s' is ambiguous", name).Span(at, at).Notef(best.At, "it could be this").Notef(rival.At, "or this")
	default:
		return c.callFunc(at, best, args, 0)
	}
	return Bad(at)
}

// prefersBuiltin decides between a builtin and the program's function of that name, which hides it unless it is overloadable.
func prefersBuiltin(builtin *builtins.Overload, own *ast.Func, args []builtins.Arg) bool {
	switch {
	case own == nil:
		return true
	case !own.Overloadable:
		return false
	case slices.EqualFunc(builtin.Params, own.Type.Params, types.Same):
		return !own.Defined // then it is only the builtin's prototype
	}
	return isBetter(builtin.Params, own.Type.Params, args)
}

// bestOverload gives the function that suits the arguments best, and a rival if one suits them as well.
// Between two with the same parameters, one that has a condition wins.
func (c *Checker) bestOverload(candidates []*ast.Func, args []builtins.Arg) (best, rival *ast.Func) {
	beats := func(a, b *ast.Func) bool {
		return isBetter(a.Type.Params, b.Type.Params, args) ||
			c.conditions[a] != nil && c.conditions[b] == nil && slices.Equal(a.Type.Params, b.Type.Params)
	}
	for _, f := range candidates {
		if isViable(f.Type.Params, args) && (best == nil || beats(f, best)) {
			best = f
		}
	}
	for _, f := range candidates {
		if f != best && isViable(f.Type.Params, args) && !beats(best, f) {
			return best, f
		}
	}
	return best, nil
}

func isViable(params []*types.Type, args []builtins.Arg) bool {
	return slices.EqualFunc(params, args, func(param *types.Type, arg builtins.Arg) bool {
		return types.Rank(arg.Type, param, arg.IsZero) != types.Impossible
	})
}

// isBetter reports whether a suits some argument better than b does, and none worse.
func isBetter(a, b []*types.Type, args []builtins.Arg) bool {
	better := false
	for i, arg := range args {
		ra, rb := types.Rank(arg.Type, a[i], arg.IsZero), types.Rank(arg.Type, b[i], arg.IsZero)
		if ra > rb {
			return false
		}
		better = better || ra < rb
	}
	return better
}
