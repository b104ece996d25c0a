package sema

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// openCLAtomic gives the builtin that one of clang's __opencl_atomic_ names stands for, or nil.
func openCLAtomic(name string) *builtins.Function {
	rest, ok := strings.CutPrefix(name, "__opencl_atomic_")
	switch {
	case !ok:
		return nil
	case rest != "init":
		rest += "_explicit"
	}
	return builtins.Lookup("atomic_" + rest)
}

func (c *Checker) openCLAtomic(call intrinsicCall) ast.Expr {
	return c.callBuiltin(call.at, openCLAtomic(call.name), call.args)
}

// carriedKind gives the type that a name such as addcl works in, or Invalid.
func carriedKind(name string) types.Kind {
	if !strings.HasPrefix(name, "addc") && !strings.HasPrefix(name, "subc") {
		return types.Invalid
	}
	i := slices.Index([]string{"b", "s", "", "l", "ll"}, name[len("addc"):])
	return [...]types.Kind{types.Invalid, types.UChar, types.UShort, types.UInt, types.ULong, types.ULong}[i+1]
}

// carry checks addc(x, y, in, &out) and subc. Each of the two steps wraps if it moves its result the wrong way.
func (c *Checker) carry(call intrinsicCall) ast.Expr {
	at, t, s := call.at, types.Basic(carriedKind(call.name)), c.sequence(call.at)
	op, wrapped := ast.Add, ast.Less
	if strings.HasPrefix(call.name, "sub") {
		op, wrapped = ast.Sub, ast.Greater
	}
	step := func(from kept, by ast.Expr) kept {
		return s.keep(c.Cast(at, t, c.Binary(at, op, from(), c.assignable(by, t, passing))))
	}
	x := s.keep(c.assignable(call.args[0], t, passing))
	partial := step(x, call.args[1])
	result := step(partial, call.args[2])
	out := c.Binary(at, ast.Or, c.Binary(at, wrapped, partial(), x()), c.Binary(at, wrapped, result(), partial()))
	s.do(c.Assign(at, ast.None, c.Deref(at, call.args[3]), out))
	return s.give(result())
}

func (c *Checker) shuffleVector(call intrinsicCall) ast.Expr {
	x, y, s := call.args[0], call.args[1], c.sequence(call.at)
	lane, n := x.Type().VectorShape()
	if other, _ := y.Type().VectorShape(); n == 0 || other != lane {
		return c.rejectAt(call.at, x, y, "'__builtin_shufflevector' needs two vectors with one type of element")
	}
	from := append(s.scalarsOf(x), s.scalarsOf(y)...)
	var lanes []ast.Expr
	for _, index := range call.args[2:] {
		// -1 stands for any value.
		i, _ := c.IntegerConstant(index, "an index of '__builtin_shufflevector'")
		if i < -1 || i >= int64(len(from)) {
			return c.reject(index, "index %d is outside the %d elements of the two vectors", i, len(from))
		}
		lanes = append(lanes, from[max(i, 0)]())
	}
	return s.give(c.fromScalars(call.at, lanes))
}

// reduction gives the operator of a name such as reduce_add. That of min and max is the comparison that picks the first.
func reduction(name string) ast.Op {
	i := slices.Index([]string{"reduce_add", "reduce_mul", "reduce_and", "reduce_or", "reduce_xor", "reduce_min", "reduce_max"}, name)
	return [...]ast.Op{ast.None, ast.Add, ast.Mul, ast.And, ast.Or, ast.Xor, ast.Less, ast.Greater}[i+1]
}

func (c *Checker) reduce(call intrinsicCall) ast.Expr {
	at, x, op, s := call.at, call.args[0], reduction(call.name), c.sequence(call.at)
	lane, n := x.Type().VectorShape()
	if n == 0 || lane.IsFloat() && !op.IsComparison() {
		return c.reject(x, "'__builtin_%s' cannot take '%s'", call.name, x.Type().Unqualified())
	}
	lanes := s.scalarsOf(x)
	result := lanes[0]()
	for _, next := range lanes[1:] {
		if op.IsComparison() {
			result = c.callNamed(at, elementwise("elementwise_"+call.name[len("reduce_"):], lane.IsFloat()), result, next())
		} else {
			result = c.Cast(at, lane, c.Binary(at, op, result, next()))
		}
	}
	return s.give(result)
}

// elementwise gives the builtin that a name such as elementwise_max stands for on floats, or on integers. It gives "" for none.
func elementwise(name string, ofFloats bool) string {
	name, ok := strings.CutPrefix(name, "elementwise_")
	if !ok {
		return ""
	}
	if !ofFloats {
		return hintIf(slices.Contains([]string{"abs", "min", "max", "popcount", "add_sat", "sub_sat"}, name), name)
	}
	switch name {
	case "abs", "min", "max":
		return "f" + name
	case "roundeven", "nearbyint":
		return "rint"
	}
	f := builtins.Lookup(name)
	return hintIf(f != nil && f.Family == builtins.Math, name)
}

func (c *Checker) elementwise(call intrinsicCall) ast.Expr {
	x, t := c.value(call.args[0])
	name := elementwise(call.name, t.Lane().IsFloat())
	if name == "" || !t.Lane().IsArithmetic() {
		return c.reject(x, "'__builtin_%s' cannot take '%s'", call.name, t.Unqualified())
	}
	// OpenCL's abs is unsigned.
	return c.Reinterpret(call.at, c.callNamed(call.at, name, append([]ast.Expr{x}, call.args[1:]...)...), t)
}

// evaluateCall works out those __builtin_ functions that constants are commonly made with. OpenCL's own never are constant.
func (c *Checker) evaluateCall(call *ast.BuiltinCall) []*ast.Const {
	o := call.Overload
	if o.Family != builtins.GNU || len(call.Args) != 1 {
		return nil
	}
	k, ok := c.evaluate(call.Args[0]).(*ast.Const)
	if !ok {
		return nil
	}
	spare := 64 - k.T.Bits()
	switch std := o.Std(k.T); {
	case o.Lowering == builtins.CountBits && std == spirv.StdClz:
		k.Bits = uint64(bits.LeadingZeros64(k.Bits) - spare)
	case o.Lowering == builtins.CountBits && std == spirv.StdCtz:
		k.Bits = uint64(min(bits.TrailingZeros64(k.Bits), k.T.Bits()))
	case o.Lowering == builtins.CountBits:
		k.Bits = uint64(bits.OnesCount64(k.Bits))
	case o.Lowering == builtins.SwapBytes:
		k.Bits = bits.ReverseBytes64(k.Bits) >> spare
	case o.Lowering == builtins.ReverseBits:
		k.Bits = bits.Reverse64(k.Bits) >> spare
	case o.Lowering == builtins.Extended && std == spirv.StdFabs:
		k.Bits = math.Float64bits(math.Abs(k.Float()))
	default:
		return nil
	}
	k.T = call.T
	return []*ast.Const{k}
}
