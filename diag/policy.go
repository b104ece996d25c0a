package diag

import "strings"

// Policy says which warnings are on and which are errors. The zero value
// gives the defaults.
type Policy struct {
	Silent bool // -w

	all, allErrors bool
	on, asError    [warningCount]choice
}

// choice is what the user said of one warning, which outranks -Wall and
// -Werror in any order.
type choice uint8

const (
	unsaid choice = iota
	yes
	no
)

func choose(b bool) choice {
	if b {
		return yes
	}
	return no
}

// Apply applies the option -W<option>, such as "all", "no-format" or
// "error=uninitialized". If it names no warning, Apply returns that name.
func (p *Policy) Apply(option string) (unknown string, ok bool) {
	name, negated := strings.CutPrefix(option, "no-")
	switch name {
	case "error":
		p.allErrors = !negated
		return "", true
	case "all", "extra":
		p.all = !negated
		return "", true
	case "everything":
		p.all, p.Silent = !negated, p.Silent || negated
		return "", true
	}
	name, aboutError := strings.CutPrefix(name, "error=")
	for w := range Warnings() {
		if w.String() != name {
			continue
		}
		if aboutError {
			p.asError[w] = choose(!negated)
		}
		if !aboutError || !negated {
			p.on[w] = choose(!negated)
		}
		return "", true
	}
	return name, false
}

func (p *Policy) enabled(w Warning) bool {
	return !p.Silent && (p.on[w] == yes || p.on[w] == unsaid && (p.all || w.OnByDefault()))
}

func (p *Policy) isError(w Warning) bool {
	return p.asError[w] == yes || p.asError[w] == unsaid && p.allErrors
}
