package flow

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Check warns of faults on the paths through the functions of p, which must have no errors.
func Check(p *ast.Program, r *diag.Reporter) {
	uninitialized, returnType := r.Enabled(diag.WarnUninitialized), r.Enabled(diag.WarnReturnType)
	barriers := r.Enabled(diag.WarnDivergentBarrier)
	pipes := slices.ContainsFunc([]diag.Warning{
		diag.WarnPipeUncommitted, diag.WarnPipeUnchecked, diag.WarnPipeUseAfterCommit, diag.WarnPipeMismatch, diag.WarnPipeIndex,
	}, r.Enabled)
	if !uninitialized && !returnType && !barriers && !pipes {
		return
	}
	w := walker{reporter: r}
	for _, f := range p.Funcs {
		if f.Body == nil {
			continue
		}
		w.function = function{
			Func:          f,
			watchesUnset:  uninitialized,
			watchesPipes:  pipes && f.UsesPipes,
			watchesGroups: barriers && f.Collective != builtins.NoScope,
		}
		w.walk()
	}
}

// walker holds what lasts from one function to the next, so that most need no allocation.
type walker struct {
	function
	reporter *diag.Reporter
	// locals is indexed by [ast.Var.Index], and variables by slot.
	locals    []local
	variables []variable
	targets   []target
}

// function is the progress through one function.
type function struct {
	*ast.Func
	watchesUnset, watchesPipes, watchesGroups bool

	now state
	// depth counts the branches and loops around the current place, loops only the latter, and jumps those passed so far.
	depth, loops, jumps int
	// These index targets: breaks is the innermost loop or switch, and the others the innermost of each kind.
	breaks, loop, choice int
	// gotos has the state that forward jumps bring to each label.
	gotos []state

	// open has the slots in use, scope those that the innermost block declared, and reserveIDs those of that type.
	open, scope, reserveIDs slots
	// written and reserved have the variables that the innermost branch or loop has set, and has made a reservation in.
	written, reserved slots
	// suspects were read in a loop while unset, which is no fault if the rest of the loop sets them.
	suspects slots
	// tested has the reservations that the latest condition within an expression has tested.
	tested slots
	// onlyTests is set while a loop's condition is read again, for what it says of reservations.
	onlyTests bool

	// control is the widest split among the conditions around the current place.
	// returned is that of the returns passed, and skipped that of the breaks and continues.
	control, returned, skipped split
	// blamed is the condition of the last divergent-barrier warning.
	blamed ast.Expr
}

func (w *walker) walk() {
	w.now.reached = true
	w.locals = append(w.locals[:0], make([]local, w.NumLocals)...)
	for _, param := range w.Params {
		w.followReserveID(param)
	}
	w.statement(w.Body)
	if w.now.reached && w.Result.Kind != types.Void {
		w.reporter.Warnf(diag.WarnReturnType, w.Body.End, "the function can end here without returning a value").
			Notef(w.At, "it returns '%s'", w.Result.Unqualified())
	}
}
