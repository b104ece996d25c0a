package printer

import (
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/ast"
)

// A namespace hands out names that are not reserved, and hide no other name in scope.
type namespace struct {
	reserved func(string) bool
	taken    map[string]bool
	// suffixes has the last number put after each name, so that no search starts over.
	suffixes map[string]int
	// scoped lists the names that a scope will give back.
	scoped []string
}

func newNamespace(reserved func(string) bool) namespace {
	return namespace{reserved: reserved, taken: map[string]bool{}, suffixes: map[string]int{}}
}

// take gives the wanted name or one like it, for good.
func (n *namespace) take(wanted string) string {
	name := plainName(wanted)
	if n.reserved(name) {
		// What a prefix reserves, no suffix can free.
		if name += "_"; n.reserved(name) {
			name = "u_" + name[:len(name)-1]
		}
	}
	for stem := name; n.taken[name]; {
		n.suffixes[stem]++
		name = strings.TrimSuffix(stem, "_") + "_" + strconv.Itoa(n.suffixes[stem]+1)
	}
	n.taken[name] = true
	return name
}

// takeInScope is take for a name that is free again after leave.
func (n *namespace) takeInScope(wanted string) string {
	name := n.take(wanted)
	n.scoped = append(n.scoped, name)
	return name
}

func (n *namespace) enter() (scope int) { return len(n.scoped) }

func (n *namespace) leave(scope int) {
	for _, name := range n.scoped[scope:] {
		delete(n.taken, name)
		delete(n.suffixes, name)
	}
	n.scoped = n.scoped[:scope]
}

// plainName keeps to the characters that every driver takes in a name.
func plainName(name string) string {
	if name == "" {
		return "unnamed"
	}
	return strings.Map(func(c rune) rune {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' {
			return c
		}
		return '_'
	}, name)
}

// nameProgram names the functions and static variables, starting with those that must keep their names.
func (p *printer) nameProgram(program *ast.Program) {
	for _, f := range program.Funcs {
		if p.isExported(f) {
			p.funcs[f], p.ordinary.taken[f.Name] = f.Name, true
		}
	}
	for _, v := range program.Globals {
		p.statics[v] = &static{exported: v.Undefined || p.target.Library && v.Linkage == ast.External}
		if p.statics[v].exported {
			p.statics[v].name, p.ordinary.taken[v.Name] = v.Name, true
		}
	}
	for _, f := range program.Funcs {
		if !p.isExported(f) {
			p.funcs[f] = p.ordinary.take(unlikeTheCLibrary(f.Name))
		}
	}
	for _, v := range program.Globals {
		if !p.statics[v].exported {
			p.statics[v].name = p.ordinary.take(v.Name)
		}
	}
}

// unlikeTheCLibrary changes a name that could be one of the C library's, or of POSIX.
// An optimiser puts its own code for those in place of a call, even of a static function.
func unlikeTheCLibrary(name string) string {
	stem, ending, _ := strings.Cut(name, "_")
	switch ending {
	case "", "r", "unlocked", "alloc", "malloc", "memalign":
		if stem != "" && stem == strings.ToLower(stem) && !strings.HasSuffix(name, "_") {
			return name + "_"
		}
	}
	return name
}

// isExported reports whether a host or another file knows the function by name.
func (p *printer) isExported(f *ast.Func) bool {
	return f.IsKernel || f.Body == nil || p.target.Library && f.Linkage == ast.External
}

func (p *printer) variableName(v *ast.Var) string {
	if v.IsStatic() {
		return p.statics[v].name
	}
	return p.locals[v.Index]
}

func (p *printer) labelName(label *ast.Label) string {
	if p.labels[label.Index] == "" {
		// Tags and labels cannot clash, but sharing their names saves a table for each function.
		p.labels[label.Index] = p.tags.takeInScope(label.Name)
	}
	return p.labels[label.Index]
}
