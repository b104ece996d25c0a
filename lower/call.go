package lower

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// call calls a function. One that returns an aggregate leaves it at result, which nothing else may refer to.
func (f *function) call(e *ast.Call, result spirv.ID) spirv.ID {
	inline, mark := mustInline(e.Func), len(f.operands)
	if !inline {
		f.push(f.routineID(e.Func, false))
		if result != 0 {
			f.push(result)
		}
	}
	mayBeIndex := false
	for i, argument := range e.Args {
		id, divergent := f.watched(f.value, argument)
		if f.push(id); divergent {
			f.noteArgument(e.Func, i)
			mayBeIndex = mayBeIndex || argument.Type().IsInteger()
		}
	}
	if slices.ContainsFunc(e.Args, mayBePrivate) && (mayBeIndex || f.choosesElements(e.Func)) {
		f.scattersPointers = true
	}
	f.locate(e.At)
	if inline {
		return f.inline(e.Func, slices.Clone(f.pop(mark)), result)
	}
	return f.op(spirv.OpFunctionCall, f.resultType(e.Func), f.pop(mark)...)
}

// mustInline reports whether an event is part of a function's signature, which crashes PoCL.
func mustInline(fn *ast.Func) bool {
	isEvent := func(t *types.Type) bool { return pointee(t).Kind == types.Event }
	return fn.Body != nil && (isEvent(fn.Result) || slices.ContainsFunc(fn.Type.Params, isEvent))
}

func (f *function) inline(fn *ast.Func, arguments []spirv.ID, result spirv.ID) (value spirv.ID) {
	// Inlining can double the code at each level of calls.
	if f.b.Bound() > spirv.MaxBound/4 && !f.report.HasErrors() {
		f.report.Errorf(fn.At, "the program is too large once functions that take an event_t, such as '%s', are inlined", fn.Name)
	}
	if f.report.HasErrors() {
		return 0
	}
	caller, start := f.frame, f.region()
	f.enter(fn)
	f.returnTo = f.newBlock()
	hasValue := result == 0 && fn.Result.Kind != types.Void
	if f.result = privatePlace(result, fn.Result); hasValue {
		f.result.variable = f.newVariable(f.typeOf(fn.Result))
	}
	for i, p := range fn.Params {
		f.bind(p, arguments[i], false)
	}
	f.body()
	f.entries = start.entries
	f.join(f.returnTo, start)
	if hasValue {
		value = f.read(f.result.variable)
	}
	f.frame = caller
	return value
}

// leave returns from the function. A missing value is zero.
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
		value = f.unset(f.variableFor(t))
	}
	switch {
	case f.returnTo != 0:
		if value != 0 {
			f.write(f.result.variable, value)
		}
		f.jump(f.returnTo)
	case value != 0:
		f.do(spirv.OpReturnValue, value)
	default:
		f.do(spirv.OpReturn)
	}
}

func (f *function) builtinValue(e *ast.BuiltinCall) spirv.ID {
	f.locate(e.At)
	value := f.builtin(e)
	f.sawDivergent = f.sawDivergent || e.Overload.Shared == builtins.WorkItem
	f.checkVersion(e.At, e.Overload.Name)
	return value
}
