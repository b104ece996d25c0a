package preprocess

import (
	"cmp"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/slab"
	"github.com/oclcc/oclcc/lexer"
)

// macro is one definition. It does not change once it is compiled.
type macro struct {
	// text is the definition from just after the name.
	text string
	// body holds positions as offsets from pos.
	body     []lexer.Token
	pos      diag.Pos // of the name; 0 if predefined
	nameSize uint32
	params   int32 // with the variadic one
	builtin  builtin

	functionLike, variadic bool
	compiled               bool
	plain                  bool // the body has no parameter or operator
	disabled               bool // while its replacement is rescanned
}

// macroTable finds macros by name.
type macroTable struct {
	bySym  []*macro // covers the names that have been checked for predefinition
	slab   slab.Of[macro]
	bodies slab.Of[lexer.Token]
	pushed map[lexer.Sym][]*macro
	// paramOf holds one more than a parameter's index, while a body is compiled.
	paramOf []lexer.Sym
}

// isPlain reports whether sym is known not to be a macro.
func (t *macroTable) isPlain(sym lexer.Sym) bool {
	return int(sym) < len(t.bySym) && t.bySym[sym] == nil
}

// lookup returns the macro named sym, or nil.
func (p *Preprocessor) lookup(sym lexer.Sym) *macro {
	if int(sym) >= len(p.macros.bySym) {
		p.meetNames(sym)
	}
	return p.macros.bySym[sym]
}

// meetNames extends the table to cover last.
func (p *Preprocessor) meetNames(last lexer.Sym) {
	t := &p.macros
	if last > MaxNames {
		p.fatalf(p.lexer.Pos(), "the source has more different names than the limit of %d", MaxNames)
	}
	if int(last) >= cap(t.bySym) {
		t.bySym = slices.Grow(t.bySym, max(3*int(last), 128))
	}
	for sym := lexer.Sym(len(t.bySym)); sym <= last; sym++ {
		t.bySym = append(t.bySym, p.predefined(p.names.Text(sym)))
	}
}

func (p *Preprocessor) setMacro(sym lexer.Sym, m *macro) {
	p.lookup(sym)
	p.macros.bySym[sym] = m
}

func (p *Preprocessor) newMacro(text string) *macro {
	m := p.macros.slab.New()
	m.text, m.functionLike = text, strings.HasPrefix(lexer.TrimSplices(text), "(")
	return m
}

// define runs #define.
func (p *Preprocessor) define() {
	name, ok := p.definableName()
	if !ok {
		return
	}
	nameEnd := p.lexer.Pos()
	m := p.newMacro(p.lexer.RestOfLine())
	m.pos, m.nameSize = name.Pos, uint32(nameEnd-name.Pos)
	// Only a definition with parameters or operators can be malformed.
	if (m.functionLike || strings.ContainsAny(m.text, "#%")) && !p.compile(m) {
		return
	}
	if old := p.lookup(name.Sym); old != nil && !p.sameDefinition(old, m) {
		p.warnf(diag.WarnMacroRedefined, name.Pos, "'%s' macro redefined", p.text(name)).
			noteDefinition(old, "previous definition is here")
	}
	p.setMacro(name.Sym, m)
}

// undefine runs #undef.
func (p *Preprocessor) undefine() {
	if name, ok := p.definableName(); ok {
		p.setMacro(name.Sym, nil)
		p.expectEnd("undef")
	}
}

func (p *Preprocessor) definableName() (lexer.Token, bool) {
	name, ok := p.macroName()
	if ok && p.text(name) == "defined" {
		p.errorf(name.Pos, "'defined' cannot be used as a macro name")
		return name, false
	}
	return name, ok
}

func (p *Preprocessor) macroName() (lexer.Token, bool) {
	name := p.lexer.Next()
	if name.Kind == lexer.Newline {
		p.errorf(name.Pos, "macro name missing")
	} else if name.Kind != lexer.Ident {
		p.errorf(name.Pos, "macro name must be an identifier")
	}
	return name, name.Kind == lexer.Ident
}

// sameDefinition compares as C99 6.10.3 does, but lets parameters be renamed.
func (p *Preprocessor) sameDefinition(a, b *macro) bool {
	if a.builtin != 0 || a.text == b.text {
		return a.builtin == 0
	}
	p.compile(a)
	p.compile(b)
	return a.functionLike == b.functionLike && a.params == b.params && a.variadic == b.variadic &&
		slices.EqualFunc(a.body, b.body, func(x, y lexer.Token) bool {
			if x.Pos = y.Pos; x.Kind == lexer.Number && y.Kind == lexer.Number && p.text(x) == p.text(y) {
				x.Sym = y.Sym
			}
			return x == y
		})
}

// Macro is an object-like macro that the source or an option defined.
type Macro struct {
	Name string
	// Pos is the position of the name in the definition.
	Pos diag.Pos
}

// Macros returns the object-like macros that are defined now, less the
// predefined ones, in a fixed order that keeps each file's own.
func (p *Preprocessor) Macros() []Macro {
	var list []Macro
	for sym, m := range p.macros.bySym {
		if m != nil && m.pos != 0 && !m.functionLike {
			list = append(list, Macro{p.names.Text(lexer.Sym(sym)), m.pos})
		}
	}
	slices.SortFunc(list, func(a, b Macro) int { return cmp.Compare(a.Pos, b.Pos) })
	return list
}

// Expand returns the tokens that m expands to, once Fill has returned EOF. It
// reports nothing, and returns false where the parser would have seen an error
// or a pragma.
func (p *Preprocessor) Expand(m Macro) ([]lexer.Token, bool) {
	p.release()
	if p.halted {
		return nil, false
	}
	reporter := p.reporter
	p.reporter = diag.NewReporter(reporter.Sources)
	p.pending, p.scratch = p.pending[:0], p.scratch[:0]
	p.unread(lexer.Token{Kind: lexer.Ident, Pos: m.Pos, Sym: p.names.Intern(m.Name)})

	var tokens []lexer.Token
	ok := true
	for token := p.next(); token.Kind != lexer.EOF; token = p.next() {
		tokens = append(tokens, token)
		ok = ok && token.Kind != lexer.Invalid && token.Kind != lexer.Pragma && token.Kind < lexer.Hash
	}
	p.release()
	ok = ok && !p.reporter.HasErrors()

	for _, unfinished := range p.active {
		unfinished.disabled = false
	}
	p.reporter, p.active, p.halted = reporter, p.active[:0], false
	return tokens, ok
}
