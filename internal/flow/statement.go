package flow

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
)

// target is a loop or a switch that the walk is in.
type target struct {
	// entry is the state at a switch's tag. broken and continued join the states at those jumps.
	entry, broken, continued state
	// outside has the slots of the variables declared outside it.
	outside slots
	// skipped is the widest split of the jumps to it.
	skipped split
}

func (w *walker) statement(n ast.Node) {
	switch n := n.(type) {
	case nil:
	case *ast.Assign:
		w.effects(n)
	case *ast.Block:
		w.block(n, nil)
	case *ast.Decl:
		w.declare(n.Var)
	case *ast.If:
		w.ifChain(n)
	case *ast.Loop:
		w.loopStatement(n)
	case *ast.Switch:
		w.switchStatement(n)
	case *ast.Case:
		w.now.join(&w.targets[w.choice].entry)
		w.now.unsetSometimes = 0
	case *ast.Label:
		w.now.join(w.jumpsTo(n))
		// A later goto may bring any variable here set, and any reservation renewed.
		w.now = state{reached: true, held: w.now.held & w.open}
		w.suspects = 0
	case *ast.Goto:
		w.jumpsTo(n.Label).join(&w.now)
		w.leave()
	case *ast.Break:
		w.jump(n.At, &w.targets[w.breaks], &w.targets[w.breaks].broken)
	case *ast.Continue:
		w.jump(n.At, &w.targets[w.loop], &w.targets[w.loop].continued)
	case *ast.Return:
		w.effects(n.Value)
		w.checkCommitted(w.open, n.At)
		if w.now.reached {
			w.returned.widen(w.control)
		}
		w.leave()
	case *ast.Assembly:
		for _, operand := range n.Operands {
			if operand.IsOutput() {
				w.address(operand.X) // It may or may not be read too.
			} else {
				w.effects(operand.X)
			}
		}
	case *ast.BuiltinCall:
		w.checkKept(n)
		w.value(n)
	case ast.Expr:
		w.effects(n)
	}
}

// block walks a scope, and then the value of the statement expression that it is the body of, if any.
func (w *walker) block(b *ast.Block, value ast.Expr) spread {
	outer := w.scope
	w.scope = 0
	for _, statement := range b.Stmts {
		w.statement(statement)
	}
	result := w.value(value)
	if w.scope != 0 {
		w.endReservations(w.scope, b.End)
		w.release(w.scope)
	}
	w.scope = outer & w.open
	return result
}

func (w *walker) declare(v *ast.Var) {
	if v.IsStatic() {
		return
	}
	bit := w.followReserveID(v)
	if v.Init == nil {
		w.declareUnset(v, bit)
	} else if w.isWatching() && !w.keepsTest(v) {
		w.store(v, v.Init)
	}
}

func (w *walker) jumpsTo(l *ast.Label) *state {
	if w.gotos == nil {
		w.gotos = make([]state, w.NumLabels)
	}
	return &w.gotos[l.Index]
}

func (w *walker) jump(at diag.Pos, t *target, to *state) {
	w.checkCommitted(w.open&^t.outside, at)
	if w.now.reached {
		t.skipped.widen(w.control)
		w.skipped.widen(w.control)
	}
	w.now.forgetReservations(^t.outside)
	to.join(&w.now)
	w.leave()
}

func (w *walker) leave() {
	w.now = state{}
	w.jumps++
}

// fork is what a branch or a loop puts back when it ends.
type fork struct {
	unsetSometimes, written, reserved slots
	jumps                             int
	control                           split
}

func (w *walker) fork() fork {
	f := fork{w.now.unsetSometimes, w.written, w.reserved, w.jumps, w.control}
	w.written, w.reserved = 0, 0
	w.depth++
	return f
}

func (w *walker) merge(f *fork) {
	// A jump, or an assignment, may depend on the very condition that left a variable unset.
	if w.jumps == f.jumps && w.now.reached {
		w.now.unsetSometimes |= f.unsetSometimes &^ w.written
	}
	w.written |= f.written
	w.reserved |= f.reserved
	w.control = f.control
	w.depth--
}

