package parser

import (
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/sema"
	"github.com/oclcc/oclcc/types"
)

// naming says whether a declarator has a name.
type naming uint8

const (
	named naming = iota
	maybeNamed
	unnamed
)

// stackMark is the height of the stacks that a declarator's lists lie on.
type stackMark struct{ steps, params int }

func (p *parser) release(mark stackMark) {
	p.steps, p.params = p.steps[:mark.steps], p.params[:mark.params]
}

// declarator reads a declarator and the attributes after it. d is valid until the mark is released.
func (p *parser) declarator(s *sema.Specifiers, d *sema.Declarator, style naming) stackMark {
	mark := stackMark{len(p.steps), len(p.params)}
	d.At, d.Attributes = p.tok.Pos, s.Attributes
	p.derivations(d, style)
	d.Steps = p.steps[mark.steps:]
	if p.word == keywordAttribute {
		if len(d.Steps) > 0 {
			p.declaredParams = d.Steps[0].Params
		}
		p.attributes(&d.Attributes)
		p.declaredParams = nil
	}
	return mark
}

// derivations pushes the steps of a declarator, from its name outward.
//
//	declarator = ( "*" | "^" ) qualifiers declarator | [ name | "(" declarator ")" ] { array | "(" parameters ")" }
func (p *parser) derivations(d *sema.Declarator, style naming) {
	p.enter()
	defer p.leave()
	p.attributes(&d.Attributes)
	switch kind := p.tok.Kind; {
	case kind == lexer.Star || kind == lexer.Caret:
		step := sema.Step{Kind: types.Pointer, At: p.take()}
		if kind == lexer.Caret {
			step.Kind = types.Block
		}
		p.qualifiers(&step.Qualifiers, &d.Attributes)
		p.derivations(d, style)
		p.steps = append(p.steps, step)
		return
	case kind == lexer.LParen && (style == named || p.peek().Kind != lexer.RParen && !p.startsType(p.peek())):
		open := p.take()
		p.derivations(d, style)
		p.closing(lexer.RParen, open)
	case style == named, style == maybeNamed && p.isName():
		d.Name = p.name()
	}
	for count := 0; p.tok.Kind == lexer.LBracket || p.tok.Kind == lexer.LParen; count++ {
		var step sema.Step
		switch {
		case count == MaxNesting:
			p.exceed("a declarator has more dimensions than the limit of %d", MaxNesting)
		case p.tok.Kind == lexer.LBracket:
			step = p.array(&d.Attributes)
		default:
			step = p.parameters(p.take())
		}
		p.steps = append(p.steps, step)
	}
}

// array = "[" { "static" | qualifier } [ assignment ] "]"
func (p *parser) array(a *sema.Attributes) sema.Step {
	step := sema.Step{Kind: types.Array, At: p.take()}
	for p.qualifiers(&step.Qualifiers, a); p.word == keywordStatic; p.qualifiers(&step.Qualifiers, a) {
		p.next()
	}
	if p.tok.Kind != lexer.RBracket {
		step.Length = p.assignment()
	}
	p.closing(lexer.RBracket, step.At)
	return step
}

// parameters reads a list whose parenthesis is at open.
//
//	parameters = [ "void" | parameter { "," parameter } [ "," "..." ] ]
//	parameter = specifiers declarator
func (p *parser) parameters(open diag.Pos) sema.Step {
	step := sema.Step{Kind: types.Function, At: open}
	first := len(p.params)
	for more := p.tok.Kind != lexer.RParen; more; more = p.accept(lexer.Comma) {
		if p.tok.Kind == lexer.Ellipsis {
			step.Variadic = p.take()
			break
		}
		var s sema.Specifiers
		var d sema.Declarator
		if !p.typeSpecifiers(&s) || s.Type.Kind == types.Void && len(p.params) == first && p.tok.Kind == lexer.RParen {
			break
		}
		mark := p.declarator(&s, &d, maybeNamed)
		param := p.Parameter(&s, &d)
		p.release(mark)
		p.params = append(p.params, param)
	}
	p.closing(lexer.RParen, open)
	step.Params = p.params[first:]
	return step
}

// typeSpecifiers reads specifiers where there must be some, and reports whether there were.
func (p *parser) typeSpecifiers(s *sema.Specifiers) bool {
	switch {
	case p.startsType(p.tok):
	case p.isName():
		s.Type = p.UnknownType(p.name())
	default:
		p.expected("a type")
		return false
	}
	p.specifiers(s)
	return true
}

// type-name = specifiers declarator
func (p *parser) typeName() *types.Type {
	p.enter()
	defer p.leave()
	var s sema.Specifiers
	var d sema.Declarator
	if !p.typeSpecifiers(&s) {
		return types.Basic(types.Invalid)
	}
	defer p.release(p.declarator(&s, &d, unnamed))
	return p.TypeName(&s, &d)
}
