package ast

// Entrances finds the statements that hold a label or a case, so that a jump from outside could land in them.
// It remembers them, so asking of each statement in a nest costs no more than asking of the outermost.
// Its zero value is ready to use.
type Entrances struct{ found map[Node]bool }

// In reports whether n is such a statement.
func (e *Entrances) In(n Node) (found bool) {
	switch n.(type) {
	case *Label, *Case:
		return true
	case nil, Expr: // no jump may enter a statement expression
		return false
	}
	if e.found[n] {
		return true
	}
	EditChildren(n, func(child Node) Node {
		found = found || e.In(child)
		return child
	})
	if found {
		if e.found == nil {
			e.found = map[Node]bool{}
		}
		e.found[n] = true
	}
	return found
}
