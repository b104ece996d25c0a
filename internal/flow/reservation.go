package flow

import (
	"math"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// A reservation is followed while it stays in one variable. Once it is copied or passed on, nothing more is said of it.

// reservation is what is known of those that a reserve_id_t variable holds, on any path.
type reservation struct {
	// made is the latest call that made one.
	made        *ast.BuiltinCall
	committedAt diag.Pos
	// test is a variable that keeps the result of is_valid_reserve_id.
	test *ast.Var
	// isMixed is set when the variable may hold one that differs from made's in its pipe, scope or size.
	isMixed bool
	// isSettled is set once a commit, a warning or a use that cannot be followed has been seen.
	isSettled bool
}

func (w *walker) followReserveID(v *ast.Var) slots {
	if !w.watchesPipes || v.Type.Kind != types.ReserveID || v.AddressTaken {
		return 0
	}
	bit := w.follow(v)
	w.reserveIDs |= bit
	if bit != 0 {
		w.only(bit).isMixed = v.IsParam
	}
	return bit
}

// pipeAction gives e if it calls a pipe builtin with that action.
func pipeAction(e ast.Expr, action builtins.Action) *ast.BuiltinCall {
	if call, ok := e.(*ast.BuiltinCall); ok && call.Overload.Pipe != nil && call.Overload.Pipe.Action == action {
		return call
	}
	return nil
}

// unconverted gives e without the conversions around it.
func unconverted(e ast.Expr) ast.Expr {
	for {
		conversion, ok := e.(*ast.Convert)
		if !ok {
			return e
		}
		e = conversion.X
	}
}

// named gives the variable that e is, or nil.
func named(e ast.Expr) *ast.Var {
	if ref, ok := unconverted(e).(*ast.VarRef); ok {
		return ref.Var
	}
	return nil
}

func (w *walker) storeReservation(bit slots, e ast.Expr) {
	v, call := w.only(bit), pipeAction(e, builtins.Reserve)
	if call != nil {
		w.checkCommitted(bit, call.At)
	}
	w.now.forgetReservations(bit)
	v.test = nil
	if call == nil {
		_, isNull := e.(*ast.Const)
		v.isMixed = v.isMixed || !isNull
		return
	}
	if w.depth == v.depth {
		v.isMixed = false
	} else if v.made != nil && !areAlike(v.made, call) {
		v.isMixed = true
	}
	v.made = call
	w.reserved |= bit
	if w.now.reached {
		w.now.held |= bit
		w.now.unchecked |= bit
	}
}

func areAlike(a, b *ast.BuiltinCall) bool {
	return a.Overload.Pipe == b.Overload.Pipe && named(a.Args[0]) == named(b.Args[0]) && packetsOf(a) == packetsOf(b)
}

// packetsOf gives the size of a reservation, or the largest number if that is not a constant.
func packetsOf(reserve *ast.BuiltinCall) uint64 {
	if k, ok := reserve.Args[1].(*ast.Const); ok {
		return k.Bits
	}
	return math.MaxUint64
}

func (w *walker) loseReservation(set slots) {
	w.now.forgetReservations(set)
	for _, v := range w.each(set & w.reserveIDs) {
		v.isSettled = true
	}
}

// reserveID walks an argument that is a reservation, and gives its slot, if it has one.
func (w *walker) reserveID(e ast.Expr) (spread, slots) {
	if assignment, ok := e.(*ast.Assign); ok && w.slotOf(named(assignment.X))&w.reserveIDs != 0 {
		if !w.onlyTests {
			w.value(e)
		}
		e = assignment.X
	}
	v := named(e)
	if bit := w.slotOf(v) & w.reserveIDs; bit != 0 {
		w.checkSet(bit, e.Pos())
		return w.locals[v.Index].spread, bit & w.open
	}
	if w.onlyTests {
		return uniform, 0
	}
	return w.value(e), 0
}

// validityTest gives the reservation that e tests, by a call or by a variable that keeps a call's result. If there is one, it walks e.
func (w *walker) validityTest(e ast.Expr) (spread, slots) {
	if call := pipeAction(e, builtins.Validate); call != nil {
		id := call.Args[0]
		if assignment, ok := id.(*ast.Assign); ok {
			id = assignment.X
		}
		if w.slotOf(named(id))&w.reserveIDs != 0 {
			return w.reserveID(call.Args[0])
		}
	}
	if ref, ok := e.(*ast.VarRef); ok && !ref.Var.IsStatic() {
		return w.locals[ref.Var.Index].spread, w.testedBy(ref.Var)
	}
	return uniform, 0
}

// keepsTest walks the initialiser of v, if v does nothing but keep the validity of a reservation.
func (w *walker) keepsTest(v *ast.Var) bool {
	if w.reserveIDs == 0 || v.Modified || v.AddressTaken {
		return false
	}
	s, bit := w.validityTest(unconverted(v.Init))
	if bit != 0 {
		w.only(bit).test = v
		w.locals[v.Index].tests = w.locals[w.only(bit).Index].slot
		w.setSpread(v, s)
	}
	return bit != 0
}

// testedBy gives the reservation whose validity v keeps.
func (w *walker) testedBy(v *ast.Var) slots {
	bit := slots(1) << (w.locals[v.Index].tests - 1) & w.reserveIDs
	if bit == 0 || w.only(bit).test != v {
		return 0
	}
	return bit
}

func (w *walker) pipeCall(call *ast.BuiltinCall) (arguments spread) {
	pipe, rest := call.Overload.Pipe, call.Args
	if pipe.Action == builtins.ReservedTransfer || pipe.Action == builtins.Commit {
		w.value(rest[0])
		if _, bit := w.reserveID(rest[1]); bit != 0 {
			w.useReservation(call, bit)
		}
		rest = rest[2:]
	}
	for _, e := range rest {
		// Writing a packet reads it.
		if packet, ok := unconverted(e).(*ast.AddrOf); ok && pipe.Access == types.WriteOnly {
			e = packet.X
		}
		arguments = max(arguments, w.value(e))
	}
	return arguments
}

func (w *walker) useReservation(call *ast.BuiltinCall, bit slots) {
	v, now := w.only(bit), &w.now
	switch {
	case now.spent&now.committed&bit != 0:
		w.warnOfUse(diag.WarnPipeUseAfterCommit, call, "'%s' is used after its commit", v.Name).Notef(v.committedAt, "the commit is here")
	case now.spent&bit != 0:
		w.warnOfUse(diag.WarnPipeUnchecked, call, "'%s' is used where is_valid_reserve_id has found it invalid", v.Name)
	case now.unchecked&bit != 0:
		v.noteMade(w.warnOfUse(diag.WarnPipeUnchecked, call, "'%s' is used without a test by is_valid_reserve_id", v.Name))
	}
	now.unchecked &^= bit
	now.spent &^= bit
	if v.made != nil && !v.isMixed && now.reached {
		w.checkFits(call, v)
	}
	if call.Overload.Pipe.Action == builtins.Commit && now.reached {
		now.held &^= bit
		now.committed |= bit
		now.spent |= bit
		v.committedAt, v.isSettled = call.At, true
	}
}

// checkFits compares the use of a reservation with the call that made it.
func (w *walker) checkFits(call *ast.BuiltinCall, v *variable) {
	made, used := named(v.made.Args[0]), named(call.Args[0])
	switch {
	case made != used && made != nil && used != nil:
		v.noteMade(w.warnOfUse(diag.WarnPipeMismatch, call, "'%s' is a reservation in pipe '%s', not in '%s'", v.Name, made.Name, used.Name))
	case call.Overload.Pipe.Action == builtins.Commit:
		if call.Overload.Collective != v.made.Overload.Collective {
			v.noteMade(w.warnOfUse(diag.WarnPipeMismatch, call, "%s cannot commit a reservation made by %s", call.Overload.Name, v.made.Overload.Name))
		}
	default:
		if index, ok := call.Args[2].(*ast.Const); ok && index.Bits >= packetsOf(v.made) {
			v.noteMade(w.reporter.Warnf(diag.WarnPipeIndex, index.At, "index %d is outside a reservation of size %d", index.Bits, packetsOf(v.made)))
		}
	}
}

func (w *walker) warnOfUse(kind diag.Warning, call *ast.BuiltinCall, format string, args ...any) *diag.Message {
	return w.reporter.Warnf(kind, call.At, format, args...).Span(call.At, ast.Last(call))
}

func (r *reservation) noteMade(m *diag.Message) { m.Notef(r.made.At, "the reservation is made here") }

// checkKept warns of a call that is a whole statement, if it makes a reservation.
func (w *walker) checkKept(call *ast.BuiltinCall) {
	if pipeAction(call, builtins.Reserve) != nil && w.now.reached {
		w.warnOfUse(diag.WarnPipeUncommitted, call, "the reservation is dropped, so it can never be committed")
	}
}

// checkCommitted warns of the reservations among set that are still held at a place where they are lost.
func (w *walker) checkCommitted(set slots, at diag.Pos) {
	for _, v := range w.each(set & w.now.held & w.reserveIDs) {
		if v.made != nil {
			v.noteMade(w.reporter.Warnf(diag.WarnPipeUncommitted, at, "'%s' can be left uncommitted here, which blocks the pipe", v.Name))
			v.isSettled = true
		}
	}
	w.now.held &^= set
}

// endReservations is checkCommitted for variables whose scope ends.
func (w *walker) endReservations(set slots, at diag.Pos) {
	w.checkCommitted(set, at)
	for _, v := range w.each(set & w.reserveIDs) {
		if v.made != nil && !v.isSettled {
			w.warnOfUse(diag.WarnPipeUncommitted, v.made, "'%s' is never committed, which blocks the pipe", v.Name)
		}
	}
}

// checkNextRound warns of a reservation from before a loop that each round commits.
func (w *walker) checkNextRound(l *ast.Loop, entry, repeated *state) {
	for _, v := range w.each(entry.held & repeated.committed & repeated.spent & w.reserveIDs &^ w.reserved) {
		w.reporter.Warnf(diag.WarnPipeUseAfterCommit, v.committedAt, "'%s' is committed in every round of a loop", v.Name).
			Notef(l.At, "it is reserved once, before this loop")
	}
}
