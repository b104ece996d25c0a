package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// condition gives a bool that holds when the scalar e is not zero.
func (f *function) condition(e ast.Expr) spirv.ID {
	switch e := e.(type) {
	case *ast.Const:
		return f.boolConst(!e.IsZero())
	case *ast.Unary:
		if e.Op == ast.Not {
			return f.op(spirv.OpLogicalNot, f.boolType(1), f.condition(e.X))
		}
	case *ast.Binary:
		if e.Op.IsLogical() || e.Op.IsComparison() {
			return f.test(e)
		}
	case *ast.Convert:
		if keepsTruth(e) {
			return f.condition(e.X)
		}
	case *ast.BuiltinCall:
		f.locate(e.At)
		if id, ok := f.builtinCondition(e); ok {
			f.checkVersion(e.At, e.Overload.Name)
			return id
		}
	}
	return f.nonZero(f.value(e), e.Type())
}

// keepsTruth reports whether a conversion is to or from bool, and so is zero only if its operand is.
func keepsTruth(e *ast.Convert) bool {
	from := e.X.Type()
	return from.IsScalar() && e.T.Kind == types.Bool || from.Kind == types.Bool && e.T.IsArithmetic()
}

// test gives a bool for each lane of a comparison or a logical operator.
func (f *function) test(e *ast.Binary) spirv.ID {
	t := e.X.Type()
	if e.Op.IsComparison() {
		x := f.value(e.X)
		return f.compare(e.Op, x, f.value(e.Y), t)
	}
	op := spirv.OpLogicalAnd
	if e.Op == ast.LogicalOr {
		op = spirv.OpLogicalOr
	}
	if t.Kind == types.Vector {
		x := f.nonZero(f.value(e.X), t)
		return f.op(op, f.boolType(t.Lanes()), x, f.nonZero(f.value(e.Y), e.Y.Type()))
	}
	if !shortCircuits(e) {
		x := f.condition(e.X)
		return f.op(op, f.boolType(1), x, f.condition(e.Y))
	}
	result := f.newVariable(f.boolType(1))
	start, right, end := f.region(), f.newBlock(), f.newBlock()
	f.write(result, f.boolConst(e.Op == ast.LogicalOr))
	if e.Op == ast.LogicalAnd {
		f.branch(e.X, right, end)
	} else {
		f.branch(e.X, end, right)
	}
	if f.join(right, start); !f.isDead() {
		f.write(result, f.condition(e.Y))
	}
	f.jump(end)
	f.join(end, start)
	return f.read(result)
}

// branch ends the current block with a jump that depends on the scalar e.
func (f *function) branch(e ast.Expr, then, otherwise blockID) {
	if f.isDead() {
		return
	}
	switch e := e.(type) {
	case *ast.Const:
		if e.IsZero() {
			then = otherwise
		}
		f.jump(then)
		return
	case *ast.Unary:
		if e.Op == ast.Not {
			f.branch(e.X, otherwise, then)
			return
		}
	case *ast.Convert:
		if keepsTruth(e) {
			f.branch(e.X, then, otherwise)
			return
		}
	case *ast.Binary:
		if e.Op.IsLogical() && shortCircuits(e) {
			start, right := f.region(), f.newBlock()
			if e.Op == ast.LogicalAnd {
				f.branch(e.X, right, otherwise)
			} else {
				f.branch(e.X, then, right)
			}
			f.join(right, start)
			f.branch(e.Y, then, otherwise)
			return
		}
	}
	f.branchOn(f.condition(e), then, otherwise)
}

func (f *function) conditionalValue(e *ast.Conditional) spirv.ID {
	typ := f.typeOf(e.T)
	var condition spirv.ID
	switch t := e.Cond.Type(); {
	case t.Kind == types.Vector:
		condition = f.op(spirv.OpSLessThan, f.boolType(t.Lanes()), f.value(e.Cond), f.intConst(t, 0))
	case e.T.IsArithmetic() && isHarmless(e.Then, 1) && isHarmless(e.Else, 1):
		condition = f.condition(e.Cond)
	default:
		return f.conditional(e, typ, f.value)
	}
	then := f.value(e.Then)
	return f.op(spirv.OpSelect, typ, condition, then, f.value(e.Else))
}

