package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// declare does what reaching a variable's declaration does.
func (f *function) declare(v *ast.Var) {
	switch {
	case v.Type.Space != types.Private:
	case v.Init == nil && needsMemory(v):
		// The simulator then knows that no value is left from the last iteration.
		if f.target.Debug && f.continueTo != 0 && v.Type.Size() > 0 {
			f.do(spirv.OpStore, f.variablePlace(v).pointer, f.unset(f.memoryType(v.Type)))
		}
	case v.Init == nil:
		// Ending the old value here spares a loop around the declaration a phi.
		if v.Modified && f.continueTo != 0 {
			p := f.variablePlace(v)
			f.set(p, f.unset(f.typeOf(v.Type)))
		}
	case v.Type.IsAggregate():
		f.initialise(f.variablePlace(v), v.Init)
	default:
		f.initialiseVariable(v, f.value(v.Init))
	}
}

func (f *function) initialiseVariable(v *ast.Var, value spirv.ID) {
	p := f.variablePlace(v)
	mayBePassed := !v.IsParam && (f.fn.NumLabels > 0 || f.firstCase != 0)
	if p.pointer == 0 && !v.Modified && !mayBePassed {
		f.variables[p.variable].fixed = value
		return
	}
	f.set(p, value)
}

// initialise gives a new private object the value of e.
func (f *function) initialise(to place, e ast.Expr) {
	if !to.t.IsAggregate() {
		f.set(to, f.value(e))
		return
	}
	switch e := e.(type) {
	case *ast.InitList, *ast.String:
		f.initialiseFromList(to, e)
	case *ast.Table:
		f.copyConstant(to, f.datum(e, to.t, false))
	case *ast.Call:
		if to.align < e.T.Align() {
			f.copyObject(to, f.materialise(e))
		} else {
			f.call(e, to.pointer)
		}
	case *ast.BuiltinCall:
		f.set(to, f.builtinValue(e))
	case *ast.Conditional:
		arm := func(e ast.Expr) spirv.ID { f.initialise(to, e); return 0 }
		f.conditional(e, 0, arm)
	case *ast.Comma:
		f.effects(e.X)
		f.initialise(to, e.Y)
	case *ast.StmtExpr:
		f.statement(e.Body)
		f.initialise(to, e.Value)
	case *ast.Convert:
		f.initialise(to, e.X)
	case *ast.Reinterpret:
		f.copyObject(to, f.placeOf(e.X))
	case *ast.Assign:
		f.copyObject(to, f.assignAggregate(e))
	case *ast.VarRef, *ast.Deref, *ast.Member, *ast.Index, *ast.CompoundLit:
		f.copyObject(to, f.placeOf(e))
	default:
		f.report.Errorf(e.Pos(), "internal error: a %T is not an aggregate", e)
	}
}

// survey sums up the values in an initialiser.
type survey struct {
	values, bytes int64
	varies        bool
}

func (s *survey) add(e ast.Expr) {
	switch e := e.(type) {
	case *ast.InitList:
		for _, init := range e.Elems {
			s.add(init.Value)
		}
	case *ast.String:
		n := min(int64(len(e.Value))+1, e.T.Len)
		s.values, s.bytes = s.values+n, s.bytes+n
	default:
		s.values, s.bytes = s.values+int64(e.Type().Lanes()), s.bytes+e.Type().Size()
		s.varies = s.varies || !ast.IsLiteral(e)
	}
}

// initialiseFromList copies a table from constant memory. Anything else is cleared if it has gaps, and then filled.
func (f *function) initialiseFromList(to place, e ast.Expr) {
	const fewValues = 4
	var s survey
	s.add(e)
	size := to.t.Size()
	switch _, isString := e.(*ast.String); {
	case size == 0:
	case isString || !s.varies && s.values > fewValues:
		f.copyConstant(to, f.datum(e, to.t, false))
		return
	case s.bytes < size:
		f.copyConstant(to, f.zeros(f.byteArray(size)))
	}
	if list, ok := e.(*ast.InitList); ok {
		f.fill(to, list, s.bytes < size)
	}
}

func (f *function) copyConstant(to place, d datum) {
	f.copyObject(to, place{pointer: f.constantCopy(d, to.align).id, align: to.align})
}

func (f *function) fill(to place, list *ast.InitList, cleared bool) {
	for _, init := range list.Elems {
		if c, ok := init.Value.(*ast.Const); ok && cleared && c.Bits == 0 && c.T.IsArithmetic() {
			continue
		}
		if f.b.Bound() > spirv.MaxBound {
			return
		}
		var part place
		if to.t.Kind == types.Array {
			part = f.element(to, f.sizeConst(init.Index))
		} else {
			part = f.field(to, &to.t.Record.Fields[init.Index])
		}
		if inner, ok := init.Value.(*ast.InitList); ok {
			f.fill(part, inner, cleared)
		} else {
			f.initialise(part, init.Value)
		}
	}
}
