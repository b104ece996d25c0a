package sema

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/types"
)

// MaxCaseRange bounds the values that all of a file's `case low ... high` stand for.
const MaxCaseRange = 1 << 20

// region is a statement expression, which jumps may leave but not enter. nil is a function's body.
type region struct{ outer *region }

// jumpTargets are the statements around the current one that break, continue and case can refer to.
type jumpTargets struct {
	loops    int
	switches []openSwitch
}

type openSwitch struct {
	*ast.Switch
	region *region
}

type label struct {
	*ast.Label
	region        *region
	defined, used bool
}

// jump is a goto, which is checked at the end of its function.
type jump struct {
	at     diag.Pos
	to     *label
	region *region
}

func (c *Checker) label(name Name) *label {
	f := c.fn
	if f.labels == nil {
		f.labels = map[lexer.Sym]*label{}
	}
	l := f.labels[name.Sym]
	if l == nil {
		l = &label{Label: &ast.Label{Name: c.text(name), Index: f.NumLabels}}
		f.labels[name.Sym] = l
		f.NumLabels++
	}
	return l
}

// Label checks the definition of a label.
func (c *Checker) Label(name Name) ast.Node {
	l := c.label(name)
	if l.defined {
		c.errorf(name.At, "redefinition of the label '%s'", l.Name).Notef(l.At, "the earlier definition is here")
	}
	l.At, l.region, l.defined = name.At, c.region, true
	return l.Label
}

// Goto checks a goto statement.
func (c *Checker) Goto(at diag.Pos, name Name) ast.Node {
	l := c.label(name)
	l.used = true
	c.fn.gotos = append(c.fn.gotos, jump{name.At, l, c.region})
	return &ast.Goto{Located: ast.Located{At: at}, Label: l.Label}
}

func (c *Checker) resolveLabels() {
	for _, j := range c.fn.gotos {
		r := j.region
		for r != j.to.region && r != nil {
			r = r.outer
		}
		if !j.to.defined {
			c.errorf(j.at, "use of undeclared label '%s'", j.to.Name).Span(j.at, j.at)
		} else if r != j.to.region {
			c.errorf(j.at, "cannot jump into a statement expression").Notef(j.to.At, "the label is here")
		}
	}
	var unused []*label
	for _, l := range c.fn.labels {
		if !l.used {
			unused = append(unused, l)
		}
	}
	slices.SortFunc(unused, func(a, b *label) int { return cmp.Compare(a.Index, b.Index) })
	for _, l := range unused {
		c.warnf(diag.WarnUnusedLabel, l.At, "unused label '%s'", l.Name)
	}
}

// BeginSwitch starts the body of a switch on tag.
func (c *Checker) BeginSwitch(at diag.Pos, tag ast.Expr) {
	tag, t := c.value(tag)
	if t.IsInteger() {
		tag = c.convert(tag, promoted(t))
	} else {
		tag = c.reject(tag, "a switch needs an integer, not '%s'", t.Unqualified())
	}
	c.fn.switches = append(c.fn.switches, openSwitch{&ast.Switch{Located: ast.Located{At: at}, Tag: tag}, c.region})
}

// Case appends to stmts the labels of `case low:` or, if high is not nil, `case low ... high:`. With no low it is `default:`.
func (c *Checker) Case(stmts []ast.Node, at diag.Pos, low, high ast.Expr) []ast.Node {
	n := len(c.fn.switches)
	if n == 0 || c.fn.switches[n-1].region != c.region {
		c.errorf(at, "this label is not in a switch")
		return stmts
	}
	s := c.fn.switches[n-1]
	first, count := uint64(0), uint64(1)
	if low != nil {
		first, count = c.caseValues(s.Tag.Type(), low, high)
	}
	for i := range count {
		mark := &ast.Case{Located: ast.Located{At: at}, IsDefault: low == nil, Index: len(s.Cases), Value: first + i}
		s.Cases, stmts = append(s.Cases, mark), append(stmts, mark)
	}
	return stmts
}

func (c *Checker) caseValues(t *types.Type, low, high ast.Expr) (first, count uint64) {
	from := c.integerConstant(low, "a case's value")
	to := from
	if high != nil {
		to = c.integerConstant(high, "a case's value")
	}
	if from == nil || to == nil || t.Kind == types.Invalid {
		return 0, 0
	}
	c.warnOfLostValue(from, t)
	c.foldConvert(from, t)
	c.foldConvert(to, t)
	switch {
	case compare(ast.Greater, from, to):
		return 0, 0
	case to.Bits-from.Bits >= MaxCaseRange-c.rangeValues:
		c.reject(high, "case ranges have more values than the limit of %d", MaxCaseRange)
		return 0, 0
	}
	c.rangeValues += to.Bits - from.Bits
	return from.Bits, to.Bits - from.Bits + 1
}

// EndSwitch gives the switch with the given body.
func (c *Checker) EndSwitch(body ast.Node) ast.Node {
	n := len(c.fn.switches) - 1
	s := c.fn.switches[n].Switch
	c.fn.switches, s.Body = c.fn.switches[:n], body
	order := func(a, b *ast.Case) int {
		return cmp.Or(cmp.Compare(oneIf(a.IsDefault), oneIf(b.IsDefault)), cmp.Compare(a.Value, b.Value))
	}
	cases := s.Cases
	if !slices.IsSortedFunc(cases, order) {
		cases = slices.Clone(cases)
		slices.SortStableFunc(cases, order)
	}
	for i := 1; i < len(cases); i++ {
		if order(cases[i-1], cases[i]) == 0 {
			c.errorf(cases[i].At, "the switch already has this label").Notef(cases[i-1].At, "the earlier one is here")
		}
	}
	return s
}
