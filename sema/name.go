package sema

import (
	"slices"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/types"
)

// TypeNamed gives the type that an identifier names here, or nil.
func (c *Checker) TypeNamed(sym lexer.Sym) *types.Type {
	if s := c.lookup(sym); s != nil && s.kind == typedefSymbol {
		return s.typ
	}
	return nil
}

// IsDeclared reports whether an identifier has any meaning here.
func (c *Checker) IsDeclared(sym lexer.Sym) bool { return c.lookup(sym) != nil }

// Identifier gives the expression that a name stands for. isCalled says that a parenthesis follows.
func (c *Checker) Identifier(name Name, isCalled bool) ast.Expr {
	s := c.lookup(name.Sym)
	if s == nil {
		return c.undeclared(name, isCalled)
	}
	switch s.kind {
	case variableSymbol:
		s.variable.Used = true
		if c.fn != nil && s.depth < c.fn.depth && !s.variable.IsStatic() {
			return c.capture(c.fn, s, name.At)
		}
		ref := c.refs.New()
		ref.T, ref.At, ref.Var = s.variable.Type, name.At, s.variable
		return ref
	case functionSymbol:
		return c.newCallee(name, s.functions)
	case valueSymbol:
		switch value := s.value.(type) {
		case *ast.Const:
			return c.constant(value.T, name.At, value.Bits)
		case *ast.BlockLit:
			return &ast.BlockLit{Typed: typed(value.T, name.At), Func: value.Func, Captures: value.Captures}
		}
	default:
		c.errorf(name.At, "expected an expression, but '%s' names a type", c.text(name))
	}
	return Bad(name.At)
}

func (c *Checker) undeclared(name Name, isCalled bool) ast.Expr {
	text := c.text(name)
	switch {
	case isCalled && c.intrinsic(text).check != nil:
		return c.newCallee(name, nil)
	case c.fn != nil && (text == "__func__" || text == "__FUNCTION__" || text == "__PRETTY_FUNCTION__"):
		return c.String(name.At, c.fn.Name)
	case c.needsFeature(name):
	case isCalled && c.target.Portable && hasAnyPrefix(text, "__builtin_amdgcn_", "__nvvm_"):
		c.errorf(name.At, "the type of '%s' is not known; declare its prototype, and the driver gets the call", text).Span(name.At, name.At)
	case isCalled:
		candidates := slices.AppendSeq(slices.Collect(c.visible(functionSymbol)), builtins.Names())
		c.errorf(name.At, "use of undeclared function '%s'%s", text, didYouMean(text, candidates)).Span(name.At, name.At)
	default:
		candidates := slices.Collect(c.visible(variableSymbol, valueSymbol))
		c.errorf(name.At, "use of undeclared identifier '%s'%s", text, didYouMean(text, candidates)).Span(name.At, name.At)
	}
	if !c.muted {
		c.bindBad(name)
	}
	return Bad(name.At)
}

// UnknownType reports a name that stands where a type must, and gives the type to go on with.
func (c *Checker) UnknownType(name Name) *types.Type {
	text := c.text(name)
	if !c.needsFeature(name) {
		hint := didYouMean(text, slices.Collect(c.typeNames()))
		c.errorf(name.At, "unknown type name '%s'%s", text, hint).Span(name.At, name.At)
	}
	if !c.IsDeclared(name.Sym) {
		c.bind(symbol{Name: name, kind: typedefSymbol, typ: invalid()})
	}
	return invalid()
}

// needsFeature reports a name that would have a meaning if a feature were on.
func (c *Checker) needsFeature(name Name) bool {
	text := c.text(name)
	_, feature, _ := c.predeclared(text)
	switch text {
	case "pipe":
		feature = target.Pipes
	case "generic":
		feature = target.GenericAddressSpace
	}
	if !c.target.Has(feature) {
		c.require(feature, name.At, "'"+text+"'")
		return true
	}
	return false
}

func didYouMean(name string, candidates []string) string {
	if best := diag.Suggest(name, slices.Values(candidates)); best != "" && !strings.HasPrefix(best, "__builtin") {
		return "; did you mean '" + best + "'?"
	}
	return ""
}
