package sema

import (
	"math"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// An intrinsic looks like a function, but is worked out here and leaves no call.
type intrinsic uint8

const (
	notIntrinsic intrinsic = iota
	reinterpretation
	infinity
	notANumber
	expectation
	assumption
	constantTest
	choice
)

var intrinsicArity = [...]int{reinterpretation: 1, notANumber: 1, expectation: 2, assumption: 1, constantTest: 1, choice: 3}

func (c *Checker) intrinsic(name string) intrinsic {
	if c.reinterpretedType(name) != nil {
		return reinterpretation
	}
	return builtinIntrinsic(name)
}

func builtinIntrinsic(name string) intrinsic {
	switch name {
	case "__builtin_inf", "__builtin_inff", "__builtin_huge_val", "__builtin_huge_valf":
		return infinity
	case "__builtin_nan", "__builtin_nanf":
		return notANumber
	case "__builtin_expect":
		return expectation
	case "__builtin_assume":
		return assumption
	case "__builtin_constant_p":
		return constantTest
	case "__builtin_choose_expr":
		return choice
	}
	return notIntrinsic
}

// IsIntrinsic reports whether name is a __builtin_ function that the checker itself provides.
func IsIntrinsic(name string) bool { return builtinIntrinsic(name) != notIntrinsic }

// reinterpretedType gives the type of a name such as as_float4, or nil.
func (c *Checker) reinterpretedType(name string) *types.Type {
	if rest, ok := strings.CutPrefix(name, "as_"); ok {
		if t, needs := c.predeclaredType(rest); t != nil && t.Lane().IsArithmetic() && c.target.Has(needs) {
			return t
		}
	}
	return nil
}

func (c *Checker) callIntrinsic(name Name, args []ast.Expr) ast.Expr {
	text, at := c.text(name), name.At
	kind := c.intrinsic(text)
	if len(args) != intrinsicArity[kind] {
		c.errorf(at, "wrong number of arguments to '%s': it takes %d, not %d", text, intrinsicArity[kind], len(args))
		return Bad(at)
	}
	float := types.Basic(types.Double)
	if strings.HasSuffix(text, "f") && text != "__builtin_inf" || !c.target.Has(target.FP64) {
		float = types.Basic(types.Float)
	}
	switch kind {
	case reinterpretation:
		return c.Reinterpret(at, args[0], c.reinterpretedType(text))
	case infinity:
		return c.floatConstant(float, at, math.Inf(1))
	case notANumber:
		return c.floatConstant(float, at, math.NaN())
	case expectation:
		return c.rvalue(c.assignable(args[0], types.Basic(types.Long), passing))
	case assumption:
		return c.Cast(at, types.Basic(types.Void), c.Truth(at, true))
	case constantTest:
		return c.Truth(at, c.evaluate(c.discard(args[0])) != nil)
	}
	if n, _ := c.IntegerConstant(args[0], "the condition of '__builtin_choose_expr'"); n != 0 {
		return args[1]
	}
	return args[2]
}
