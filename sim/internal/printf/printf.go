package printf

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/oclcc/oclcc/sim/internal/number"
)

// An Argument is a scalar or a vector.
type Argument struct {
	Lanes []uint64
	// Bits is the width of a lane.
	Bits    int
	IsFloat bool
}

// maxWidth bounds a field's width and precision, and so what one call can print.
const maxWidth = 1 << 16

// specification has flags, a width, a precision with its point, a vector's size, a length and a conversion.
var specification = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%([-+ #0]*)(\d*)(\.\d*)?(v\d+)?(hh|hl|h|ll|l|z|t|j)?(.?)`)
})

// A conversion is a parsed specification. Its precision is negative if it gives none.
type conversion struct {
	flags, length    string
	width, precision int
	verb             byte
}

// Format returns the text, or false if the format is not valid or has too few arguments. Text gives the string that a
// pointer points to, up to a length if that is not negative.
func Format(format string, arguments []Argument, text func(pointer uint64, limit int) string) (string, bool) {
	ok := true
	result := specification().ReplaceAllStringFunc(format, func(match string) string {
		if match == "%%" {
			return "%"
		}
		c, valid := parse(specification().FindStringSubmatch(match))
		if ok = ok && valid && len(arguments) > 0; !ok {
			return ""
		}
		a, lanes := arguments[0], []string(nil)
		arguments = arguments[1:]
		for _, lane := range a.Lanes {
			lanes = append(lanes, c.format(lane, a, text))
		}
		return strings.Join(lanes, ",")
	})
	return result, ok
}

func parse(parts []string) (c conversion, ok bool) {
	if !strings.ContainsAny(parts[6], "diouxXfFeEgGaAcsp") {
		return c, false
	}
	// Atoi gives 0 for no digits, and the largest int for too many.
	c = conversion{flags: parts[1], length: parts[5], precision: -1, verb: parts[6][0]}
	if c.width, _ = strconv.Atoi(parts[2]); parts[3] != "" {
		c.precision, _ = strconv.Atoi(parts[3][1:])
	}
	return c, max(c.width, c.precision) <= maxWidth
}

func (c conversion) has(flag string) bool { return strings.Contains(c.flags, flag) }

func (c conversion) format(x uint64, a Argument, text func(uint64, int) string) string {
	switch c.verb {
	case 'c':
		return c.pad("", string([]byte{byte(x)}), false)
	case 's':
		return c.pad("", text(x, c.precision), false)
	case 'p':
		return c.pad("", fmt.Sprintf("0x%016x", x), false)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		return c.integer(x, number.Width(a.Bits))
	}
	if !a.IsFloat {
		return c.float(math.Float64frombits(x))
	}
	return c.float(number.Format(a.Bits).Value(x))
}

func (c conversion) pad(prefix, digits string, allowZeros bool) string {
	missing := max(c.width-len(prefix)-len(digits), 0)
	switch {
	case c.has("-"):
		return prefix + digits + strings.Repeat(" ", missing)
	case c.has("0") && allowZeros:
		return prefix + strings.Repeat("0", missing) + digits
	}
	return strings.Repeat(" ", missing) + prefix + digits
}

func (c conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has("+"):
		return "+"
	case c.has(" "):
		return " "
	}
	return ""
}

// inCase gives text in the case of the verb.
func (c conversion) inCase(text string) string {
	if c.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

func (c conversion) integer(x uint64, w number.Width) string {
	switch c.length {
	case "hh":
		w = 8
	case "h":
		w = min(w, 16)
	}
	x &= w.Mask()
	prefix, base := "", 10
	switch c.verb {
	case 'd', 'i':
		signed := w.Signed(x)
		prefix, x = c.sign(signed < 0), uint64(max(signed, -signed))
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; c.has("#") && x != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(x, base)
	if x == 0 && c.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(c.precision-len(digits), 0)) + digits
	if base == 8 && c.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return c.inCase(c.pad(prefix, digits, c.precision < 0))
}

func (c conversion) float(x float64) string {
	sign := c.sign(math.Signbit(x))
	switch x = math.Abs(x); {
	case math.IsNaN(x):
		return c.inCase(c.pad(c.sign(false), "nan", false))
	case math.IsInf(x, 0):
		return c.inCase(c.pad(sign, "inf", false))
	}
	verb, precision := c.verb|0x20, c.precision
	if verb == 'a' {
		// Go writes at least two digits of exponent, and C one.
		fraction, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'x', precision, 64)[2:], "p")
		power, _ := strconv.Atoi(exponent)
		if c.has("#") && !strings.Contains(fraction, ".") {
			fraction += "."
		}
		return c.inCase(c.pad(sign+"0x", fmt.Sprintf("%sp%+d", fraction, power), true))
	}
	if precision < 0 {
		precision = 6
	}
	format := "%.*"
	if c.has("#") {
		format = "%#.*"
	}
	if verb == 'g' {
		precision = max(precision, 1)
	}
	return c.inCase(c.pad(sign, fmt.Sprintf(format+string(verb), precision, x), true))
}
