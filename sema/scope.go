package sema

import (
	"iter"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/slab"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/types"
)

// Name is an identifier at a place. Its Sym is 0 where a name is left out.
type Name struct {
	Sym lexer.Sym
	At  diag.Pos
}

type symbolKind uint8

const (
	variableSymbol symbolKind = iota
	functionSymbol            // of the program, builtin, or both
	typedefSymbol
	tagSymbol
	valueSymbol // an enumerator, a constant sampler, a block without captures, or a name in error
)

// predeclaredDepth is the scope around the file's, which has depth 0.
const predeclaredDepth = -1

// symbol is what a name means in a scope.
type symbol struct {
	Name
	kind  symbolKind
	depth int32
	// hidden is what the name means outside this scope.
	hidden *symbol

	variable  *ast.Var
	typ       *types.Type
	value     ast.Expr
	functions *overloadSet
}

// isBad reports whether the symbol only stands in for a name in error.
func (s *symbol) isBad() bool {
	return s.value != nil && isBad(s.value) || s.typ != nil && s.typ.Kind == types.Invalid
}

// overloadSet is all that a function's name can call.
type overloadSet struct {
	declared []*ast.Func
	builtin  *builtins.Function
}

// binding holds the innermost meanings of one name.
type binding struct {
	ordinary, tag *symbol
	// searched is set once the name has been looked for among the predeclared ones.
	searched bool
}

// scopes maps names to symbols. Entering a scope costs nothing, and leaving one undoes its declarations.
type scopes struct {
	bindings []binding // by Sym
	depth    int32
	// open has the symbols of the scopes inside the file's, innermost last.
	open    []*symbol
	symbols slab.Of[symbol]
	// spare chains, through hidden, the symbols of closed scopes.
	spare *symbol
	// undisclosed has the functions and variables that so far only a block has declared extern.
	undisclosed map[lexer.Sym]*symbol
}

// OpenScope enters a block.
func (c *Checker) OpenScope() { c.depth++ }

// CloseScope leaves a block.
func (c *Checker) CloseScope() {
	n := len(c.open)
	for ; n > 0 && c.open[n-1].depth == c.depth; n-- {
		s := c.open[n-1]
		if v := s.variable; v != nil && !v.Used && !v.IsParam && v.Linkage == ast.Internal {
			c.warnf(diag.WarnUnusedVariable, v.At, "unused variable '%s'", v.Name)
		}
		*c.slot(s.Sym, s.kind), s.hidden, c.spare = s.hidden, c.spare, s
	}
	c.open = c.open[:n]
	c.depth--
}

func (c *Checker) binding(sym lexer.Sym) *binding {
	if int(sym) >= len(c.bindings) {
		c.growBindings()
	}
	return &c.bindings[sym]
}

//go:noinline
func (c *Checker) growBindings() {
	c.bindings = append(c.bindings, make([]binding, c.names.Len()-len(c.bindings))...)
}

func (c *Checker) slot(sym lexer.Sym, kind symbolKind) **symbol {
	if kind == tagSymbol {
		return &c.binding(sym).tag
	}
	return &c.binding(sym).ordinary
}

// lookup gives what an ordinary identifier means here, or nil.
func (c *Checker) lookup(sym lexer.Sym) *symbol {
	if int(sym) < len(c.bindings) && c.bindings[sym].ordinary != nil {
		return c.bindings[sym].ordinary
	}
	return c.lookupPredeclared(sym)
}

func (c *Checker) lookupPredeclared(sym lexer.Sym) *symbol {
	b := c.binding(sym)
	if !b.searched {
		b.searched = true
		if s, feature, found := c.predeclared(c.names.Text(sym)); found && c.target.Has(feature) {
			s.Sym, s.depth = sym, predeclaredDepth
			b.ordinary = c.symbols.New()
			*b.ordinary = s
		}
	}
	return b.ordinary
}

// inScope gives the symbol that the current scope itself has for an ordinary identifier, or nil.
// The predeclared types count as declared in the file.
func (c *Checker) inScope(sym lexer.Sym) *symbol {
	s := c.binding(sym).ordinary
	if c.depth == 0 {
		s = c.lookup(sym)
	}
	if s != nil && (s.depth == c.depth || c.depth == 0 && s.kind == typedefSymbol) {
		return s
	}
	return nil
}

// bind makes a name mean s in the current scope.
func (c *Checker) bind(s symbol) {
	made := c.spare
	if made != nil {
		c.spare = made.hidden
	} else {
		made = c.symbols.New()
	}
	slot := c.slot(s.Sym, s.kind)
	s.depth, s.hidden = c.depth, *slot
	*made, *slot = s, made
	if c.depth > 0 {
		c.open = append(c.open, made)
	}
}

// declare is bind for a name that the current scope must not have yet.
func (c *Checker) declare(s symbol) {
	if earlier := c.inScope(s.Sym); earlier != nil {
		c.redefined(s.Name, earlier)
	}
	c.bind(s)
}

// bindBad keeps the uses of a name whose declaration failed from being reported too.
func (c *Checker) bindBad(name Name) {
	c.bind(symbol{Name: name, kind: valueSymbol, value: Bad(name.At)})
}

func (c *Checker) redefined(name Name, earlier *symbol) {
	switch {
	case earlier.isBad():
	case earlier.depth == predeclaredDepth:
		c.errorf(name.At, "redefinition of '%s', which is a built-in type", c.text(name))
	default:
		c.errorf(name.At, "redefinition of '%s'", c.text(name)).Notef(earlier.At, "the earlier definition is here")
	}
}

// linked gives the earlier declaration that a function or an extern variable of this name is the same as, or nil.
func (c *Checker) linked(sym lexer.Sym) *symbol {
	s := c.lookup(sym)
	for s != nil && s.depth > 0 {
		s = s.hidden
	}
	if early := c.undisclosed[sym]; early != nil && (s == nil || s.depth < 0) {
		return early
	}
	return s
}

// bindLinked declares a function or an extern variable, which later declarations in any scope will find.
func (c *Checker) bindLinked(s symbol) {
	switch here := c.binding(s.Sym).ordinary; {
	case here == nil || here.depth != c.depth:
		c.bind(s)
	case here.kind != s.kind || here.variable != s.variable:
		c.declare(s)
	}
	if c.depth > 0 {
		if c.undisclosed == nil {
			c.undisclosed = map[lexer.Sym]*symbol{}
		}
		kept := s
		c.undisclosed[s.Sym] = &kept
	}
}

// visible yields the names in scope that are of one of the kinds.
func (c *Checker) visible(kinds ...symbolKind) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, b := range c.bindings {
			for _, kind := range kinds {
				if s := b.ordinary; s != nil && s.kind == kind && !s.isBad() && !yield(c.text(s.Name)) {
					return
				}
			}
		}
	}
}

func (c *Checker) text(name Name) string { return c.names.Text(name.Sym) }
