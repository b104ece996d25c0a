package preprocess

import (
	"slices"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

// bodyCompiler turns the text of a definition into its parameters and body.
type bodyCompiler struct {
	*Preprocessor
	source lexer.Lexer
	macro  *macro
}

// compile fills in m from its text, and reports whether that is well formed.
func (p *Preprocessor) compile(m *macro) bool {
	if m.compiled {
		return true
	}
	m.compiled = true
	c := bodyCompiler{p, lexer.New(m.text, m.pos+diag.Pos(m.nameSize), p.names), m}
	c.source.InDirective = true

	start := len(p.scratch)
	ok := !m.functionLike || c.parameters()
	paramsEnd := len(p.scratch)
	if ok {
		for token := c.source.Next(); token.Kind != lexer.Newline && p.hasRoom(start, token); token = c.source.Next() {
			p.scratch = append(p.scratch, c.classify(token))
		}
		p.allTokens += len(p.scratch) - start
		var body []lexer.Token
		if body, ok = c.operators(p.scratch[paramsEnd:]); ok {
			c.keep(body)
		}
	}
	for _, param := range p.scratch[start:paramsEnd] {
		p.macros.paramOf[param.Sym] = 0
	}
	p.scratch = p.scratch[:start]
	return ok
}

// parameters reads the parameter list, and leaves the names on the scratch stack.
//
//	( )  |  ( ... )  |  ( name {, name} [, ...] )  |  ( name {, name} ... )
func (c *bodyCompiler) parameters() bool {
	c.source.Next()
	token := c.source.Next()
	if token.Kind == lexer.RParen {
		return true
	}
	for ; ; token = c.source.Next() {
		name := token
		switch token.Kind {
		case lexer.Ellipsis:
			name.Sym = c.names.Intern("__VA_ARGS__")
		case lexer.Ident:
			token = c.source.Next()
		default:
			c.errorf(token.Pos, "expected a parameter name in the macro's parameter list")
			return false
		}
		if !c.addParameter(name) {
			return false
		}
		if token.Kind == lexer.Ellipsis {
			c.macro.variadic, token = true, c.source.Next()
		}
		if token.Kind == lexer.RParen {
			return true
		}
		if token.Kind != lexer.Comma || c.macro.variadic {
			c.errorf(token.Pos, "expected ')' to close the macro's parameter list")
			return false
		}
	}
}

func (c *bodyCompiler) addParameter(name lexer.Token) bool {
	t := &c.macros
	if missing := int(name.Sym) + 1 - len(t.paramOf); missing > 0 {
		t.paramOf = append(t.paramOf, make([]lexer.Sym, missing)...)
	}
	if t.paramOf[name.Sym] != 0 {
		c.errorf(name.Pos, "duplicate macro parameter '%s'", c.text(name))
		return false
	}
	c.macro.params++
	t.paramOf[name.Sym] = lexer.Sym(c.macro.params)
	c.scratch = append(c.scratch, name)
	return true
}

// classify gives parameters and operators their kinds.
func (c *bodyCompiler) classify(token lexer.Token) lexer.Token {
	token.Flags &^= lexer.LineStart
	switch paramOf := c.macros.paramOf; {
	case token.Kind == lexer.HashHash:
		token.Kind = pasteOp
	case !c.macro.functionLike:
	case token.Kind == lexer.Hash:
		token.Kind = stringizeOp
	case token.Kind != lexer.Ident:
	case int(token.Sym) < len(paramOf) && paramOf[token.Sym] != 0:
		token.Kind, token.Sym = parameter, paramOf[token.Sym]-1
	case c.macro.variadic && c.text(token) == "__VA_OPT__":
		token.Kind = optionalOp
	}
	return token
}

// operators checks the operands of #, ## and __VA_OPT__, marks the parameters
// that they keep from expansion, and removes __VA_OPT__'s parentheses.
func (c *bodyCompiler) operators(tokens []lexer.Token) ([]lexer.Token, bool) {
	body := tokens[:0]
	var previous lexer.Kind
	for i := 0; i < len(tokens); i++ {
		token, next := tokens[i], lexer.EOF
		if i+1 < len(tokens) {
			next = tokens[i+1].Kind
		}
		var inner []lexer.Token
		switch {
		case token.Kind == pasteOp && (i == 0 || next == lexer.EOF):
			c.errorf(token.Pos, "'##' cannot be at either end of a macro's body")
			return nil, false
		case token.Kind == stringizeOp && next != parameter && next != optionalOp:
			c.errorf(token.Pos, "'#' is not followed by a macro parameter")
			return nil, false
		case token.Kind == parameter && (previous == stringizeOp || previous == pasteOp || next == pasteOp):
			token.Kind = rawParameter
		case token.Kind == optionalOp:
			size := parenthesised(tokens[i+1:])
			if size == 0 {
				c.errorf(token.Pos, "__VA_OPT__ needs a pair of parentheses, with no other __VA_OPT__ inside")
				return nil, false
			}
			var ok bool
			if inner, ok = c.operators(tokens[i+2 : i+size]); !ok {
				return nil, false
			}
			token.Sym = lexer.Sym(len(inner))
			i += size
		}
		previous = token.Kind
		body = append(append(body, token), inner...)
	}
	return body, true
}

// parenthesised measures the group that tokens start with, or returns 0.
func parenthesised(tokens []lexer.Token) int {
	depth := 0
	for i, token := range tokens {
		switch {
		case token.Kind == lexer.LParen:
			depth++
		case depth == 0 || token.Kind == optionalOp:
			return 0
		case token.Kind == lexer.RParen:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// keep copies body from the scratch stack into the macro.
func (c *bodyCompiler) keep(body []lexer.Token) {
	m := c.macro
	m.body = c.macros.bodies.Copy(body)
	for i := range m.body {
		if m.body[i].Pos -= m.pos; m.pos == 0 {
			m.body[i].Pos = 0 // a predefined macro's tokens take the place of its use
		}
	}
	if len(body) > 0 {
		m.body[0].Flags &^= spacing
	}
	m.plain = !slices.ContainsFunc(body, func(token lexer.Token) bool { return token.Kind >= lexer.KindCount })
}
