package flow

import (
	"iter"
	"math/bits"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
)

// MaxFollowed bounds the variables that are followed at one time: those in scope that
// hold a reservation or may still be unset. There are no warnings about further ones.
const MaxFollowed = 64

// slots is a set of followed variables.
type slots uint64

// state is what is known at one place in a function. The zero value is a place that no path reaches.
type state struct {
	reached bool
	// unset variables are so on every path. Those in unsetSometimes are so after a branch that is sure to lead here.
	unset, unsetSometimes slots
	// On some path, held reservations await their commit, and committed ones have had it.
	held, committed slots
	// On every path, unchecked reservations have not been tested, and spent ones are committed or invalid.
	unchecked, spent slots
}

// join adds the paths of other.
func (s *state) join(other *state) {
	switch {
	case !other.reached:
	case !s.reached:
		*s = *other
	default:
		s.unset &= other.unset
		s.unsetSometimes |= other.unsetSometimes
		s.held |= other.held
		s.committed |= other.committed
		s.unchecked &= other.unchecked
		s.spent &= other.spent
	}
}

func (s *state) markSet(set slots) {
	s.unset &^= set
	s.unsetSometimes &^= set
}

func (s *state) forgetReservations(set slots) {
	s.held &^= set
	s.committed &^= set
	s.unchecked &^= set
	s.spent &^= set
}

// local is what is kept for every variable of the function.
type local struct {
	// slot is one more than the variable's slot, or 0.
	slot uint8
	// tests is the same for the reservation whose validity the variable holds.
	tests  uint8
	spread spread
}

// variable is one that has a slot.
type variable struct {
	*ast.Var
	// These are the walker's counts at the declaration.
	depth, loops, jumps int
	// skippedBy is a condition that leaves the variable unset, when its value is skippedWhen.
	skippedBy   ast.Expr
	skippedWhen bool
	// suspect is the read that put the variable among the suspects.
	suspect diag.Pos
	reservation
}

// follow gives v a slot, if one is free.
func (w *walker) follow(v *ast.Var) slots {
	slot := bits.TrailingZeros64(^uint64(w.open))
	if slot == MaxFollowed {
		return 0
	}
	if slot == len(w.variables) {
		w.variables = append(w.variables, variable{})
	}
	w.variables[slot] = variable{Var: v, depth: w.depth, loops: w.loops, jumps: w.jumps}
	w.locals[v.Index].slot = uint8(slot + 1)
	bit := slots(1) << slot
	w.open |= bit
	w.scope |= bit
	w.now.markSet(bit)
	w.now.forgetReservations(bit)
	return bit
}

// release frees slots for other variables.
func (w *walker) release(set slots) {
	for _, v := range w.each(set) {
		w.locals[v.Index].slot = 0
	}
	w.open &^= set
	w.scope &^= set
	w.reserveIDs &^= set
	w.suspects &^= set
}

// slotOf gives the set of v alone, which is empty if v is not followed.
func (w *walker) slotOf(v *ast.Var) slots {
	if v == nil || v.IsStatic() {
		return 0
	}
	return slots(1) << (w.locals[v.Index].slot - 1) // with no slot, the count is 255
}

// only gives the variable in a set of one.
func (w *walker) only(bit slots) *variable { return &w.variables[bits.TrailingZeros64(uint64(bit))] }

// each yields the variables of a set that still have their slots.
func (w *walker) each(set slots) iter.Seq2[slots, *variable] {
	return func(yield func(slots, *variable) bool) {
		for rest := set & w.open; rest != 0 && yield(rest&-rest, w.only(rest&-rest)); rest &= rest - 1 {
		}
	}
}
