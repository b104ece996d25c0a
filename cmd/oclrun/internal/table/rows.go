package table

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

// rows are a text's lines, cut into cells.
type rows struct {
	text      string
	separator rune
	// labelled says that the text has braces and members' names, as oclrun prints them.
	labelled bool
	// spaced says that a space follows the separator, so it is no part of a number.
	spaced bool
	csv    *csv.Reader
}

// newRows takes the separator from the first line with a cell that starts as a number.
func newRows(text string) *rows {
	if strings.Count(text, "\r") > strings.Count(text, "\r\n") { // encoding/csv ends no line at a lone \r
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	line := regexp.MustCompile(`(?m)^(?:(?:[^#\n].*?)?[,;\t])??[ "]*(?:\{|[-+−]?(?:\.?\d|(?i:nan|inf)\b)).*`).FindString(text)
	line = regexp.MustCompile(`"[^"]*"`).ReplaceAllString(strings.TrimSpace(line), "0")
	r := &rows{text: text, separator: ' ', spaced: strings.Contains(line, ", ")}
	switch {
	case strings.HasPrefix(line, "{"):
		r.labelled = true
		r.text = strings.NewReplacer(",,", ` "" `, ", ,", ` "" `, ",", " ", "{", " ", "}", " ", "\t", " ").Replace(text)
	case strings.Contains(line, ";"):
		r.separator = ';'
	case strings.Count(line, "\t") > strings.Count(line, ",\t"):
		r.separator = '\t'
	case strings.Contains(line, ","):
		r.separator = ','
	default:
		r.text = strings.ReplaceAll(text, "\t", " ")
	}
	r.rewind()
	return r
}

func (r *rows) rewind() {
	r.csv = csv.NewReader(strings.NewReader(r.text))
	r.csv.Comma, r.csv.FieldsPerRecord, r.csv.ReuseRecord = r.separator, -1, true
	r.csv.TrimLeadingSpace = r.separator == ' ' || r.separator != '\t' && strings.Contains(r.text, ` "`)
}

// next returns the next row that holds anything, less the empty cells at its end, which it counts.
// The row lasts until the next call.
func (r *rows) next() (row []string, trailing int, err error) {
	for len(row) == 0 {
		if row, err = r.csv.Read(); err != nil {
			return nil, 0, err
		}
		if len(row) == 1 && row[0] == "" && strings.HasSuffix(strings.TrimRight(r.text[:r.csv.InputOffset()], "\r\n"), `""`) {
			return row, 0, nil // how a table of one column shows a missing value
		}
		for i, cell := range row {
			row[i] = strings.TrimSpace(cell)
		}
		if r.labelled {
			row = slices.DeleteFunc(row, func(cell string) bool { return strings.HasSuffix(cell, ":") })
		}
		for trailing = 0; len(row) > 0 && row[len(row)-1] == ""; trailing++ {
			row = row[:len(row)-1]
		}
		if len(row) > 0 && isComment(row[0]) {
			row = nil
		}
	}
	return row, trailing, nil
}

// isComment wants a space after the #, since a spreadsheet writes a failed formula as #N/A.
func isComment(cell string) bool { return cell == "#" || strings.HasPrefix(cell, "# ") }

// line returns the number of the latest row's line.
func (r *rows) line() int {
	line, _ := r.csv.FieldPos(0)
	return line
}
