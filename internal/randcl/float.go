package randcl

import (
	"fmt"
	"strings"
)

// exactBits is how many bits an integer may have for a float to hold it, and its sum with another, exactly.
const exactBits = 22

// floatDeclaration declares a float that holds an integer, which other expressions read as an int.
func (g *generator) floatDeclaration() {
	name := g.name("x")
	text, bits := g.float(1+g.IntN(3), exactBits)
	g.line("float %s = %s;", name, text)
	g.variables = append(g.variables, variable{text: "((int)" + name + ")", shape: numberShape(intType), isReadOnly: true, floatBits: bits})
}

// float gives an expression whose value is an integer, and a bound on its bits that is at most limit.
func (g *generator) float(depth, limit int) (text string, bits int) {
	const charBits = 8
	if depth <= 0 || limit <= charBits {
		for range 4 {
			if v := g.variable(false); v.floatBits > 0 && v.floatBits <= limit {
				return strings.Replace(v.text, "(int)", "", 1), v.floatBits
			}
		}
		return fmt.Sprintf("(float)(char)%s", g.assignable(intType, 0)), charBits
	}
	if limit >= 2*charBits && g.oneIn(3) {
		x, a := g.float(depth-1, limit-charBits)
		y, b := g.float(depth-1, limit-a)
		return fmt.Sprintf("(%s * %s)", x, y), a + b
	}
	x, a := g.float(depth-1, limit-1)
	if g.oneIn(3) {
		return fmt.Sprintf(pick(g, "(-%s)", "(-%s)", "fabs(%s)", "(%s * -1)", "(0 - %s)", "(-(float2)(%s)).y", "floor(%s)"), x), a
	}
	y, b := g.float(depth-1, limit-1)
	form := pick(g, "(%s + %s)", "(%s - %s)", "(%s - %s)", "fmin(%s, %s)", "fmax(%s, %s)", "(%[1]s < %[2]s ? -%[1]s : %[2]s)")
	return fmt.Sprintf(form, x, y), max(a, b) + 1
}
