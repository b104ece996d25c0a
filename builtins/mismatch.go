package builtins

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/types"
)

// maxNotes keeps a message short where a function has many forms, as the image functions do.
const maxNotes = 6

func faultf(arg int, format string, args ...any) *Mismatch {
	return &Mismatch{Message: fmt.Sprintf(format, args...), Arg: arg}
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// explain says why no candidate won. viable are those that could take the arguments.
func (r *Resolver) explain(f *Function, args []Arg, viable []candidate) *Mismatch {
	switch {
	case len(viable) > 0:
		return r.ambiguous(f, args, viable)
	case !f.Available(r.target):
		return faultf(-1, "'%s' needs %s", f.Name, f.forms()[0].lack(r.target))
	}
	if c := choose(r.candidates(f, args, func(*candidate) bool { return true })); c != nil {
		lack := c.form.lack(r.target)
		if feature, missing := c.form.missingType(r.target, c.gentype); missing {
			lack = r.target.Explain(feature)
		}
		return faultf(-1, "'%s(%s)' needs %s", f.Name, listArgs(args), lack)
	}
	var fitting []*form
	var arities []int
	forms := relevant(f.forms(), args)
	for i := range forms {
		if forms[i].takes(len(args)) {
			fitting = append(fitting, &forms[i])
		}
		arities = append(arities, len(forms[i].params))
	}
	if len(fitting) > 0 {
		return r.wrongArgument(f, args, fitting)
	}
	m := wrongCount(f, len(args), arities, forms[0].variadic)
	for _, form := range forms {
		m.addNote(fmt.Sprintf(form.text, f.Name))
	}
	return m
}

// relevant leaves out the forms for other kinds of image than the one given, unless that leaves none.
func relevant(forms []form, args []Arg) []form {
	if len(args) == 0 || args[0].Type.Kind != types.Image {
		return forms
	}
	kept := slices.DeleteFunc(slices.Clone(forms), func(f form) bool {
		return len(f.params) == 0 || f.params[0].image != args[0].Type.Shape
	})
	if len(kept) == 0 {
		return forms
	}
	return kept
}

func wrongCount(f *Function, given int, arities []int, variadic bool) *Mismatch {
	slices.Sort(arities)
	arities = slices.Compact(arities)
	last := len(arities) - 1
	wanted := count(arities[last], "argument", "arguments")
	switch {
	case variadic:
		wanted = "at least " + count(arities[0], "argument", "arguments")
	case last > 0:
		wanted = strings.ReplaceAll(strings.Trim(fmt.Sprint(arities[:last]), "[]"), " ", ", ") + " or " + wanted
	}
	return faultf(-1, "'%s' takes %s, but %s given", f.Name, wanted, count(given, "is", "are"))
}

// wrongArgument blames the argument at which the forms that get furthest stop.
func (r *Resolver) wrongArgument(f *Function, args []Arg, fitting []*form) *Mismatch {
	at := -1
	var closest []*form
	var wanted []string
	for _, form := range fitting {
		for g := range form.gentypes(r.u) {
			n := r.fit(&candidate{form: form, gentype: g}, args)
			if n == len(form.params) || n < at {
				continue
			}
			if n > at {
				at, closest, wanted = n, nil, nil
			}
			closest = append(closest, form)
			wanted = append(wanted, form.params[n].describe(r.u, g))
		}
	}
	if at < 0 {
		return faultf(-1, "no form of '%s' takes (%s)", f.Name, listArgs(args))
	}
	m := faultf(at, "'%s' cannot take '%s' as argument %d", f.Name, args[at].Type.Unqualified(), at+1)
	slices.Sort(wanted)
	if wanted = slices.Compact(wanted); len(wanted) <= 2 {
		m.Message += "; it expects " + strings.Join(wanted, " or ")
	} else if at > 0 {
		m.Message += fmt.Sprintf(" after (%s)", listArgs(args[:at]))
	}
	for _, form := range closest {
		m.addNote(fmt.Sprintf(form.text, f.Name))
	}
	return m
}

// describe names what the shape takes.
func (s *shape) describe(u *types.Universe, g *types.Type) string {
	t := s.element(u, g)
	switch {
	case s.kind == types.Image && has(uint32(s.access), types.ReadOnly):
		return "'" + u.Image(s.image, types.ReadOnly).String() + "'"
	case s.kind == types.Image:
		return "'" + u.Image(s.image, types.WriteOnly).String() + "'"
	case s.kind == types.Block:
		return "a block"
	case t == nil:
		return "an integer"
	case s.spaces == 0:
		return "'" + t.String() + "'"
	}
	var spaces []string
	for space := types.Private; space < types.Generic; space++ {
		if s.space(Arg{Type: u.PointerIn(t, space)}) != types.NoSpace {
			spaces = append(spaces, space.String())
		}
	}
	return fmt.Sprintf("'%s %s *'", strings.Join(spaces, "|"), t)
}

func (r *Resolver) ambiguous(f *Function, args []Arg, viable []candidate) *Mismatch {
	m := faultf(-1, "the call '%s(%s)' is ambiguous; cast the arguments to choose a form", f.Name, listArgs(args))
	for i := range viable {
		c := &viable[i]
		if slices.ContainsFunc(viable, func(other candidate) bool { return other.beats(c) }) {
			continue
		}
		params := make([]Arg, len(c.form.params))
		for i := range params {
			params[i].Type = c.form.params[i].instance(r.u, c.gentype, args[i])
		}
		m.addNote(fmt.Sprintf("%s %s(%s)", c.form.result.element(r.u, c.gentype), f.Name, listArgs(params)))
	}
	return m
}

func (m *Mismatch) addNote(form string) {
	if note := "one form is " + form; len(m.Notes) < maxNotes && !slices.Contains(m.Notes, note) {
		m.Notes = append(m.Notes, note)
	}
}

func listArgs(args []Arg) string {
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = arg.Type.Unqualified().String()
	}
	return strings.Join(names, ", ")
}