// ifChain walks an if statement with its else-if arms.
func (w *walker) ifChain(first *ast.If) {
	f := w.fork()
	var taken state
	last := first
	for {
		otherwise := w.branch(last.Cond)
		w.statement(last.Then)
		taken.join(&w.now)
		w.now = otherwise
		next, ok := last.Else.(*ast.If)
		if !ok {
			break
		}
		last = next
	}
	w.statement(last.Else)
	// In a chain, the author may know that one of the conditions holds.
	if last == first {
		w.noteSkipped(first.Cond, &taken, &w.now)
	}
	w.now.join(&taken)
	// The commit of a reservation made under a condition may rightly be under the same one.
	w.now.held &^= w.reserved
	w.merge(&f)
}

func (w *walker) pushTarget() int {
	w.targets = append(w.targets, target{entry: w.now, outside: w.open})
	return len(w.targets) - 1
}

// popTarget adds the paths that break out of the innermost target.
func (w *walker) popTarget(skippedBefore split) {
	last := len(w.targets) - 1
	w.now.join(&w.targets[last].broken)
	w.now.unsetSometimes = 0
	w.targets = w.targets[:last]
	if w.skipped = skippedBefore; w.loops > 0 {
		w.skipped.widen(w.targets[w.loop].skipped)
	}
}

func (w *walker) loopStatement(l *ast.Loop) {
	if declarations, ok := l.Init.(*ast.Block); ok {
		for _, declaration := range declarations.Stmts {
			w.statement(declaration) // their scope is taken to be the enclosing one
		}
	} else {
		w.statement(l.Init)
	}
	f, skipped, breaks, loop := w.fork(), w.skipped, w.breaks, w.loop
	here := w.pushTarget()
	w.breaks, w.loop = here, here
	w.loops++

	var done state
	if !l.TestLast {
		done = w.branch(l.Cond)
	}
	w.statement(l.Body)
	w.now.join(&w.targets[here].continued)
	w.effects(l.Post)
	onlyTests := w.onlyTests
	w.onlyTests = !l.TestLast
	doneLater := w.branch(l.Cond)
	w.onlyTests = onlyTests
	repeated := w.now

	w.now = done
	w.now.join(&doneLater)
	w.loops--
	w.breaks, w.loop = breaks, loop
	w.checkNextRound(l, &w.targets[here].entry, &repeated)
	w.popTarget(skipped)
	w.now.markSet(w.written)
	w.now.held &^= repeated.committed &^ w.reserved // the last round may be the one that commits
	w.reportSuspects()
	w.merge(&f)
}

func (w *walker) switchStatement(s *ast.Switch) {
	tag := split{w.value(s.Tag), s.Tag}
	f, skipped, breaks, choice := w.fork(), w.skipped, w.breaks, w.choice
	w.control.widen(tag)
	here := w.pushTarget()
	w.breaks, w.choice = here, here
	w.now = state{}
	w.statement(s.Body)
	if !isExhaustive(s) {
		w.now.join(&w.targets[here].entry)
	}
	w.breaks, w.choice = breaks, choice
	w.popTarget(skipped)
	w.now.held &^= w.reserved
	w.merge(&f)
}

// isExhaustive reports whether a switch has a default, a case for its constant tag, or one for each value of its enumeration.
func isExhaustive(s *ast.Switch) bool {
	constant, _ := s.Tag.(*ast.Const)
	if slices.ContainsFunc(s.Cases, func(c *ast.Case) bool { return c.IsDefault || constant != nil && c.Value == constant.Bits }) {
		return true
	}
	tag := s.Tag
	if promoted, ok := tag.(*ast.Convert); ok && tag.Type().Enum == nil {
		tag = promoted.X
	}
	enum := tag.Type().Enum
	// Counting is enough, short of cases that are no value of the enumeration.
	return enum != nil && len(s.Cases) >= len(enum.Values)
}
