package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/cmd/oclrun/internal/table"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/preprocess"
)

// A leaf is one scalar of an element.
type leaf struct {
	// path is as in "position.x", and empty if the element is the scalar.
	path   string
	offset int
	typ    *descriptor.Type
}

// appendLeaves lists the scalars within a part, in the order in which they are printed.
func appendLeaves(leaves []leaf, whole leaf) []leaf {
	t := whole.typ
	if !isAggregate(t) {
		return append(leaves, whole)
	}
	i := 0
	for offset, part := range parts(t) {
		name := strconv.Itoa(i)
		if i < len(t.Fields) {
			name = t.Fields[i].Name
		} else if t.Lanes > 0 && t.Lanes <= 4 {
			name = "xyzw"[i : i+1]
		}
		leaves = appendLeaves(leaves, leaf{strings.Trim(whole.path+"."+name, "."), whole.offset + offset, part})
		i++
	}
	return leaves
}

// addText reads one number for each scalar, so it reads back what is printed.
func (a *array) addText(name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	text, err := preprocess.Decode(string(data))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	leaves := appendLeaves(nil, leaf{typ: a.element})
	if len(leaves) == 0 {
		return fmt.Errorf("%s holds no value", a.element)
	}
	var element []byte
	want := table.Element{Name: a.element.String(), Put: func(scalar int, number string) (err error) {
		if scalar == 0 {
			if element, err = a.grow(1); err != nil {
				return err
			}
		}
		return putNumber(element[leaves[scalar].offset:], leaves[scalar].typ, number)
	}}
	for _, l := range leaves {
		want.Scalars, want.Fractions = append(want.Scalars, l.path), want.Fractions || l.typ.Kind.IsFloat()
	}
	headings, err := table.Read(text, want)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if headings > 0 {
		fmt.Fprintf(a.notes, "oclrun: note: %s: the numbers start after the heading on line %d\n", name, headings)
	}
	return nil
}
