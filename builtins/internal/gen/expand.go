package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// function gathers the forms of one name.
type function struct {
	name, family, collective, shared, lowering string
	instructions                               []string
	// forms are Go expressions.
	forms []string
}

// context is what the clauses around a declaration say.
type context struct {
	family, collective, shared, since string
	explicit                          int
	needs                             [][]string
	over                              over
	// replacements are pairs of a variable and its value.
	replacements []string
}

func (c *context) substitute(word string) string {
	return strings.NewReplacer(c.replacements...).Replace(word)
}

type expander struct {
	sets      map[string][]string
	functions map[string]*function
	errs      []error
}

// expand unrolls the clauses, and gives the functions in order of name.
func expand(items []*item) ([]*function, error) {
	e := &expander{sets: map[string][]string{}, functions: map[string]*function{}}
	for _, it := range items {
		if it.Set != nil {
			e.sets[it.Set.Name] = it.Set.Words
		}
	}
	for _, it := range items {
		e.item(context{}, it)
	}
	var functions []*function
	for _, f := range e.functions {
		if f.lowering == "" {
			e.errs = append(e.errs, fmt.Errorf("no form of %s gives its lowering", f.name))
		}
		functions = append(functions, f)
	}
	slices.SortFunc(functions, func(a, b *function) int { return strings.Compare(a.name, b.name) })
	return functions, errors.Join(e.errs...)
}

// words replaces variables, and the names of sets by their members.
func (e *expander) words(c *context, list []string) (words []string) {
	for _, word := range list {
		word = c.substitute(word)
		if members, isSet := e.sets[word]; isSet {
			words = append(words, e.words(c, members)...)
		} else {
			words = append(words, word)
		}
	}
	return words
}

func (e *expander) item(c context, it *item) {
	for _, inner := range it.Block {
		e.item(c, inner)
	}
	if it.Clause != nil {
		e.clause(c, it.Clause)
	}
	if d := it.Declaration; d != nil {
		if err := e.declare(c, d); err != nil {
			e.errs = append(e.errs, fmt.Errorf("%s: %w", d.Pos, err))
		}
	}
}

func (e *expander) clause(c context, cl *clause) {
	c.family, c.since = cmp.Or(cl.Family, c.family), cmp.Or(cl.Since, c.since)
	c.collective, c.shared = cmp.Or(cl.Collective, c.collective), cmp.Or(cl.Shared, c.shared)
	c.explicit = cmp.Or(cl.Explicit, c.explicit)
	if cl.Requires != nil {
		c.needs = append(slices.Clip(c.needs), cl.Requires)
	}
	if cl.Over != nil {
		c.over = over{e.words(&c, cl.Over.Lanes), e.words(&c, cl.Over.Widths)}
	}
	if cl.For == nil {
		e.item(c, cl.Body)
		return
	}
	variables := strings.Split(cl.For.Variables, ":")
	for _, tuple := range e.words(&c, cl.For.Values) {
		values := strings.Split(strings.ReplaceAll(tuple, `"`, ""), ":")
		if len(values) != len(variables) {
			e.errs = append(e.errs, fmt.Errorf("%s does not fit the variables %s", tuple, cl.For.Variables))
			continue
		}
		inner := c
		for i, variable := range variables {
			inner.replacements = append([]string{"$" + variable, values[i]}, inner.replacements...)
		}
		e.item(inner, cl.Body)
	}
}

// declare adds a declaration, and the _explicit twins of an atomic one.
func (e *expander) declare(c context, d *declaration) error {
	if c.explicit == 0 {
		return e.add(&c, d)
	}
	twin := *d
	twin.Name += "_explicit"
	for _, name := range [...][]string{1: {"order"}, 2: {"success", "failure"}}[c.explicit] {
		twin.Params = append(slices.Clip(twin.Params), param{typeName{Base: "memory_order"}, name})
	}
	scoped := twin
	scoped.Params = append(slices.Clip(twin.Params), param{typeName{Base: "memory_scope"}, "scope"})

	// What a form leaves out defaults to the device's scope and to sequential consistency.
	device, sequential := c, c
	device.needs = append(slices.Clip(c.needs), []string{"AtomicScopeDevice"})
	sequential.needs = append(slices.Clip(device.needs), []string{"AtomicOrderSeqCst"})
	return errors.Join(e.add(&sequential, d), e.add(&device, &twin), e.add(&c, &scoped))
}

func (e *expander) add(c *context, d *declaration) error {
	name := c.substitute(d.Name)
	f := e.functions[name]
	if f == nil {
		f = &function{name: name}
		e.functions[name] = f
	}
	if d.Lowering != "" {
		instructions := e.words(c, d.Instructions)
		if f.lowering != "" && (f.lowering != d.Lowering || !slices.Equal(f.instructions, instructions)) {
			return fmt.Errorf("%s already has another lowering", name)
		}
		f.family, f.collective, f.shared, f.lowering, f.instructions = c.family, c.collective, c.shared, d.Lowering, instructions
	}
	form, err := formLiteral(c, d)
	f.forms = append(f.forms, form)
	return err
}
