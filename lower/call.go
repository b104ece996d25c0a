package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// call calls a function. One that returns an aggregate leaves it at result, which nothing else may refer to.
func (f *function) call(e *ast.Call, result spirv.ID) spirv.ID {
	mark := len(f.operands)
	f.push(f.routineID(e.Func, false))
	if result != 0 {
		f.push(result)
	}
	for _, argument := range e.Args {
		f.push(f.value(argument))
	}
	f.locate(e.At)
	return f.op(spirv.OpFunctionCall, f.resultType(e.Func), f.pop(mark)...)
}

// leave returns from the function.
func (f *function) leave(e ast.Expr) {
	var value spirv.ID
	switch t := f.fn.Result; {
	case t.Kind == types.Void:
		f.effects(e)
	case t.IsAggregate():
		if e != nil {
			f.initialise(f.result, e)
		}
	case e != nil:
		value = f.value(e)
	case !f.isDead():
		value = f.unset(f.typeOf(t))
	}
	if value != 0 {
		f.do(spirv.OpReturnValue, value)
	} else {
		f.do(spirv.OpReturn)
	}
}

func (f *function) builtinValue(e *ast.BuiltinCall) spirv.ID {
	f.locate(e.At)
	value := f.builtin(e)
	f.checkVersion(e.At, e.Overload.Name)
	return value
}
