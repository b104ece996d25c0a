package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A heading is a row above the numbers: a title, the columns' names or their units.
type heading struct {
	line  int
	cells []string
}

// readHeadings settles the width and the order of the columns, given the first row of numbers.
func (r *reader) readHeadings(headings []heading, first []string) error {
	r.width, r.widthLine = len(first), r.line()
	if n := len(headings); n > 0 && slices.Equal(headings[n-1].cells, []string{""}) {
		return fmt.Errorf("line %d, column 1: %w", headings[n-1].line, errEmpty)
	}
	for _, h := range headings {
		if columns, err := r.match(h); err != nil || columns != nil {
			r.columns, r.width, r.widthLine, r.hasHeader = columns, len(h.cells), h.line, true
			return err
		}
	}
	if len(headings) == 0 || r.separator == ' ' {
		return nil
	}
	header := headings[len(headings)-1]
	if i := slices.IndexFunc(headings, func(h heading) bool { return len(h.cells) == len(first) }); i >= 0 {
		header = headings[i]
	} else if len(header.cells) == 1 {
		return nil // a title
	}
	r.width, r.widthLine, r.hasHeader = len(header.cells), header.line, true
	namesFirst := func(h heading) bool { return len(h.cells) == r.width && h.cells[0] != "" }
	if first[0] != "" && !slices.ContainsFunc(headings, namesFirst) {
		return fmt.Errorf("line %d: the first column has no name, so it may number the rows; name it or remove it", header.line)
	}
	if r.width%len(r.Scalars) != 0 {
		return fmt.Errorf("line %d: there are %d columns, but %s has %d numbers; name the columns %s to choose among them",
			header.line, r.width, r.Name, len(r.Scalars), strings.Join(r.Scalars, ", "))
	}
	return nil
}

// match returns the column of each scalar, if the heading names them all. One that names only some must have those
// in their places.
func (r *reader) match(h heading) (columns []int, err error) {
	if len(r.Scalars) == 1 {
		return nil, nil
	}
	names := make([]string, len(h.cells))
	for i, cell := range h.cells {
		names[i] = simplified(cell)
	}
	missing, misplaced := -1, -1
	for i, scalar := range r.Scalars {
		column := slices.Index(names, simplified(scalar))
		if last := scalar[strings.LastIndexByte(scalar, '.')+1:]; column < 0 && r.endsOneScalar(last) {
			column = slices.Index(names, simplified(last))
		}
		switch {
		case column < 0:
			missing = i
		case slices.Contains(names[column+1:], names[column]):
			return nil, fmt.Errorf("line %d: two columns are called %q", h.line, h.cells[column])
		case column != i:
			misplaced = i
		}
		columns = append(columns, column)
	}
	switch {
	case missing < 0:
		return columns, nil
	case misplaced >= 0 && len(h.cells) >= r.width && r.separator != ' ':
		return nil, fmt.Errorf("line %d: no column is called %s, and the columns are not in the order of %s, since %s is column %d",
			h.line, r.Scalars[missing], r.Name, r.Scalars[misplaced], columns[misplaced]+1)
	}
	return nil, nil
}

// endsOneScalar reports whether a short name, such as x for position.x, can mean only one scalar.
func (r *reader) endsOneScalar(name string) bool {
	count := 0
	for _, scalar := range r.Scalars {
		if scalar == name || strings.HasSuffix(scalar, "."+name) {
			count++
		}
	}
	return count == 1
}

// simplified makes "Position X (m)" and "position.x" equal.
func simplified(name string) string {
	name, _, _ = strings.Cut(name, "(")
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, name)
}
