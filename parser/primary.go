package parser

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/sema"
	"github.com/oclcc/oclcc/types"
)

// primary = character | string { string } | block-literal | generic-selection | typed-builtin
func (p *parser) primary() ast.Expr {
	at := p.tok.Pos
	switch {
	case p.tok.Kind == lexer.Char:
		text := p.text()
		p.warnOfEscape()
		return p.Char(p.take(), text)
	case p.tok.Kind == lexer.String:
		return p.String(at, p.stringLiteral())
	case p.tok.Kind == lexer.Caret:
		return p.blockLiteral()
	case p.word == keywordGenericSelection:
		return p.genericSelection()
	case p.word >= keywordOffsetof && p.word <= keywordTypesCompatible:
		return p.typedBuiltin()
	}
	p.expected("an expression")
	return sema.Bad(at)
}

// stringLiteral gives the bytes of adjacent string literals.
func (p *parser) stringLiteral() string {
	var value []byte
	for ; p.tok.Kind == lexer.String; p.next() {
		var err error
		if value, err = lexer.AppendString(value, p.text()); err != nil {
			p.errorf(p.tok.Pos, "%v", err)
		}
		p.warnOfEscape()
	}
	return string(value)
}

func (p *parser) warnOfEscape() {
	if escape := lexer.UnknownEscape(p.text()); escape != "" {
		p.reporter.Warnf(diag.WarnUnknownEscapeSequence, p.tok.Pos, "unknown escape sequence '%s'", escape)
	}
}

func (p *parser) compoundLiteral(at diag.Pos, t *types.Type) ast.Expr {
	init := p.LiteralInitializer(at, t)
	p.initializer(init)
	return p.CompoundLiteral(at, init)
}

func (p *parser) statementExpression() ast.Expr {
	at := p.tok.Pos
	if !p.BeginStmtExpr(at) {
		p.skipBalanced(lexer.LBrace, lexer.RBrace)
		return sema.Bad(at)
	}
	p.inExpression++
	body := p.scopedBlock()
	p.inExpression--
	return p.EndStmtExpr(body)
}

// block-literal = "^" [ specifiers { "*" qualifiers } ] [ "(" parameters ")" ] block
func (p *parser) blockLiteral() ast.Expr {
	at := p.take()
	var result *types.Type
	if p.startsType(p.tok) {
		var s sema.Specifiers
		p.specifiers(&s)
		d := sema.Declarator{}
		for p.tok.Kind == lexer.Star {
			step := sema.Step{Kind: types.Pointer, At: p.take()}
			p.qualifiers(&step.Qualifiers, &d.Attributes)
			d.Steps = append([]sema.Step{step}, d.Steps...)
		}
		result = p.TypeName(&s, &d)
	}
	mark := len(p.params)
	var list sema.Step
	if p.tok.Kind == lexer.LParen {
		if list = p.parameters(p.take()); list.Variadic != 0 {
			p.errorf(list.Variadic, "a block cannot be variadic")
		}
	}
	p.BeginBlock(at, result, list.Params)
	p.params = p.params[:mark]
	p.inExpression++
	body := p.blockContents()
	p.inExpression--
	literal := p.EndBlock(body)
	p.closing(lexer.RBrace, body.At)
	return literal
}

// generic-selection = "_Generic" "(" assignment { "," ( type-name | "default" ) ":" assignment } ")"
func (p *parser) genericSelection() ast.Expr {
	p.next()
	open := p.expect(lexer.LParen)
	control := p.assignment()
	var choices []sema.Association
	for p.accept(lexer.Comma) {
		var choice sema.Association
		if p.word == keywordDefault {
			p.next()
		} else {
			choice.Type = p.typeName()
		}
		p.expect(lexer.Colon)
		choice.Value = p.assignment()
		choices = append(choices, choice)
	}
	p.closing(lexer.RParen, open)
	return p.Generic(control, choices)
}

// typedBuiltin reads a __builtin_ that has a type among its arguments.
//
//	typed-builtin = "__builtin_offsetof" "(" type-name "," name { suffix } ")"
//	              | "__builtin_types_compatible_p" "(" type-name "," type-name ")"
//	              | "__builtin_bit_cast" "(" type-name "," assignment ")"
//	              | ( "__builtin_astype" | "__builtin_convertvector" ) "(" assignment "," type-name ")"
func (p *parser) typedBuiltin() ast.Expr {
	word := p.word
	at := p.take()
	open := p.expect(lexer.LParen)
	defer p.closing(lexer.RParen, open)
	if word == keywordAsType || word == keywordConvertVector {
		x := p.assignment()
		p.expect(lexer.Comma)
		if word == keywordAsType {
			return p.Reinterpret(at, x, p.typeName())
		}
		return p.ConvertVector(at, x, p.typeName())
	}
	t := p.typeName()
	p.expect(lexer.Comma)
	if word == keywordBitCast {
		return p.Reinterpret(at, p.assignment(), t)
	}
	if word == keywordTypesCompatible {
		return p.Truth(at, types.Compatible(t, p.typeName()))
	}
	if name := p.name(); name.Sym != 0 {
		return p.OffsetOf(at, p.suffixes(p.Member(p.ObjectAtZero(at, t), name, false)))
	}
	return sema.Bad(at)
}

// skipBalanced skips from an opening bracket to its match.
func (p *parser) skipBalanced(open, closer lexer.Kind) {
	at := p.take()
	for depth := 1; p.tok.Kind != lexer.EOF && p.tok.Kind != lexer.PragmaEnd; p.next() {
		switch p.tok.Kind {
		case open:
			depth++
		case closer:
			depth--
		}
		if depth == 0 {
			break
		}
	}
	p.closing(closer, at)
}
