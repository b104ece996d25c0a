package flow

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// A variable counts as set once any part of it is assigned or has its address taken.

// declareUnset follows a variable that has no initialiser. bit is its slot, if it has one already.
func (w *walker) declareUnset(v *ast.Var, bit slots) {
	t := v.Type
	isEmpty := t.IsRecord() && t.Size() == 0
	if !w.watchesUnset || !v.Used || !w.now.reached || t.Space != types.Private || t.Kind == types.Array || isEmpty {
		return
	}
	if bit == 0 {
		bit = w.follow(v)
	}
	w.now.unset |= bit
}

func (w *walker) set(bit slots) {
	if bit == 0 {
		return
	}
	w.now.markSet(bit)
	w.written |= bit
	// Outside any branch, it is set for good.
	if w.only(bit).depth == w.depth {
		w.release(bit &^ w.reserveIDs)
	}
}

// noteSkipped marks the variables that only one arm of an if statement sets.
func (w *walker) noteSkipped(cond ast.Expr, then, otherwise *state) {
	if !then.reached || !otherwise.reached {
		return
	}
	for bit, v := range w.each(then.unset ^ otherwise.unset) {
		v.skippedBy, v.skippedWhen = cond, then.unset&bit != 0
		then.unsetSometimes |= bit
	}
}

// checkSet warns if a variable that is read may be unset.
func (w *walker) checkSet(bit slots, at diag.Pos) {
	if bit&(w.now.unset|w.now.unsetSometimes)&^w.suspects == 0 {
		return
	}
	v := w.only(bit)
	loops := w.loops - v.loops
	isInFirstRound := loops == 1 && w.depth == v.depth+1 && w.jumps == v.jumps
	switch {
	case bit&w.now.unset == 0 && loops > 0:
		// An earlier round may have set it.
	case bit&w.now.unset == 0:
		w.reportUnset(bit, at, "'%s' may be read before it is set").
			Notef(v.skippedBy.Pos(), "it is not set when this condition is %t", v.skippedWhen).Notef(v.At, "it is declared here")
	case loops == 0 || isInFirstRound:
		w.reportNeverSet(bit, at)
	default:
		w.suspects |= bit
		v.suspect = at
	}
}

// reportSuspects warns, at the end of a loop, of the suspects that neither it nor a loop around it can have set.
func (w *walker) reportSuspects() {
	w.suspects &^= w.written
	for bit, v := range w.each(w.suspects) {
		if v.loops == w.loops {
			w.reportNeverSet(bit, v.suspect)
		}
	}
}

func (w *walker) reportNeverSet(bit slots, at diag.Pos) {
	w.reportUnset(bit, at, "'%s' is read before it is set").Notef(w.only(bit).At, "it is declared here")
}

// reportUnset warns of a variable, for the first and last time.
func (w *walker) reportUnset(bit slots, at diag.Pos, format string) *diag.Message {
	w.release(bit)
	return w.reporter.Warnf(diag.WarnUninitialized, at, format, w.only(bit).Name).Span(at, at)
}
