package flow

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/types"
)

// isWatching reports whether an expression could matter. Most cannot, and are not walked.
func (w *walker) isWatching() bool { return w.open != 0 || w.watchesGroups }

func (w *walker) effects(e ast.Expr) {
	if w.isWatching() {
		w.value(e)
	}
}

// value walks an expression that is read, and gives how it differs between work-items.
func (w *walker) value(e ast.Expr) spread {
	switch e := e.(type) {
	case *ast.VarRef:
		return w.read(e)
	case *ast.Binary:
		if e.Op.IsLogical() && e.T.Kind != types.Vector {
			return w.choose(e, nil, nil)
		}
		x, y := w.value(e.X), w.value(e.Y)
		if x == byPosition && e.Op.IsComparison() && isRoundedDown(e.Y) {
			return y
		}
		return combine(e.Op, x, y)
	case *ast.Convert:
		if e.X.Type().Kind == types.Array || e.T.Kind == types.Void && ast.IsLvalue(e.X) {
			return w.address(e.X) // (void)x is how one says that x is unused
		}
		return w.value(e.X)
	case *ast.Assign:
		return w.assign(e)
	case *ast.Index:
		return max(w.value(e.X), w.value(e.Index)).scattered()
	case *ast.Deref:
		return w.value(e.X).scattered()
	case *ast.AddrOf:
		return w.address(e.X)
	case *ast.Member:
		return w.value(e.X)
	case *ast.Swizzle:
		return w.value(e.X)
	case *ast.Unary:
		return w.value(e.X)
	case *ast.IncDec:
		return w.value(e.X)
	case *ast.Reinterpret:
		return w.value(e.X)
	case *ast.CapturedBlock:
		return w.value(e.X)
	case *ast.Comma:
		w.value(e.X)
		return w.value(e.Y)
	case *ast.Conditional:
		if e.Cond.Type().Kind == types.Vector {
			return max(w.value(e.Cond), w.value(e.Then), w.value(e.Else))
		}
		return w.choose(e.Cond, e.Then, e.Else)
	case *ast.VectorLit:
		w.values(e.Parts)
	case *ast.Call:
		w.values(e.Args)
		w.checkConverged(e, e.Func.Name, e.Func.Collective)
	case *ast.BuiltinCall:
		return w.builtin(e)
	case *ast.InitList:
		for _, element := range e.Elems {
			w.value(element.Value)
		}
	case *ast.CompoundLit:
		w.value(e.Var.Init)
	case *ast.BlockLit:
		w.value(e.Captures.Init)
	case *ast.StmtExpr:
		return w.block(e.Body, e.Value)
	}
	return uniform
}

func (w *walker) values(list []ast.Expr) (widest spread) {
	for _, e := range list {
		widest = max(widest, w.value(e))
	}
	return widest
}

// place walks an lvalue that is not read. It gives the variable that e is or is part of, if any, and the spread of its address.
func (w *walker) place(e ast.Expr) (*ast.Var, spread) {
	switch e := e.(type) {
	case *ast.VarRef:
		return e.Var, uniform
	case *ast.Member:
		return w.place(e.X)
	case *ast.Swizzle:
		return w.place(e.X)
	case *ast.Deref:
		return nil, w.value(e.X)
	case *ast.Index:
		if e.X.Type().Kind == types.Pointer {
			return nil, max(w.value(e.X), w.value(e.Index))
		}
		v, base := w.place(e.X)
		return v, max(base, w.value(e.Index))
	}
	return nil, w.value(e)
}

// address walks an lvalue whose address is taken. Anything may then happen to its variable.
func (w *walker) address(e ast.Expr) spread {
	v, s := w.place(e)
	bit := w.slotOf(v)
	w.loseReservation(bit)
	w.set(bit)
	return s
}

func (w *walker) read(e *ast.VarRef) spread {
	if e.Var.IsStatic() {
		return uniform
	}
	l := w.locals[e.Var.Index]
	if l.slot|l.tests != 0 {
		bit := w.slotOf(e.Var)
		w.checkSet(bit, e.At)
		w.loseReservation(bit | w.testedBy(e.Var))
	}
	return l.spread
}

func (w *walker) assign(e *ast.Assign) spread {
	ref, isWhole := e.X.(*ast.VarRef)
	switch {
	case e.Op != ast.None:
		s := combine(e.Op, w.value(e.X), w.value(e.Y))
		if isWhole {
			w.setSpread(ref.Var, s)
		}
		return s
	case isWhole:
		return w.store(ref.Var, e.Y)
	}
	s := w.value(e.Y)
	v, _ := w.place(e.X)
	w.set(w.slotOf(v))
	return s
}

