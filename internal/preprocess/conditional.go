package preprocess

import (
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

// conditional is an #if whose #endif has not come.
type conditional struct {
	pos     diag.Pos
	guard   lexer.Sym // the macro, while this may be an include guard
	taken   bool      // one of its groups has been read
	sawElse bool
}

// beginConditional runs #if, #ifdef or #ifndef.
func (p *Preprocessor) beginConditional(hash, name lexer.Token) {
	c := conditional{pos: name.Pos}
	if p.text(name) == "ifndef" && hash.Pos == p.inclusion.firstToken {
		ahead := p.lexer
		if operand := ahead.Next(); operand.Kind == lexer.Ident {
			c.guard = operand.Sym
		}
	}
	c.taken = p.condition(p.text(name))
	if p.conditionals = append(p.conditionals, c); !c.taken {
		p.skipGroups()
	}
}

// condition reads and tests the operand of a directive.
func (p *Preprocessor) condition(directive string) bool {
	if directive == "if" || directive == "elif" {
		return p.evaluate()
	}
	name, ok := p.macroName()
	if !ok {
		return false
	}
	p.expectEnd(directive)
	return (p.lookup(name.Sym) != nil) == (directive == "ifdef" || directive == "elifdef")
}

// continueConditional runs #elif, #else or #endif, and reports whether the
// lines after it are read.
func (p *Preprocessor) continueConditional(name lexer.Token) bool {
	directive := p.text(name)
	if len(p.conditionals) == p.inclusion.outerConditionals {
		p.errorf(name.Pos, "#%s without #if", directive)
		return true
	}
	c := &p.conditionals[len(p.conditionals)-1]
	if directive == "endif" {
		p.expectEnd(directive)
		p.finishDirective()
		if ahead := p.lexer; c.guard != 0 && ahead.Next().Kind == lexer.EOF {
			p.inclusion.file.guard = c.guard
		}
		p.conditionals = p.conditionals[:len(p.conditionals)-1]
		return true
	}
	if c.guard = 0; c.sawElse {
		p.errorf(name.Pos, "#%s after #else", directive).notef(c.pos, "the conditional starts here")
	}
	if directive == "else" {
		p.expectEnd(directive)
		c.sawElse = true
	}
	if c.taken {
		return false
	}
	c.taken = c.sawElse || p.condition(directive)
	return c.taken
}

// skipGroups moves to the directive that makes lines active again.
func (p *Preprocessor) skipGroups() {
	for depth := 0; !p.halted; {
		p.finishDirective()
		if p.lexer.SkipToDirective().Kind == lexer.EOF {
			return
		}
		p.lexer.InDirective = true
		name := p.lexer.Next()
		switch text := p.text(name); text {
		case "if", "ifdef", "ifndef":
			depth++
		case "elif", "elifdef", "elifndef", "else", "endif":
			if depth == 0 && p.continueConditional(name) {
				return
			}
			if depth > 0 && text == "endif" {
				depth--
			}
		}
	}
}
