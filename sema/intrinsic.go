package sema

import (
	"math"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// An intrinsic looks like a function, but is spelled out here in terms that later stages already know.
type intrinsic struct {
	// check is nil for a name that is no intrinsic. It gets from least to most arguments.
	check       func(c *Checker, call intrinsicCall) ast.Expr
	least, most int
}

type intrinsicCall struct {
	at   diag.Pos
	name string
	args []ast.Expr
}

func (c *Checker) intrinsic(name string) intrinsic {
	if c.reinterpretedType(name) != nil {
		return intrinsic{(*Checker).reinterpretCall, 1, 1}
	}
	return builtinIntrinsic(name)
}

// IsIntrinsic reports whether name is a __builtin_ function that the checker itself provides.
func IsIntrinsic(name string) bool { return builtinIntrinsic(name).check != nil }

func builtinIntrinsic(name string) intrinsic {
	if openCLAtomic(name) != nil {
		return intrinsic{(*Checker).openCLAtomic, 0, math.MaxInt}
	}
	name, ok := strings.CutPrefix(name, "__builtin_")
	if !ok {
		return intrinsic{}
	}
	switch name {
	case "inf", "inff", "huge_val", "huge_valf":
		return intrinsic{(*Checker).specialFloat, 0, 0}
	case "nan", "nanf":
		return intrinsic{(*Checker).specialFloat, 1, 1}
	case "expect":
		return intrinsic{(*Checker).expectation, 2, 2}
	case "expect_with_probability":
		return intrinsic{(*Checker).expectation, 3, 3}
	case "unpredictable":
		return intrinsic{(*Checker).expectation, 1, 1}
	case "assume":
		return intrinsic{(*Checker).assumption, 1, 1}
	case "prefetch":
		return intrinsic{(*Checker).prefetch, 1, 3}
	case "constant_p":
		return intrinsic{(*Checker).constantTest, 1, 1}
	case "choose_expr":
		return intrinsic{(*Checker).choice, 3, 3}
	case "strlen":
		return intrinsic{(*Checker).stringLength, 1, 1}
	case "nontemporal_load", "load_half", "load_halff":
		return intrinsic{(*Checker).load, 1, 1}
	case "nontemporal_store", "store_half", "store_halff":
		return intrinsic{(*Checker).store, 2, 2}
	case "shufflevector":
		return intrinsic{(*Checker).shuffleVector, 3, math.MaxInt}
	}
	switch {
	case carriedKind(name) != types.Invalid:
		return intrinsic{(*Checker).carry, 4, 4}
	case reduction(name) != ast.None:
		return intrinsic{(*Checker).reduce, 1, 1}
	case elementwise(name, true) != "" || elementwise(name, false) != "":
		return intrinsic{(*Checker).elementwise, 1, 3}
	}
	return intrinsic{}
}

func (c *Checker) callIntrinsic(name Name, args []ast.Expr) ast.Expr {
	text := c.text(name)
	f := c.intrinsic(text)
	if n := len(args); n < f.least || n > f.most {
		bound := hintIf(n > f.most && f.least < f.most, "at most ") + hintIf(n < f.least && f.least < f.most, "at least ")
		c.errorf(name.At, "wrong number of arguments to '%s': it takes %s%d, not %d", text, bound, min(max(n, f.least), f.most), n)
		return Bad(name.At)
	}
	return f.check(c, intrinsicCall{name.At, strings.TrimPrefix(text, "__builtin_"), args})
}

// reinterpretedType gives the type of a name such as as_float4, or nil.
func (c *Checker) reinterpretedType(name string) *types.Type {
	if rest, ok := strings.CutPrefix(name, "as_"); ok {
		if t, needs := c.predeclaredType(rest); t != nil && t.Lane().IsArithmetic() && c.target.Has(needs) {
			return t
		}
	}
	return nil
}

func (c *Checker) reinterpretCall(call intrinsicCall) ast.Expr {
	return c.Reinterpret(call.at, call.args[0], c.reinterpretedType(call.name))
}

func (c *Checker) specialFloat(call intrinsicCall) ast.Expr {
	t, value := types.Basic(types.Double), math.Inf(1)
	if strings.HasSuffix(call.name, "f") && call.name != "inf" || !c.target.Has(target.FP64) {
		t = types.Basic(types.Float)
	}
	if strings.HasPrefix(call.name, "nan") {
		value = math.NaN()
	}
	return c.floatConstant(t, call.at, value)
}

func (c *Checker) expectation(call intrinsicCall) ast.Expr {
	return c.rvalue(c.assignable(call.args[0], types.Basic(types.Long), passing))
}

// assumption does not evaluate its argument.
func (c *Checker) assumption(call intrinsicCall) ast.Expr {
	return c.Cast(call.at, types.Basic(types.Void), c.Truth(call.at, true))
}

func (c *Checker) prefetch(call intrinsicCall) ast.Expr {
	address, t := c.value(call.args[0])
	if t.Kind != types.Pointer {
		return c.reject(address, "'__builtin_prefetch' needs a pointer, not '%s'", t.Unqualified())
	}
	return c.Cast(call.at, types.Basic(types.Void), address)
}

func (c *Checker) constantTest(call intrinsicCall) ast.Expr {
	x := c.discard(call.args[0])
	if c.inCondition && x.Type().IsArithmetic() {
		// Only a call can tell: this is true wherever it can be worked out.
		return c.binaryNode(call.at, ast.LogicalOr, x, c.Truth(call.at, true), types.Basic(types.Int))
	}
	return c.Truth(call.at, c.evaluate(x) != nil)
}

func (c *Checker) choice(call intrinsicCall) ast.Expr {
	if n, _ := c.IntegerConstant(call.args[0], "the condition of '__builtin_choose_expr'"); n != 0 {
		return call.args[1]
	}
	return call.args[2]
}

func (c *Checker) stringLength(call intrinsicCall) ast.Expr {
	s, ok := c.evaluate(call.args[0]).(*ast.String)
	if !ok {
		return c.reject(call.args[0], "'__builtin_strlen' needs a constant string")
	}
	text, _, _ := strings.Cut(s.Value, "\x00")
	return c.constant(c.types.SizeT(), call.at, uint64(len(text)))
}

func (c *Checker) load(call intrinsicCall) ast.Expr {
	if call.name == "nontemporal_load" {
		return c.rvalue(c.discard(c.Deref(call.at, call.args[0])))
	}
	return c.callNamed(call.at, "vload_half", c.number(call.at, 0), call.args[0])
}

func (c *Checker) store(call intrinsicCall) ast.Expr {
	value, pointer := call.args[0], call.args[1]
	if call.name == "nontemporal_store" {
		return c.Cast(call.at, types.Basic(types.Void), c.Assign(call.at, ast.None, c.Deref(call.at, pointer), value))
	}
	return c.callNamed(call.at, "vstore_half", value, c.number(call.at, 0), pointer)
}
