package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// An Element is what a run of the file's numbers makes up.
type Element struct {
	// Name is its type's.
	Name string
	// Scalars names its numbers in order, as in "position.x". There is at least one.
	Scalars []string
	// Fractions says that a number may have one.
	Fractions bool
	// Put takes each number of each element in turn, with its index in Scalars. The number is as strconv reads it,
	// or else is the cell as it stands.
	Put func(scalar int, number string) error
}

type reader struct {
	*rows
	Element
	// mark comes before a fraction. It is 0 if the file does not show which it is.
	mark byte

	// width is the number of cells in a row, as line widthLine has it.
	width, widthLine int
	hasHeader        bool
	// wrapped says that the rows are one list, whose lines end in a comma.
	wrapped bool
	// columns gives each scalar's column, if the header names them.
	columns []int
	// scalar is the index of the next number in its element.
	scalar int
}

// Read passes a text's numbers to e.Put, and returns how many lines of headings came before them.
func Read(text string, e Element) (headingLines int, err error) {
	r := reader{rows: newRows(text), Element: e}
	if r.mark = r.decimalMark(); r.mark == ',' && r.separator != ',' && !strings.Contains(r.text, ".") {
		// Respelling the whole text is much quicker than respelling each cell.
		r.text, r.mark = strings.ReplaceAll(r.text, ",", "."), '.'
		r.rewind()
	}
	var headings []heading
	row, trailing, err := r.next()
	for ; err == nil && !slices.ContainsFunc(row, isData); row, trailing, err = r.next() {
		headingLines = r.line()
		headings = append(headings, heading{headingLines, slices.Clone(row)})
	}
	if errors.Is(err, io.EOF) {
		return 0, errors.New("it holds no numbers")
	} else if err != nil {
		return 0, err
	}
	if err := r.readHeadings(headings, row); err != nil {
		return 0, err
	}
	r.wrapped = r.separator == ',' && trailing == 1 && !r.hasHeader
	return headingLines, r.readRows(row, trailing)
}

func (r *reader) readRows(row []string, trailing int) (err error) {
	first, firstLine := strings.Join(row, ","), r.line()
	// Commas that could all be inside numbers leave the file open to two readings.
	doubtful := r.separator == ',' && !r.spaced && !r.hasHeader && len(row) > 1 && len(r.Scalars) != len(row)
	last := firstLine
	for ; err == nil; row, trailing, err = r.next() {
		last = r.line()
		doubtful = doubtful && r.couldBeOneNumber(row)
		if err := r.checkWidth(row, trailing); err != nil {
			return err
		}
		if err := r.put(row); err != nil {
			return err
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case doubtful:
		return fmt.Errorf("line %d: %q could be one number, with a decimal comma or thousands, or several; "+
			"write one with a point or with no mark, or put a space after each comma",
			firstLine, first)
	case r.scalar != 0:
		return fmt.Errorf("line %d: the file ends after %d of the %d numbers of %s", last, r.scalar, len(r.Scalars), r.Name)
	}
	return nil
}

func (r *reader) couldBeOneNumber(row []string) bool {
	if r.Fractions && len(row) == 2 && isDigits(strings.TrimLeft(row[0], "+-")) && isDigits(row[1]) {
		return true
	}
	// Nothing suggests thousands in a file that starts as 100,200,300.
	return isThousands(row) && (len(row[0]) < 3 || r.line() != r.widthLine)
}

// checkWidth refuses a row that would move the later numbers out of their columns.
func (r *reader) checkWidth(row []string, trailing int) error {
	cells, n := len(row), len(r.Scalars)
	isList := r.separator == ' ' && !r.hasHeader || r.wrapped && (trailing == 1 || trailing == 0 && cells < r.width)
	endsEmpty := r.separator != ' ' && cells < r.width && cells+trailing >= r.width
	switch {
	case cells == r.width, isList && (r.width%n != 0 || cells%n == 0):
		return nil
	case endsEmpty && r.columns != nil:
		return nil // put reports an empty cell, if it is one that is used
	case endsEmpty:
		return r.errorAt(cells, errEmpty)
	case cells == 1 && !isData(row[0]):
		return fmt.Errorf("line %d: %q is not a row of numbers", r.line(), row[0])
	}
	err := fmt.Errorf("line %d has %d values, but line %d has %d", r.line(), cells, r.widthLine, r.width)
	if r.separator == ',' {
		err = fmt.Errorf("%w; a number with a decimal comma or thousands needs quotes, or semicolons between the columns", err)
	}
	return err
}

func (r *reader) put(row []string) error {
	count := len(row)
	if r.columns != nil {
		count = len(r.columns)
	}
	for column := range count {
		if r.columns != nil {
			column = r.columns[column]
		}
		cell := ""
		if column < len(row) {
			cell = row[column]
		}
		number, err := r.plain(cell)
		if err == nil {
			err = r.Put(r.scalar, number)
		}
		if err != nil {
			return r.errorAt(column, r.explain(err, cell))
		}
		if r.scalar++; r.scalar == len(r.Scalars) {
			r.scalar = 0
		}
	}
	return nil
}

// explain adds the likely cause to the refusal of a cell.
func (r *reader) explain(err error, cell string) error {
	switch words := strings.Fields(cell); {
	case len(words) > 1 && isData(words[0]) && isData(words[1]):
		return fmt.Errorf("%w; the columns are separated by %q, so a number can hold no space, and a decimal comma needs semicolons between them", err, r.separator)
	case len(words) > 0 && !isData(cell) && r.line() == r.widthLine:
		return fmt.Errorf("%w; a title or header can hold no number, unless its line starts with \"# \"", err)
	}
	return err
}

func (r *reader) errorAt(column int, err error) error {
	return fmt.Errorf("line %d, column %d: %w", r.line(), column+1, err)
}
