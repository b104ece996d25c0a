package oclcc

import (
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/parser"
)

// constantMacros reads each macro's expansion as an expression at the end of its file, and keeps those that are constant.
func (c *compilation) constantMacros() []Macro {
	var macros []Macro
	seen := map[string]bool{}
	for _, f := range c.files {
		for _, m := range f.source.Macros() {
			tokens, ok := f.source.Expand(m)
			if !ok || seen[m.Name] {
				continue
			}
			// Most macros are not expressions, and their errors are no one's concern.
			scratch := diag.NewReporter(c.reporter.Sources)
			if value := parser.Constant((*tokenList)(&tokens), f.checker, &c.names, scratch); value != nil {
				seen[m.Name] = true
				macros = append(macros, Macro{Name: m.Name, At: m.Pos, Value: value})
			}
		}
	}
	return macros
}

// tokenList is a [parser.Source] of tokens that are already known.
type tokenList []lexer.Token

func (l *tokenList) Next() []lexer.Token {
	tokens := append(*l, lexer.Token{Kind: lexer.EOF})
	*l = nil
	return tokens
}