// store walks the assignment of e to the whole of v.
func (w *walker) store(v *ast.Var, e ast.Expr) spread {
	// In x = fill(x), the argument is often there only to be overwritten.
	if call, ok := e.(*ast.Call); ok && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return named(arg) == v }) {
		w.set(w.slotOf(v))
	}
	suspects := w.suspects
	s := w.value(e)
	bit := w.slotOf(v)
	if bit&w.reserveIDs != 0 {
		w.storeReservation(bit, e)
	}
	// A value made from the variable's own unset one does not set it.
	w.set(bit &^ (w.suspects &^ suspects))
	w.setSpread(v, s)
	return s
}

// choose walks cond ? then : otherwise, where the arms may be nil.
func (w *walker) choose(cond, then, otherwise ast.Expr) spread {
	f := w.fork()
	w.control, w.tested = split{}, 0
	whenFalse := w.branch(cond)
	chosen := w.control.spread
	w.control.widen(f.control)
	if then == nil {
		// The outcome of a test is kept where it cannot be followed.
		w.loseReservation(w.tested)
		whenFalse.forgetReservations(w.tested)
	}
	chosen = max(chosen, w.value(then))
	w.now, whenFalse = whenFalse, w.now
	chosen = max(chosen, w.value(otherwise))
	w.now.join(&whenFalse)
	w.merge(&f)
	return chosen
}

// branch walks a condition, goes on where it holds, and gives the state where it does not. A nil one always holds.
func (w *walker) branch(cond ast.Expr) (whenFalse state) {
	switch e := cond.(type) {
	case nil:
		return state{}
	case *ast.Const:
		if e.IsZero() {
			w.now, whenFalse = state{}, w.now
		}
		return whenFalse
	case *ast.Unary:
		if e.Op == ast.Not {
			return w.negated(e.X)
		}
	case *ast.Convert:
		if e.T.Kind == types.Bool && e.X.Type().IsScalar() || e.X.Type().Kind == types.Bool {
			return w.branch(e.X)
		}
	case *ast.Binary:
		switch k, _ := e.Y.(*ast.Const); {
		case e.Op == ast.LogicalAnd:
			whenFalse = w.branch(e.X)
			second := w.branch(e.Y)
			whenFalse.join(&second)
			return whenFalse
		case e.Op == ast.LogicalOr:
			first := w.negated(e.X)
			whenFalse = w.branch(e.Y)
			w.now.join(&first)
			return whenFalse
		case (e.Op == ast.Equal || e.Op == ast.NotEqual) && k != nil && k.Bits <= 1 && isBool(e.X):
			if (e.Op == ast.Equal) == k.IsZero() {
				return w.negated(e.X)
			}
			return w.branch(e.X)
		}
	}
	return w.test(cond)
}

func (w *walker) negated(cond ast.Expr) state {
	whenFalse := w.branch(cond)
	w.now, whenFalse = whenFalse, w.now
	return whenFalse
}

func isBool(e ast.Expr) bool {
	promoted, ok := e.(*ast.Convert)
	return ok && promoted.X.Type().Kind == types.Bool
}

// test is branch for a condition that has no branches of its own.
func (w *walker) test(cond ast.Expr) (whenFalse state) {
	if !w.isWatching() {
		return w.now
	}
	s, tested := w.validityTest(cond)
	if tested == 0 && !w.onlyTests {
		s = w.value(cond)
	}
	w.control.widen(split{s, cond})
	w.now.unsetSometimes = 0
	w.now.unchecked &^= tested
	w.tested |= tested
	whenFalse = w.now
	whenFalse.held &^= tested
	whenFalse.spent |= tested
	// A second test may hold after all, for all that is known of the paths between.
	w.now.spent &^= tested &^ w.now.committed
	return whenFalse
}

func (w *walker) builtin(call *ast.BuiltinCall) spread {
	f := call.Overload.Function
	var arguments spread
	if call.Overload.Pipe != nil {
		arguments = w.pipeCall(call)
	} else {
		arguments = w.values(call.Args)
	}
	w.checkConverged(call, f.Name, f.Collective)
	if f.Lowering == builtins.Unreachable || f.Lowering == builtins.Trap {
		w.leave()
	}
	return w.resultSpread(call, arguments)
}
