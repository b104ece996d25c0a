package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/types"
)

// callee is a function's name as an expression. It never stays in the tree, since all that it can be is called.
type callee struct {
	ast.Typed
	sym lexer.Sym
	// functions is nil for an intrinsic.
	functions *overloadSet
}

var calleeType = types.Type{Kind: types.Function, Name: "function"}

func (c *Checker) newCallee(name Name, functions *overloadSet) *callee {
	var f *callee
	if n := len(c.spareCallees); n > 0 {
		f, c.spareCallees = c.spareCallees[n-1], c.spareCallees[:n-1]
	} else {
		f = new(callee)
	}
	f.T, f.At, f.sym, f.functions = &calleeType, name.At, name.Sym, functions
	return f
}

// Call checks f(args...). It does not keep args.
func (c *Checker) Call(f ast.Expr, args []ast.Expr) ast.Expr {
	named, ok := f.(*callee)
	if !ok {
		if f.Type().Kind == types.Block {
			return c.callBlock(f, args)
		}
		return c.reject(f, "a value of type '%s' cannot be called", f.Type().Unqualified())
	}
	c.spareCallees = append(c.spareCallees, named)
	at, set := named.At, named.functions
	switch {
	case set == nil:
		return c.callIntrinsic(Name{named.sym, at}, args)
	case len(set.declared) == 0:
		return c.callBuiltin(at, set.builtin, args)
	case len(set.declared) == 1 && set.builtin == nil && c.conditions[set.declared[0]] == nil:
		return c.callFunc(at, set.declared[0], args, 0)
	}
	return c.callOverloaded(at, set, args)
}

// callFunc converts the arguments of a call, of which the first few are hidden from the user.
func (c *Checker) callFunc(at diag.Pos, f *ast.Func, args []ast.Expr, hidden int) ast.Expr {
	if len(args) != len(f.Params) {
		amount := "few"
		if len(args) > len(f.Params) {
			amount = "many"
		}
		c.errorf(at, "too %s arguments to '%s': it takes %d, not %d", amount, f.Name, len(f.Params)-hidden, len(args)-hidden).
			Span(at, at).Notef(f.At, "'%s' is declared here", f.Name)
		return Bad(at)
	}
	if f.Result.IsRecord() && !f.Result.IsComplete() {
		c.errorf(at, "'%s' returns the incomplete type '%s'", f.Name, f.Result)
		return Bad(at)
	}
	if c.fn != nil {
		c.early.add(c.fn.Func, f)
	}
	n := c.calls.New()
	n.T, n.At, n.Func, n.Args = f.Result, at, f, c.exprs.Copy(args)
	for i, param := range f.Params {
		n.Args[i] = c.assignable(args[i], param.Type, passing)
	}
	return n
}

// describeArgs prepares the arguments' values for matching, and reports whether all are free of errors.
func (c *Checker) describeArgs(args []ast.Expr) ([]builtins.Arg, bool) {
	described := c.builtinArgs[:0]
	for i := range args {
		var t *types.Type
		if args[i], t = c.value(args[i]); t.Kind == types.Invalid {
			return nil, false
		}
		described = append(described, builtins.Arg{Type: t.Unqualified(), IsZero: c.isNull(args[i])})
	}
	c.builtinArgs = described
	return described, true
}