// shortCircuits reports whether && or || needs a branch. Without one the module is smaller, and drivers see a kernel's
// bounds check whole. A constant keeps its branch, which leaves dead code out.
func shortCircuits(e *ast.Binary) bool {
	_, xConstant := e.X.(*ast.Const)
	_, yConstant := e.Y.(*ast.Const)
	return xConstant || yConstant || !isHarmless(e.Y, 3)
}

// isHarmless reports whether e has at most depth levels of cheap operators, and no effect, trap or undefined result.
func isHarmless(e ast.Expr, depth int) bool {
	switch e := e.(type) {
	case *ast.Const:
		return true
	case *ast.VarRef:
		return e.T.Space == types.Private && !needsMemory(e.Var)
	case *ast.Convert:
		return depth > 0 && e.T.IsInteger() && e.X.Type().IsInteger() && isHarmless(e.X, depth-1)
	case *ast.Unary:
		return depth > 0 && isHarmless(e.X, depth-1)
	case *ast.Binary:
		return depth > 0 && e.T.IsInteger() && e.Op != ast.Div && e.Op != ast.Rem && isHarmless(e.X, depth-1) && isHarmless(e.Y, depth-1)
	}
	return false
}

// conditional evaluates one arm of e by calling arm, which gives a value of the type typ unless that is 0.
func (f *function) conditional(e *ast.Conditional, typ spirv.ID, arm func(ast.Expr) spirv.ID) spirv.ID {
	start, then, otherwise := f.region(), f.newBlock(), f.newBlock()
	f.branch(e.Cond, then, otherwise)
	return f.merge(start, typ, then, otherwise, func() spirv.ID { return arm(e.Then) }, func() spirv.ID { return arm(e.Else) })
}

// choose runs the code of then or of otherwise, and gives its value unless typ is 0. In that case otherwise may be nil.
func (f *function) choose(condition, typ spirv.ID, then, otherwise func() spirv.ID) spirv.ID {
	start, first, second := f.region(), f.newBlock(), f.newBlock()
	f.branchOn(condition, first, second)
	return f.merge(start, typ, first, second, then, otherwise)
}

func (f *function) merge(start region, typ spirv.ID, first, second blockID, then, otherwise func() spirv.ID) spirv.ID {
	result, end := f.newVariable(typ), f.newBlock()
	run := func(id blockID, code func() spirv.ID) {
		if f.join(id, start); code != nil && !f.isDead() {
			f.write(result, code())
		}
		f.jump(end)
	}
	run(first, then)
	run(second, otherwise)
	if f.join(end, start); typ == 0 {
		return 0
	}
	return f.read(result)
}

// nonZero gives a bool for each lane of a value of type t.
func (f *function) nonZero(value spirv.ID, t *types.Type) spirv.ID {
	switch {
	case t.Kind == types.Bool:
		return value
	case t.Lane().IsArithmetic():
		return f.compare(ast.NotEqual, value, f.intConst(t, 0), t)
	}
	return f.compare(ast.NotEqual, value, f.null(f.typeOf(t)), t)
}

// fromBool gives 0 or 1 as a scalar of type t, or 0 or -1 in each lane of a vector.
func (f *function) fromBool(value spirv.ID, t *types.Type) spirv.ID {
	truth := uint64(1)
	switch {
	case t.Kind == types.Bool:
		return value
	case t.Kind == types.Vector:
		truth = ^uint64(0)
	case t.IsFloat():
		truth = t.FloatBits(1)
	}
	return f.op(spirv.OpSelect, f.typeOf(t), value, f.intConst(t, truth), f.intConst(t, 0))
}
