package table

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var errEmpty = errors.New("the cell is empty; give it a number, such as 0 or nan")

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

// isData tells a value, even a mistyped or a missing one, from a heading.
func isData(cell string) bool {
	switch strings.ToLower(cell) {
	case "na", "n/a", "#n/a", "null", "none", "nan", "-nan", "inf", "-inf", "+inf", "infinity", "-infinity":
		return true
	}
	unsigned := strings.TrimLeft(cell, "+-−(.,$€£")
	return strings.IndexFunc(unsigned, unicode.IsDigit) == 0 || strings.HasPrefix(cell, "#") && strings.ContainsAny(cell, "!?")
}

// decimalMark returns the mark that the first telling cell has before its fraction, or 0 if no cell tells.
func (r *rows) decimalMark() (mark byte) {
	// Among commas or spaces, only a quoted number can hold a comma.
	// Semicolons suggest a country where a point may come between thousands.
	mayHaveCommas := strings.Contains(r.text, ",") && (r.separator != ',' && r.separator != ' ' || strings.Contains(r.text, `"`))
	if !mayHaveCommas && (r.separator != ';' || !strings.Contains(r.text, ".")) {
		return '.'
	}
	defer r.rewind()
	for {
		row, _, err := r.next()
		if err != nil {
			return 0
		}
		for _, cell := range row {
			if mark = markOf(cell); mark != 0 {
				return mark
			}
		}
	}
}

// markOf returns the one decimal mark with which a cell is a number, or 0. With 1,234 and 12, either would do.
func markOf(cell string) byte {
	if !strings.ContainsAny(cell, ".,") {
		return 0
	}
	switch point, comma := isNumber(cell, '.'), isNumber(cell, ','); {
	case point && !comma:
		return '.'
	case comma && !point:
		return ','
	}
	return 0
}

func isNumber(cell string, mark byte) bool {
	number, ok := withMark(cell, mark)
	_, err := strconv.ParseFloat(number, 64)
	return ok && err == nil
}

// withMark respells a number that has this decimal mark, and may have the other or a no-break space between thousands.
func withMark(cell string, mark byte) (number string, ok bool) {
	between := ","
	if mark == ',' {
		between = "."
	}
	if utf8.RuneCountInString(cell) < len(cell) {
		cell = strings.ReplaceAll(strings.ReplaceAll(strings.Replace(cell, "−", "-", 1), "\u00a0", between), "\u202f", between)
	}
	whole, fraction, hasFraction := strings.Cut(cell, string(mark))
	if strings.Contains(whole, between) {
		if !isThousands(strings.Split(whole, between)) {
			return "", false
		}
		whole = strings.ReplaceAll(whole, between, "")
	}
	if !hasFraction {
		return whole, true
	}
	return whole + "." + fraction, !strings.ContainsAny(fraction, ".,")
}

// isThousands reports whether the groups could be those of one number, as 12, 345 and 678 could.
func isThousands(groups []string) bool {
	for _, group := range groups[1:] {
		if len(group) != 3 || !isDigits(group) {
			return false
		}
	}
	first := strings.TrimLeft(groups[0], "+-")
	return len(first) <= 3 && isDigits(first) && first[0] != '0'
}

// isPlain reports whether text is ASCII with no comma.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf || text[i] == ',' {
			return false
		}
	}
	return true
}

// plain returns a cell's number as strconv reads it.
func (r *reader) plain(cell string) (string, error) {
	switch {
	case cell == "":
		return "", errEmpty
	case r.mark == 0 && r.separator == ';' && strings.Contains(cell, ".") && isNumber(cell, ','):
		return "", fmt.Errorf("the point in %q could be a decimal mark or come between thousands, and no other number shows which; "+
			"write it with no mark, or with another number of decimals", cell)
	case r.mark != ',' && isPlain(cell):
		return cell, nil
	case strings.Contains(cell, ",") && (r.mark == 0 || r.separator == ' ' && r.mark == '.') && isData(cell):
		return "", fmt.Errorf("the comma in %q could be a decimal mark, or come between thousands or two numbers; "+
			"write the number with a point or with no mark", cell)
	}
	number, ok := withMark(cell, cmp.Or(r.mark, '.'))
	if !ok && isData(cell) {
		return "", fmt.Errorf("%q is not a number with the decimal mark %q, which the rest of the file has", cell, r.mark)
	} else if !ok {
		return cell, nil
	}
	return number, nil
}
