package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// value evaluates e. An aggregate gives a pointer to a private copy, and void gives 0.
func (f *function) value(e ast.Expr) spirv.ID {
	if f.target.Debug {
		return f.locatedValue(e)
	}
	return f.evaluate(e)
}

func (f *function) evaluate(e ast.Expr) spirv.ID {
	switch t := e.Type(); {
	case t.IsAggregate():
		return f.materialise(e).pointer
	case t.Kind == types.Void:
		f.effects(e)
		return 0
	}
	switch e := e.(type) {
	case *ast.Const:
		return f.constValue(e)
	case *ast.VarRef, *ast.Deref, *ast.Member, *ast.CompoundLit:
		return f.get(f.placeOf(e))
	case *ast.Index:
		if e.X.Type().Kind == types.Vector {
			vector := f.value(e.X)
			return f.op(spirv.OpVectorExtractDynamic, f.typeOf(e.T), vector, f.value(e.Index))
		}
		return f.get(f.placeOf(e))
	case *ast.Swizzle:
		return f.swizzle(f.value(e.X), e)
	case *ast.VectorLit:
		return f.vectorLiteral(e)
	case *ast.AddrOf:
		pointer := f.placeOf(e.X).pointer
		if pointer == 0 {
			f.report.Errorf(e.At, "internal error: a variable's address is taken, but it is not marked so")
		}
		return pointer
	case *ast.Unary:
		return f.unary(e)
	case *ast.Binary:
		return f.binaryValue(e)
	case *ast.Assign:
		return f.assign(e)
	case *ast.IncDec:
		return f.incDec(e)
	case *ast.Conditional:
		return f.conditionalValue(e)
	case *ast.Convert:
		return f.conversion(e)
	case *ast.Reinterpret:
		return f.reinterpret(f.value(e.X), e.X.Type(), e.T)
	case *ast.Call:
		return f.call(e, 0)
	case *ast.BuiltinCall:
		return f.builtinValue(e)
	}
	return f.rareValue(e)
}

func (f *function) rareValue(e ast.Expr) spirv.ID {
	switch e := e.(type) {
	case *ast.Comma:
		f.effects(e.X)
		return f.value(e.Y)
	case *ast.StmtExpr:
		f.statement(e.Body)
		return f.value(e.Value)
	case *ast.BlockLit:
		f.declare(e.Captures)
		return f.convertPointer(f.variablePlace(e.Captures), types.Generic, f.intType(8))
	case *ast.CapturedBlock:
		return f.value(e.X)
	}
	f.report.Errorf(e.Pos(), "internal error: a %T has no value", e)
	return 0
}

// effects evaluates e, which may be nil, and drops its value.
func (f *function) effects(e ast.Expr) {
	switch e := e.(type) {
	case nil, *ast.Const:
		return
	case *ast.Comma:
		f.effects(e.X)
		f.effects(e.Y)
		return
	case *ast.Convert:
		f.effects(e.X)
		return
	case *ast.StmtExpr:
		f.statement(e.Body)
		f.effects(e.Value)
		return
	case *ast.Conditional:
		if e.Cond.Type().Kind != types.Vector {
			f.conditional(e, 0, func(arm ast.Expr) spirv.ID { f.effects(arm); return 0 })
			return
		}
	}
	if t := e.Type(); t.Kind != types.Void && !t.IsAggregate() {
		f.value(e)
		return
	}
	switch x := e.(type) {
	case *ast.Assign:
		f.assignAggregate(x)
	case *ast.BuiltinCall:
		f.builtinValue(x)
	case *ast.Call:
		if x.T.Kind == types.Void {
			f.call(x, 0)
		} else {
			f.materialise(x)
		}
	default:
		f.placeOf(e)
	}
}

func (f *function) assignAggregate(e *ast.Assign) place {
	from := f.placeOf(e.Y)
	to := f.placeOf(e.X)
	f.copyObject(to, from)
	return to
}

func (f *function) assign(e *ast.Assign) spirv.ID {
	if e.Op != ast.None {
		return f.update(e)
	}
	value := f.value(e.Y)
	f.assignTo(f.reference(e.X), value)
	return value
}

// update is assign for x op= y.
func (f *function) update(e *ast.Assign) spirv.ID {
	t, operation := e.X.Type(), e.Y.Type()
	if t.Kind == types.Pointer {
		index := f.offset(e.Op, e.Y)
		p := f.placeOf(e.X)
		value := f.advance(f.get(p), t, index)
		f.set(p, value)
		return value
	}
	y := f.operand(e.Op, e.Y, true)
	r := f.reference(e.X)
	x := operand{id: f.convert(f.valueOf(r), t, operation)}
	value := f.convert(f.combine(e.Op, x, y, operation), operation, t)
	f.assignTo(r, value)
	return value
}

func (f *function) incDec(e *ast.IncDec) spirv.ID {
	r, t := f.reference(e.X), e.X.Type()
	old := f.valueOf(r)
	var value spirv.ID
	switch {
	case t.Kind == types.Pointer && e.Op == ast.Add:
		value = f.advance(old, t, f.sizeConst(1))
	case t.Kind == types.Pointer:
		value = f.advance(old, t, f.sizeConst(-1))
	case t.Kind == types.Bool && e.Op == ast.Add:
		value = f.boolConst(true)
	case t.Kind == types.Bool:
		value = f.op(spirv.OpLogicalNot, f.boolType(1), old)
	case t.Lane().IsFloat():
		value = f.binary(e.Op, old, f.floatConst(t, 1), t)
	default:
		value = f.binary(e.Op, old, f.intConst(t, 1), t)
	}
	f.assignTo(r, value)
	if e.Postfix {
		return old
	}
	return value
}
